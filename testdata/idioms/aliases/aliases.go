// Package aliases has pointers to local variables that are assigned again.
package aliases

import "errors"

//abstain:type known=OK
type Score struct {
	V  int
	OK bool
}

var (
	errMissing = errors.New("no score")
	next       func() Score
	show       func(int)
)

// Each turn has its own s.
// bar:good
func FirstOfItsOwn(all []Score) (bool, error) {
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

// bar:bad compare
func AssignedAfterTheGuard(keep bool) (bool, error) {
	var best *Score
	s := next()
	if !s.OK {
		return false, errMissing
	}
	if keep {
		best = &s
	}
	s = next()
	return best != nil && best.V < 600, nil
}

// bar:good
func GuardedAgain(keep bool) (bool, error) {
	var best *Score
	s := next()
	if !s.OK {
		return false, errMissing
	}
	if keep {
		best = &s
	}
	if s = next(); !s.OK {
		return false, errMissing
	}
	return best != nil && best.V < 600, nil
}
