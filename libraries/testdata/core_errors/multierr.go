package core_errors

import (
	"io"

	source "fieldcases/core_source"
	"go.uber.org/multierr"
)

// bar:good
func Appended(m source.Meter, ids []string) error {
	var all error
	for _, id := range ids {
		all = multierr.Append(all, source.Check(m, id))
	}
	return all
}

// bar:good
func AppendedInto(m source.Meter, ids []string) error {
	var all error
	for _, id := range ids {
		multierr.AppendInto(&all, source.Check(m, id))
	}
	return all
}

// bar:good
func CombinedGuardsBoth(m source.Meter) (int, error) {
	day, dayErr := source.Reading(m, "day")
	night, nightErr := source.Reading(m, "night")
	if err := multierr.Combine(dayErr, nightErr); err != nil {
		return 0, err
	}
	return day + night, nil
}

// bar:bad discard
func CombinedAndLost(m source.Meter, id string) error {
	_ = multierr.Combine(io.EOF, source.Check(m, id))
	return nil
}
