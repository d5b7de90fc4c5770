package core_metrics

import (
	"expvar"
	"sync/atomic"

	source "fieldcases/core_source"
)

// bar:bad penalty
func AtomicSwapped(strikes *atomic.Uint32, m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		strikes.CompareAndSwap(0, 1)
		return 0, abs.Err()
	}
	return n, nil
}

// bar:bad penalty
func ExpvarAmongFailures(counts *expvar.Map, m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		counts.Add("failures", 1)
		return 0, abs.Err()
	}
	return n, nil
}

// bar:good
func ExpvarByClass(counts *expvar.Map, m source.Meter, id string) (int, error) {
	n, abs := m.Read(id).Get()
	if abs != nil {
		counts.Add(string(abs.Class()), 1)
		return 0, abs.Err()
	}
	return n, nil
}
