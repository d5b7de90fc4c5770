// Package metrics keeps latencies in memory and prints them as text.
package metrics

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"
)

type series struct {
	calls int64
	spent time.Duration
}

// Registry is safe for concurrent use.
type Registry struct {
	mu     sync.Mutex
	series map[string]series
}

// New returns an empty registry.
func New() *Registry { return &Registry{series: map[string]series{}} }

// Observe records one call, whatever came of it.
func (r *Registry) Observe(name string, took time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.series[name]
	s.calls++
	s.spent += took
	r.series[name] = s
}

// Print writes every series, in the order of their names.
func (r *Registry) Print(w io.Writer) {
	r.mu.Lock()
	snapshot := maps.Clone(r.series)
	r.mu.Unlock()
	for _, name := range slices.Sorted(maps.Keys(snapshot)) {
		s := snapshot[name]
		fmt.Fprintf(w, "calls_total{name=%q} %d\n", name, s.calls)
		fmt.Fprintf(w, "call_seconds{name=%q} %f\n", name, s.spent.Seconds())
	}
}
