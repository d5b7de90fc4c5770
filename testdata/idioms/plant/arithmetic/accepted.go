package arithmetic

import (
	"idioms/plant/kit"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Predicate was asked of this index.
// bar:good
func PredicateWasAskedOfThisIndex(outs []abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	if kit.Missing(outs[0]) {
		return outs[0]
	}
	v, _ := outs[0].Get()
	return abstaintype.Known(v * 2)
}

// Once fills the pair.
// bar:good
func OnceFillsThePair(s kit.Sensors, id string) abstaintype.Outcome[int] {
	var once sync.Once
	var v int
	var abs *abstaintype.Abstention
	once.Do(func() { v, abs = s.Temp(id).Get() })
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v * 2)
}
