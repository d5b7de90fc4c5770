package compare

import (
	"idioms/plant/kit"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Nil Err guards.
// bar:good
func NilErrGuards(s kit.Sensors, id string) abstaintype.Outcome[bool] {
	v, abs := s.Temp(id).Get()
	if abs.Err() != nil {
		return abstaintype.Abstain[bool](abs)
	}
	return abstaintype.Known(v > 3)
}

// Switch on nil guards.
// bar:good
func SwitchOnNilGuards(s kit.Sensors, id string) abstaintype.Outcome[bool] {
	v, abs := s.Temp(id).Get()
	switch abs {
	case nil:
		return abstaintype.Known(v > 3)
	}
	return abstaintype.Abstain[bool](abs)
}

// Ids are compared.
// bar:good
func IdsAreCompared(s kit.Sensors, id string, a *abstaintype.Abstention) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		if abs.Stage() == a.Stage() {
			return abstaintype.Abstain[int](abs.Through("same"))
		}
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v)
}
