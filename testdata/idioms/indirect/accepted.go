package indirect

import (
	"context"
	"errors"

	"idioms/support/facade"
)

// The predicate and the logging helper are both in another package.
// bar:good
func Tell(id string, show func(int)) {
	r := facade.Find(id)
	if facade.Gap(r.Abs) {
		facade.Note("tell", r.Abs)
		return
	}
	show(r.Value)
}

// A wrapper of the reconciler decides the resend.
// bar:good
func PayOnce(ctx context.Context, id string) error {
	err := facade.Pay(ctx, id, 100)
	if err == nil {
		return nil
	}
	paid, abs := facade.Paid(ctx, id)
	if abs != nil {
		return errors.Join(err, abs.Err())
	}
	if !paid {
		return facade.Pay(ctx, id, 100)
	}
	return nil
}

// This function of the facade returns only ordinary errors.
// bar:good
func PortOr(text string) int {
	port, err := facade.Port(text)
	if err != nil {
		return 8080
	}
	return port
}

// An indirectly imported declared type is guarded.
// bar:good
func Kelvin(id string) (float64, error) {
	r := facade.Reading(id)
	if !r.Valid {
		return 0, errors.New("no reading")
	}
	return r.Celsius + 273.15, nil
}

// Another package's error type with Unwrap carries.
// bar:good
func Wrapped(id string) (int, error) {
	room, err := facade.Headroom(id)
	if err != nil {
		return 0, &facade.Error{Op: "wrapped", Err: err}
	}
	return room * 2, nil
}

// The adverse call is reached only with a known result.
// bar:good
func Retire(id string) error {
	room, err := facade.Headroom(id)
	if err == nil && room == 0 {
		facade.Tidy(id)
	}
	return err
}
