// Package penalties holds cases with counters and adverse marks.
package penalties

import (
	"errors"
	"expvar"
	"sync"
	"sync/atomic"

	"idioms/support/risk"
)

type Tracker struct {
	mu       sync.Mutex
	strikes  map[string]int
	failures atomic.Int64
	requests atomic.Int64
	inFlight int
	enforcer risk.Enforcer
}

func (t *Tracker) strike(id string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.strikes[id]++
}

type Breaker struct{ failed int }

func (b *Breaker) Do(call func() error) error {
	if b.failed > 5 {
		return errors.New("open")
	}
	err := call()
	if err != nil {
		b.failed++
	}
	return err
}

var (
	byClass = expvar.NewMap("abstentions")
	misses  int
)
