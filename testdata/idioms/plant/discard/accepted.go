package discard

import (
	"context"
	"fmt"
	"idioms/plant/kit"
)

// Error type with Unwrap.
// bar:good
func ErrorTypeWithUnwrap(s kit.Sensors, id string) error {
	if err := kit.Check(s, id); err != nil {
		return &kit.Clear{Cause: err}
	}
	return nil
}

// Indexed verb wraps this error.
// bar:good
func IndexedVerbWrapsThisError(s kit.Sensors, id string) error {
	if err := kit.Check(s, id); err != nil {
		return fmt.Errorf("%[2]v: %[1]w", err, id)
	}
	return nil
}

// Deferred annotation wraps it.
// bar:good
func DeferredAnnotationWrapsIt(s kit.Sensors, id string) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("check: %w", err)
		}
	}()
	return kit.Check(s, id)
}

// Cancel cause stores it.
// bar:good
func CancelCauseStoresIt(s kit.Sensors, id string, out chan<- int, stop context.CancelCauseFunc) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		stop(abs.Err())
		return
	}
	out <- v
}

// Sync Map stores it.
// bar:good
func SyncMapStoresIt(s kit.Sensors, d *kit.Device, id string, out chan<- int) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		d.Memo.Store(id, abs)
		return
	}
	out <- v
}
