//go:build go1.21

package aliases

// In this file all the turns share s, so first ends at the last score.
// bar:bad compare
func FirstShared(all []Score) (bool, error) {
	var first *Score
	for _, s := range all {
		if first == nil {
			first = &s
			if !s.OK {
				return false, errMissing
			}
		}
	}
	return first != nil && first.V < 600, nil
}

// bar:good
func EveryOneGuarded(all []Score) (bool, error) {
	var last *Score
	for _, s := range all {
		if !s.OK {
			return false, errMissing
		}
		last = &s
	}
	return last != nil && last.V < 600, nil
}

// bar:bad substitute
func SharedWithGoroutine(all []Score) error {
	for _, s := range all {
		if !s.OK {
			return errMissing
		}
		go func() { show(s.V) }()
	}
	return nil
}

// bar:good
func CopiedForGoroutine(all []Score) error {
	for _, s := range all {
		s := s
		if !s.OK {
			return errMissing
		}
		go func() { show(s.V) }()
	}
	return nil
}

// bar:bad compare
func SharedWithClosure(all []Score) ([]func() bool, error) {
	var checks []func() bool
	for _, s := range all {
		if !s.OK {
			return nil, errMissing
		}
		checks = append(checks, func() bool { return s.V < 600 })
	}
	return checks, nil
}
