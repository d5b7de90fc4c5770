// Package arithmetic holds cases of its theme, set in a plant with sensors and carriers.
package arithmetic

import (
	"idioms/plant/kit"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Payload is negated.
// bar:bad arithmetic
func PayloadIsNegated(s kit.Sensors, id string) int {
	v, _ := s.Temp(id).Get()
	return -v
}

// Payload is a shift count.
// bar:bad arithmetic
func PayloadIsAShiftCount(s kit.Sensors, id string) int {
	v, _ := s.Temp(id).Get()
	return 1 << v
}

// Payload is a slice bound.
// bar:bad arithmetic
func PayloadIsASliceBound(s kit.Sensors, id string, ids []string) []string {
	v, _ := s.Temp(id).Get()
	return ids[:v]
}

// Payload is concatenated.
// bar:bad arithmetic
func PayloadIsConcatenated(s kit.Sensors, id string) (string, error) {
	z, abs := s.Zone(id).Get()
	return "zone " + z, abs.Err()
}

// Payload is converted to a duration.
// bar:bad arithmetic
func PayloadIsConvertedToADuration(s kit.Sensors, id string) time.Duration {
	v, _ := s.Probe(id)
	return time.Duration(v)
}

// Payload is added to a field.
// bar:bad arithmetic
func PayloadIsAddedToAField(s kit.Sensors, d *kit.Device, id string) error {
	v, abs := s.Temp(id).Get()
	d.Last += v
	return abs.Err()
}

// Goroutine starts before the guard.
// bar:bad arithmetic
func GoroutineStartsBeforeTheGuard(s kit.Sensors, id string, out chan<- int) error {
	v, abs := s.Temp(id).Get()
	go func() { out <- v + 1 }()
	return abs.Err()
}

// Payload goes through a local array.
// bar:bad arithmetic
func PayloadGoesThroughALocalArray(s kit.Sensors, id string) int {
	var a [2]int
	a[0], _ = s.Temp(id).Get()
	return a[0] * 2
}

// Payload goes through a local pointer.
// bar:bad arithmetic
func PayloadGoesThroughALocalPointer(s kit.Sensors, id string) int {
	v, _ := s.Temp(id).Get()
	p := &v
	return *p * 2
}

// Closure reassigns after the guard.
// bar:bad arithmetic
func ClosureReassignsAfterTheGuard(s kit.Sensors, id string) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	func() { v, _ = s.Load(id).Get() }()
	return abstaintype.Known(v * 2)
}

// Payload is used on the abstaining path.
// bar:bad arithmetic
func PayloadIsUsedOnTheAbstainingPath(s kit.Sensors, id string, out chan<- int) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		out <- v + 1
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v)
}

// All payload is indexed and added.
// bar:bad arithmetic
func AllPayloadIsIndexedAndAdded(outs []abstaintype.Outcome[int]) int {
	vs, _ := abstaintype.All(outs...).Get()
	return vs[0] + vs[1]
}

// Channel outcome is doubled.
// bar:bad arithmetic
func ChannelOutcomeIsDoubled(ch <-chan abstaintype.Outcome[int]) int {
	v, _ := (<-ch).Get()
	return v * 2
}

// Embedded outcome is doubled.
// bar:bad arithmetic
func EmbeddedOutcomeIsDoubled(e struct{ abstaintype.Outcome[int] }) int {
	v, _ := e.Get()
	return v * 2
}

// Getter interface gives payload.
// bar:bad arithmetic
func GetterInterfaceGivesPayload(g interface {
	Get() (int, *abstaintype.Abstention)
}) int {
	v, _ := g.Get()
	return v * 2
}

// Function value gives payload.
// bar:bad arithmetic
func FunctionValueGivesPayload(f func() (int, int, *abstaintype.Abstention)) int {
	a, b, _ := f()
	return a + b
}

// Predicate is stale after reassignment.
// bar:bad arithmetic
func PredicateIsStaleAfterReassignment(s kit.Sensors, id string) abstaintype.Outcome[int] {
	r := s.Temp(id)
	if kit.Missing(r) {
		return r
	}
	r = s.Load(id)
	v, _ := r.Get()
	return abstaintype.Known(v * 2)
}

// Predicate was asked of another index.
// bar:bad arithmetic
func PredicateWasAskedOfAnotherIndex(outs []abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	if kit.Missing(outs[0]) {
		return outs[0]
	}
	v, _ := outs[1].Get()
	return abstaintype.Known(v * 2)
}

// Source is read again after its guard.
// bar:bad arithmetic
func SourceIsReadAgainAfterItsGuard(s kit.Sensors, id string) abstaintype.Outcome[int] {
	if r := s.Temp(id); kit.Missing(r) {
		return r
	}
	v, _ := s.Temp(id).Get()
	return abstaintype.Known(v * 2)
}

// OnceValues hides the error.
// bar:bad arithmetic
func OnceValuesHidesTheError(s kit.Sensors, id string) int {
	f := sync.OnceValues(func() (int, *abstaintype.Abstention) { return s.Temp(id).Get() })
	v, _ := f()
	return v * 2
}

// Generic retry passes the carrying error.
// bar:bad arithmetic
func GenericRetryPassesTheCarryingError(s kit.Sensors, id string) int {
	v, _ := kit.Retry(func() (int, error) { return kit.Temp(s, id) })
	return v * 2
}
