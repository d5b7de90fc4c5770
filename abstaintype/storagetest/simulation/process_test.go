package simulation

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

// A process is a dispatcher's whole view of the world: its clock, its store and its provider.
// It may crash before or after any call. From then on every call fails and changes nothing.
type process struct {
	*world
	name       string
	skew       time.Duration
	alive      context.Context
	crash      context.CancelFunc
	dispatcher *effect.Dispatcher
}

type idempotentProcess struct{ *process }

func (idempotentProcess) KeyRetention() time.Duration { return keyRetention }

func (w *world) newProcess(slot int) *process {
	p := &process{world: w, name: fmt.Sprint("process-", slot)}
	p.skew = w.dice("skew", p.name).around(maxSkew)
	p.alive, p.crash = context.WithCancel(w.ctx)
	var provider effect.Provider = p
	if w.bank.idempotent {
		provider = idempotentProcess{p}
	}
	p.dispatcher = &effect.Dispatcher{Store: p, Providers: map[string]effect.Provider{"bank": provider}, Now: p.now}
	return p
}

func (p *process) now() time.Time { return time.Now().Add(p.skew) }

// supervise runs the loop in a slot, and starts a new process after each crash.
func (w *world) supervise(slot int, p *process) {
	for sleep(w.ctx, w.dice("start", p.name).upTo(10*time.Second)) {
		w.everything.Go(p.runLoop)
		<-p.alive.Done()
		p = w.newProcess(slot)
		w.mu.Lock()
		w.processes[slot] = p
		w.mu.Unlock()
	}
}

func (p *process) runLoop() {
	loop := effect.Loop{Escalate: p.page, OnError: func(error) {}, Interval: 15 * time.Second, MaxBackoff: time.Minute, Workers: 100}
	if err := p.dispatcher.Run(p.alive, loop); err != nil {
		panic(err)
	}
}

var errDead = errors.New("the process is dead")

// dies reports whether the process is dead, which it may become at this point.
func (p *process) dies(d dice, point string) bool {
	if p.alive.Err() == nil && p.strikes(d, 0.03) {
		p.note("crash "+point, p.name)
		p.crash()
	}
	return p.alive.Err() != nil
}

// step runs a call to the store or the pager, which may be slow, and may fail before or after it takes effect.
func (p *process) step(name, id string, call func() error) error {
	d := p.dice(p.name+name, id)
	time.Sleep(p.latency(d))
	switch {
	case p.dies(d, "before "+name):
		return errDead
	case p.strikes(d, 0.1):
		return errors.New("could not connect")
	}
	err := call()
	time.Sleep(p.latency(d))
	switch {
	case p.dies(d, "after "+name):
		return errDead
	case p.strikes(d, 0.1):
		p.note("an error after "+name, id)
		return errors.New("connection reset")
	}
	return err
}

func (p *process) Load(ctx context.Context, id string) (r effect.Record, err error) {
	err = p.step("a load", id, func() error { r, err = p.store.Load(ctx, id); return err })
	return r, err
}

func (p *process) Open(ctx context.Context, task string) (open []effect.Record, err error) {
	if err := p.step("a listing", task, func() error { open, err = p.store.Open(ctx, task); return err }); err != nil {
		return nil, err
	}
	return open, nil
}

func (p *process) Save(ctx context.Context, r effect.Record) error {
	return p.step("saving "+string(r.State), r.ID, func() error { return p.store.Save(ctx, r) })
}

func (p *process) SaveExclusive(ctx context.Context, r effect.Record) error {
	return p.step("saving "+string(r.State), r.ID, func() error { return p.store.SaveExclusive(ctx, r) })
}

func (p *process) page(_ context.Context, r effect.Record) error {
	return p.step("a page", r.ID, func() error {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.paged[r.ID] = true
		return nil
	})
}

func (p *process) Dispatch(ctx context.Context, r effect.Request) (effect.Evidence, error) {
	d := p.dice(p.name+"dispatch", r.ID)
	if p.dies(d, "before a dispatch") {
		return effect.Evidence{}, errDead
	}
	if record, err := p.store.Load(context.Background(), r.ID); err != nil {
		p.fault("%s was sent without a record", r.ID)
	} else if !record.NotAfter.IsZero() && !p.now().Before(record.NotAfter) {
		p.fault("%s was sent after its window had closed", r.ID)
	}
	e, err := p.bank.dispatch(ctx, r, d)
	if p.dies(p.dice(p.name+"response", r.ID), "after a dispatch") {
		return effect.Evidence{}, errDead
	}
	return e, err
}

func (p *process) Lookup(_ context.Context, r effect.Request) (effect.Evidence, error) {
	d := p.dice(p.name+"lookup", r.ID)
	e, err := p.bank.lookup(r, d)
	if p.dies(d, "after a lookup") {
		return effect.Evidence{}, errDead
	}
	return e, err
}
