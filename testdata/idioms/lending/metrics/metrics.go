// Package metrics publishes the service's counters.
package metrics

import (
	"expvar"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

var (
	requests    = expvar.NewMap("requests")
	latency     = expvar.NewMap("latency_ms")
	decisions   = expvar.NewMap("decisions")
	abstentions = expvar.NewMap("abstentions")
	failures    = expvar.NewMap("failures")
)

// Request counts one served request.
func Request(route string, took time.Duration) {
	requests.Add(route, 1)
	latency.Add(route, took.Milliseconds())
}

// Decision counts one decision by its verdict.
func Decision(verdict string) { decisions.Add(verdict, 1) }

// Abstained records an abstention under its own input.
func Abstained(abs *abstaintype.Abstention) { abstentions.Add(abs.Input(), 1) }

// Failure counts a fault of the service itself.
func Failure(op string) { failures.Add(op, 1) }
