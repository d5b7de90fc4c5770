// Package compare holds cases of its theme, set in a plant with sensors and carriers.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"idioms/plant/kit"
	"log"
	"reflect"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Payload is a case value.
// bar:bad compare
func PayloadIsACaseValue(s kit.Sensors, d *kit.Device, id string, out chan<- int) error {
	v, abs := s.Temp(id).Get()
	switch d.Last {
	case v:
		out <- 1
	}
	return abs.Err()
}

// Payload is a key of a store.
// bar:bad compare
func PayloadIsAKeyOfAStore(s kit.Sensors, d *kit.Device, id string) error {
	z, abs := s.Zone(id).Get()
	d.By[z] = 1
	return abs.Err()
}

// Payload is a key of delete.
// bar:bad compare
func PayloadIsAKeyOfDelete(s kit.Sensors, d *kit.Device, id string) error {
	z, abs := s.Zone(id).Get()
	delete(d.By, z)
	return abs.Err()
}

// Payload is a key in a literal.
// bar:bad compare
func PayloadIsAKeyInALiteral(s kit.Sensors, id string) map[string]int {
	z, _ := s.Zone(id).Get()
	return map[string]int{z: 1}
}

// Pointer payload is tested for nil.
// bar:bad compare
func PointerPayloadIsTestedForNil(s kit.Sensors, id string, out chan<- int) error {
	p, abs := s.Spec(id).Get()
	if p == nil {
		out <- 1
	}
	return abs.Err()
}

// Field of the payload is compared.
// bar:bad compare
func FieldOfThePayloadIsCompared(s kit.Sensors, id string) bool {
	p, _ := s.Spec(id).Get()
	return p.Last > 3
}

// Cmp Less on a payload.
// bar:bad compare
func CmpLessOnAPayload(s kit.Sensors, id string) bool {
	v, _ := s.Temp(id).Get()
	return cmp.Less(v, 3)
}

// Abstentions in a switch.
// bar:bad compare
func AbstentionsInASwitch(a, b *abstaintype.Abstention) {
	switch a {
	case b:
		log.Print(a)
	}
}

// Slices Contains by address.
// bar:bad compare
func SlicesContainsByAddress(d *kit.Device, a *abstaintype.Abstention) bool {
	return slices.Contains(d.Gaps, a)
}

// DeepEqual on slices of outcomes.
// bar:bad compare
func DeepEqualOnSlicesOfOutcomes(outs []abstaintype.Outcome[int], b []abstaintype.Outcome[int]) bool {
	return reflect.DeepEqual(outs, b)
}

// DeepEqual on structs around them.
// bar:bad compare
func DeepEqualOnStructsAroundThem(a, b kit.Row) bool {
	return reflect.DeepEqual(a, b)
}

// Arithmetic feeds a comparison.
// bar:bad compare
func ArithmeticFeedsAComparison(s kit.Sensors, id string, out chan<- int, flag bool) bool {
	v, _ := s.Temp(id).Get()
	if v > 3 {
		out <- v * 2
	}
	return flag
}

// Later comparison outranks earlier print.
// bar:bad compare
func LaterComparisonOutranksEarlierPrint(s kit.Sensors, id string, out chan<- int) {
	v, _ := s.Temp(id).Get()
	fmt.Println(v)
	if v > 3 {
		out <- 1
	}
}

// Both must be missing to leave.
// bar:bad compare
func BothMustBeMissingToLeave(s kit.Sensors, d *kit.Device, id string) abstaintype.Outcome[bool] {
	v, abs := s.Temp(id).Get()
	w, gap := 3, abstaintype.Join(d.Gap)
	if abs != nil && gap != nil {
		return abstaintype.Abstain[bool](abstaintype.Join(abs, gap))
	}
	return abstaintype.Known(v > w)
}

// Inverted guard.
// bar:bad compare
func InvertedGuard(s kit.Sensors, id string) abstaintype.Outcome[bool] {
	v, abs := s.Temp(id).Get()
	if abs == nil {
		return abstaintype.Abstain[bool](abs)
	}
	return abstaintype.Known(v > 3)
}

// Errors Is guards nothing.
// bar:bad compare
func ErrorsIsGuardsNothing(s kit.Sensors, id string) (bool, error) {
	v, err := kit.Temp(s, id)
	if errors.Is(err, kit.ErrOther) {
		return false, err
	}
	return v > 3, nil
}

// Iterator payload with blank error.
// bar:bad compare
func IteratorPayloadWithBlankError(s kit.Sensors, ids []string, out chan<- int) {
	for v := range kit.Stream(s, ids) {
		if v > 3 {
			out <- 1
		}
	}
}

// Pointer row is compared.
// bar:bad compare
func PointerRowIsCompared(s kit.Sensors, id string) bool {
	return kit.RowOf(s, id).N > 3
}
