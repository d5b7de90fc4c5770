package attest

import (
	"context"
	"sync"
)

// A gate covers the time between the decision to withhold and its record in the lineage.
type gate struct {
	mu      sync.Mutex
	held    map[Action]int
	running map[Action]*executions
}

type executions struct {
	count int
	done  chan struct{} // closed when count returns to zero
}

func (g *gate) enter(action Action) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.held[action] > 0 {
		return false
	}
	if g.running == nil {
		g.running = map[Action]*executions{}
	}
	if g.running[action] == nil {
		g.running[action] = &executions{done: make(chan struct{})}
	}
	g.running[action].count++
	return true
}

func (g *gate) leave(action Action) {
	g.mu.Lock()
	defer g.mu.Unlock()
	e := g.running[action]
	if e.count--; e.count == 0 {
		close(e.done)
		delete(g.running, action)
	}
}

func (g *gate) hold(actions []Action) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.held == nil {
		g.held = map[Action]int{}
	}
	for _, action := range actions {
		g.held[action]++
	}
}

func (g *gate) release(actions []Action) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, action := range actions {
		g.held[action]--
	}
}

// drain waits for the executions that entered before the actions were held.
func (g *gate) drain(ctx context.Context, actions []Action) error {
	for _, action := range actions {
		g.mu.Lock()
		e := g.running[action]
		g.mu.Unlock()
		if e == nil {
			continue
		}
		select {
		case <-e.done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
