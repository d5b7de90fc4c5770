package accumulate

import (
	"cmp"
	"idioms/plant/kit"
	"log"
	"log/slog"
	"maps"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Fewer than one gap is none.
// bar:good
func FewerThanOneGapIsNone(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var gs []*abstaintype.Abstention
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			gs = append(gs, abs)
			continue
		}
		t += v
	}
	if len(gs) != 0 {
		return abstaintype.Abstain[int](abstaintype.Join(gs...))
	}
	return abstaintype.Known(t)
}

// First error is kept and returned beside.
// bar:good
func FirstErrorIsKeptAndReturnedBeside(s kit.Sensors, ids []string) (int, error) {
	var first error
	t := 0
	for v, err := range kit.Stream(s, ids) {
		if err != nil {
			log.Print(err)
			if first == nil {
				first = err
			}
			continue
		}
		t += v
	}
	return t, first
}

// Gaps in a map guard the sum.
// bar:good
func GapsInAMapGuardTheSum(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	gs := map[string]*abstaintype.Abstention{}
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			gs[id] = abs
			continue
		}
		t += v
	}
	if len(gs) > 0 {
		return abstaintype.Abstain[int](abstaintype.Join(slices.Collect(maps.Values(gs))...))
	}
	return abstaintype.Known(t)
}

// First gap is kept by cmp Or.
// bar:good
func FirstGapIsKeptByCmpOr(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var first *abstaintype.Abstention
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			first = cmp.Or(first, abs)
			continue
		}
		t += v
	}
	return abstaintype.Of(t, first)
}

// First gap is kept and guards.
// bar:good
func FirstGapIsKeptAndGuards(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var first *abstaintype.Abstention
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			if first == nil {
				first = abs
			}
			continue
		}
		t += v
	}
	if first != nil {
		return abstaintype.Abstain[int](first)
	}
	return abstaintype.Known(t)
}
