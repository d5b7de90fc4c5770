package coerce

import (
	"idioms/plant/kit"
	"log/slog"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Error predicate.
// bar:good
func ErrorPredicate(err error) bool {
	return abstaintype.FromError(err) != nil
}

// Flag across a defer only steers.
// bar:good
func FlagAcrossADeferOnlySteers(s kit.Sensors, id string) error {
	var bad bool
	var abs *abstaintype.Abstention
	defer func() {
		if bad {
			slog.Warn("gap", "abstention", abs)
		}
	}()
	_, abs = s.Temp(id).Get()
	bad = abs != nil
	return abs.Err()
}
