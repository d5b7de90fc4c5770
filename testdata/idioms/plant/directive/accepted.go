package directive

import (
	"idioms/plant/kit"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Allow covers the blocks.
// bar:good
func AllowCoversTheBlocks(s kit.Sensors, id string, flag bool) int {
	v, abs := s.Temp(id).Get()
	//abstain:allow substitute the manual says twenty
	if abs != nil {
		if flag {
			return 21
		}
		return 20
	}
	return v
}

// Allow covers a loop.
// bar:good
func AllowCoversALoop(s kit.Sensors, id string, out chan<- int) error {
	v, abs := s.Temp(id).Get()
	//abstain:allow arithmetic only a preview
	for range 2 {
		out <- v + 1
	}
	return abs.Err()
}

// Allowed fault does not come back.
// bar:good
//
//abstain:allow penalty the contract counts silence
func AllowedFaultDoesNotComeBack(s kit.Sensors, d *kit.Device, id string) int {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		d.Faults++
		return 0
	}
	return v
}

// Allowed accumulate does not come back.
// bar:good
//
//abstain:allow accumulate a rough figure
func AllowedAccumulateDoesNotComeBack(s kit.Sensors, ids []string) int {
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			continue
		}
		t += v
	}
	return t
}

// Allowed redispatch does not come back.
// bar:good
//
//abstain:allow redispatch the carrier dedupes
func AllowedRedispatchDoesNotComeBack(c kit.Carrier, o kit.Order) abstaintype.Outcome[int] {
	r := c.Book(o)
	if kit.Missing(r) {
		return c.Book(o)
	}
	return r
}

// Boundary covers its closures.
// bar:good
//
//abstain:boundary the gauge
func BoundaryCoversItsClosures(s kit.Sensors, id string) func() int {
	return func() int { v, _ := s.Temp(id).Get(); return v }
}
