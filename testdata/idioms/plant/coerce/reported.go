// Package coerce holds cases of its theme, set in a plant with sensors and carriers.
package coerce

import (
	"idioms/plant/kit"
	"log/slog"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Presence is passed as an argument.
// bar:bad coerce
func PresenceIsPassedAsAnArgument(s kit.Sensors, id string, f func(bool)) error {
	_, abs := s.Temp(id).Get()
	f(abs == nil)
	return abs.Err()
}

// Presence is a map value.
// bar:bad coerce
func PresenceIsAMapValue(s kit.Sensors, id string, m map[string]bool) error {
	err := kit.Check(s, id)
	m[id] = err == nil
	return err
}

// Presence in Known.
// bar:bad coerce
func PresenceInKnown(s kit.Sensors, id string) abstaintype.Outcome[bool] {
	return abstaintype.Known(kit.Missing(s.Temp(id)))
}

// Presence in an atomic.
// bar:bad coerce
func PresenceInAnAtomic(s kit.Sensors, id string, up *atomic.Bool) error {
	err := kit.Check(s, id)
	up.Store(err == nil)
	return err
}

// False is stored on the path.
// bar:bad coerce
func FalseIsStoredOnThePath(s kit.Sensors, d *kit.Device, id string) error {
	err := kit.Check(s, id)
	if err != nil {
		d.Up = false
	}
	return err
}

// Flag saved across a defer is stored.
// bar:bad coerce
func FlagSavedAcrossADeferIsStored(s kit.Sensors, d *kit.Device, id string) error {
	var bad bool
	defer func() { d.Up = !bad }()
	_, abs := s.Temp(id).Get()
	bad = abs != nil
	return abs.Err()
}

// Length test is returned.
// bar:bad coerce
func LengthTestIsReturned(outs []abstaintype.Outcome[int]) bool {
	var gs []*abstaintype.Abstention
	for _, x := range outs {
		if _, abs := x.Get(); abs != nil {
			gs = append(gs, abs)
		}
	}
	return len(gs) == 0
}

// ContainsFunc with a predicate.
// bar:bad coerce
func ContainsFuncWithAPredicate(outs []abstaintype.Outcome[int]) bool {
	return slices.ContainsFunc(outs, kit.Missing[int])
}

// Negated payload is a condition.
// bar:bad coerce
func NegatedPayloadIsACondition(s kit.Sensors, id string, out chan<- int) error {
	open, abs := s.Open(id).Get()
	if !open {
		out <- 1
	}
	return abs.Err()
}

// Payload in a tagless switch.
// bar:bad coerce
func PayloadInATaglessSwitch(s kit.Sensors, id string, out chan<- int) error {
	open, abs := s.Open(id).Get()
	switch {
	case open:
		out <- 1
	}
	return abs.Err()
}

// Payload left of and.
// bar:bad coerce
func PayloadLeftOfAnd(s kit.Sensors, id string, out chan<- int, flag bool) error {
	open, abs := s.Open(id).Get()
	if open && flag {
		out <- 1
	}
	return abs.Err()
}

// Presence or a parameter is no predicate.
// bar:bad coerce
func PresenceOrAParameterIsNoPredicate(flag bool, a *abstaintype.Abstention) bool {
	return a == nil || flag
}

// Outcome parameter with a threshold.
// bar:bad coerce
func OutcomeParameterWithAThreshold(x abstaintype.Outcome[int]) bool {
	v, abs := x.Get()
	return abs == nil && v > 3
}

// True beside a nil error.
// bar:bad coerce
func TrueBesideANilError(s kit.Sensors, id string) (bool, error) {
	open, abs := s.Open(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		return true, nil
	}
	return open, nil
}

// FromError presence is returned.
// bar:bad coerce
func FromErrorPresenceIsReturned(s kit.Sensors, id string) bool {
	return abstaintype.FromError(kit.Check(s, id)) != nil
}

// Comparator answers false.
// bar:bad coerce
func ComparatorAnswersFalse(outs []abstaintype.Outcome[int]) {
	sort.Slice(outs, func(i, j int) bool {
		a, g := outs[i].Get()
		b, h := outs[j].Get()
		if abstaintype.Join(g, h) != nil {
			return false
		}
		return a < b
	})
}
