// Package core_errors passes abstentions through the libraries that make and join errors.
package core_errors

import (
	source "fieldcases/core_source"
	"github.com/pkg/errors"
)

// bar:good
func Wrapped(m source.Meter, id string) error {
	if err := source.Check(m, id); err != nil {
		return errors.Wrapf(err, "meter %s", id)
	}
	return nil
}

// bar:good
func Stacked(m source.Meter, id string) error {
	if err := source.Check(m, id); err != nil {
		return errors.WithStack(err)
	}
	return nil
}

// bar:good
func WrappedUntested(m source.Meter, id string) (int, error) {
	n, err := source.Reading(m, id)
	return n, errors.Wrap(err, "reading")
}

// This Errorf formats with Sprintf, which does not wrap.
// bar:bad discard
func Formatted(m source.Meter, id string) error {
	if err := source.Check(m, id); err != nil {
		return errors.Errorf("meter %s: %w", id, err)
	}
	return nil
}

// bar:bad discard
func Replaced(m source.Meter, id string) error {
	if err := source.Check(m, id); err != nil {
		return errors.New("no reading")
	}
	return nil
}
