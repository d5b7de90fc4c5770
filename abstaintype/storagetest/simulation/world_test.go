package simulation

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/effect/effecttest"
)

const (
	lifetime     = 20 * time.Second
	maxDelay     = 30 * time.Second // of a message, and of the lookup's replica
	maxSkew      = 10 * time.Second // of a process's clock
	keyRetention = 10 * time.Minute // its last tenth covers maxDelay and twice maxSkew
	maxFaultTime = 12 * time.Minute
	deadline     = 15 * time.Minute
	horizon      = 20 * time.Minute
)

// A world is one history.
type world struct {
	seed       uint64
	start      time.Time
	faultsStop time.Time
	faultRate  float64
	ctx        context.Context // ends with the history
	everything sync.WaitGroup  // each goroutine, and each message on its way

	store effecttest.MemoryStore
	bank  *bank

	mu        sync.Mutex // guards what follows, and the bank
	processes []*process // the latest of each
	paged     map[string]bool
	faults    []string
	events    map[string]int
	trace     []string // nil unless the history is replayed
}

// dice returns the random numbers for one step. They depend on the step and the time, and not
// on which of two goroutines runs first, which is all that the simulated clock leaves open.
func (w *world) dice(step, subject string) dice {
	h := fnv.New64a()
	h.Write([]byte(step))
	h.Write([]byte(subject))
	return dice{rand.New(rand.NewPCG(w.seed^h.Sum64(), uint64(time.Since(w.start))))}
}

type dice struct{ *rand.Rand }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func (d dice) upTo(limit time.Duration) time.Duration {
	return 1 + time.Duration(d.Int64N(int64(limit)))
}

func (d dice) around(limit time.Duration) time.Duration { return d.upTo(2*limit) - limit }

func (w *world) faulty() bool { return time.Now().Before(w.faultsStop) }

// strikes reports whether a fault happens now. weight scales the history's rate.
func (w *world) strikes(d dice, weight float64) bool {
	return w.faulty() && d.chance(w.faultRate*weight)
}

func (w *world) latency(d dice) time.Duration {
	if w.strikes(d, 0.3) {
		return d.upTo(maxDelay)
	}
	return d.upTo(50 * time.Millisecond)
}

// note counts an event, so that a run can show that it met each kind.
func (w *world) note(event, subject string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.noteLocked(event, subject)
}

func (w *world) noteLocked(event, subject string) {
	w.events[event]++
	if w.trace != nil {
		w.trace = append(w.trace, fmt.Sprintf("%012.6f %s: %s", time.Since(w.start).Seconds(), subject, event))
	}
}

func (w *world) fault(format string, args ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.faults = append(w.faults, fmt.Sprintf(format, args...))
}

// sleep reports whether it slept to the end.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
