// Package events passes errors and jobs through buses, caches and mailboxes.
package events

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"
	"wiring/world"
)

type Event struct {
	ID  string
	Err error
}

type Bus struct {
	mu       sync.Mutex
	handlers map[string][]func(context.Context, Event)
}

func (b *Bus) Subscribe(topic string, h func(context.Context, Event)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.handlers == nil {
		b.handlers = map[string][]func(context.Context, Event){}
	}
	b.handlers[topic] = append(b.handlers[topic], h)
}

func (b *Bus) Publish(ctx context.Context, topic string, e Event) {
	for _, h := range b.handlers[topic] {
		h(ctx, e)
	}
}

func ban(ctx context.Context, e Event) { _ = world.Ban(ctx, e.ID) }

func note(_ context.Context, e Event) { slog.Info("event", "id", e.ID, "err", e.Err) }

type Desk struct{ bus *Bus }

func NewDesk() *Desk {
	bus := new(Bus)
	bus.Subscribe("fraud", ban)
	bus.Subscribe("unknown", note)
	return &Desk{bus}
}

// bar:good
func (d *Desk) Review(ctx context.Context, id string) {
	n, err := world.Score(ctx, id)
	if err != nil {
		d.bus.Publish(ctx, "unknown", Event{id, err})
		return
	}
	if n < 100 {
		d.bus.Publish(ctx, "fraud", Event{ID: id})
	}
}

// bar:bad penalty
func (d *Desk) Suspect(ctx context.Context, id string) {
	if _, err := world.Score(ctx, id); err != nil {
		d.bus.Publish(ctx, "fraud", Event{id, err})
	}
}

type Counter interface{ Add(id string) }

type strikes struct {
	mu sync.Mutex
	n  map[string]int
}

func (s *strikes) Add(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.n[id]++
}

type Gate struct {
	strikes Counter
	verify  func(context.Context, string) error
}

var Default = Gate{&strikes{n: map[string]int{}}, world.Verify}

// bar:bad penalty
func (g Gate) Check(ctx context.Context, id string) error {
	err := g.verify(ctx, id)
	if err != nil {
		g.strikes.Add(id)
	}
	return err
}

// bar:good
func (g Gate) CheckFairly(ctx context.Context, id string) error {
	err := g.verify(ctx, id)
	if err != nil && abstaintype.FromError(err) == nil {
		g.strikes.Add(id)
	}
	return err
}

type cached struct {
	score int
	err   error
}

type Cache struct {
	load    func(context.Context, string) (int, error)
	entries map[string]*cached
}

func NewCache() *Cache { return &Cache{world.Score, map[string]*cached{}} }

func (c *Cache) get(ctx context.Context, id string) *cached {
	e, ok := c.entries[id]
	if !ok {
		e = new(cached)
		e.score, e.err = c.load(ctx, id)
		c.entries[id] = e
	}
	return e
}

// bar:bad compare
func (c *Cache) Low(ctx context.Context, id string) bool { return c.get(ctx, id).score < 600 }

// bar:good
func (c *Cache) Score(ctx context.Context, id string) (int, error) {
	e := c.get(ctx, id)
	return e.score, e.err
}

type Collector struct{ errs []error }

func (c *Collector) Run(ctx context.Context, id string) {
	if err := world.Verify(ctx, id); err != nil {
		c.errs = append(c.errs, err)
	}
}

// bar:bad discard
func (c *Collector) Err() error {
	for _, err := range c.errs {
		if err != nil {
			return fmt.Errorf("first: %v", err)
		}
	}
	return nil
}

type Mailbox struct{ requests chan request }

type request struct {
	id    string
	reply chan error
}

func (m *Mailbox) Serve(ctx context.Context) {
	for r := range m.requests {
		r.reply <- world.Verify(ctx, r.id)
	}
}

// bar:bad discard
func (m *Mailbox) Ask(id string) error {
	reply := make(chan error)
	m.requests <- request{id, reply}
	if err := <-reply; err != nil {
		return errors.New("refused")
	}
	return nil
}

type Step interface {
	Do(ctx context.Context, id string) error
}

type base struct{ self Step }

// bar:bad redispatch
func (b *base) Run(ctx context.Context, id string) error {
	if b.self.Do(ctx, id) == nil {
		return nil
	}
	return b.self.Do(ctx, id)
}

type refundStep struct{ base }

func (*refundStep) Do(ctx context.Context, id string) error { return world.Refund(ctx, id) }

func RunStep(ctx context.Context) error {
	s := &refundStep{}
	s.self = s
	return s.Run(ctx, "1")
}

var factories = map[string]func() world.Payer{
	"live": func() world.Payer { return &world.Bank{} },
	"test": func() world.Payer { return world.Sandbox{} },
}

// bar:bad redispatch
func ByFactory(ctx context.Context, id string) error {
	p := factories[os.Getenv("MODE")]()
	if p.Pay(ctx, id) == nil {
		return nil
	}
	return p.Pay(ctx, id)
}

// bar:good
func EachOnce(ctx context.Context, id string) error {
	var errs []error
	for _, step := range []world.Tool{world.Search, world.Refund, world.Ban} {
		errs = append(errs, step(ctx, id))
	}
	return errors.Join(errs...)
}

type Worker struct{ jobs chan func() error }

// bar:good
func (w *Worker) Loop() {
	for job := range w.jobs {
		if err := job(); err != nil {
			slog.Error("job", "err", err)
		}
	}
}

// bar:good
func Work(ctx context.Context, ids []string) {
	w := &Worker{make(chan func() error)}
	for range 4 {
		go w.Loop()
	}
	for _, id := range ids {
		w.jobs <- func() error { return world.Refund(ctx, id) }
	}
}

type Sink interface{ Record(id string, err error) }

type dropper struct{}

func (dropper) Record(string, error) {}

type printer struct{}

func (printer) Record(id string, err error) { slog.Warn("failed", "id", id, "err", err) }

var dropping, printing Sink = dropper{}, printer{}

// bar:bad discard
func Dropped(ctx context.Context, id string) {
	if err := world.Verify(ctx, id); err != nil {
		dropping.Record(id, err)
	}
}

// bar:good
func Printed(ctx context.Context, id string) {
	if err := world.Verify(ctx, id); err != nil {
		printing.Record(id, err)
	}
}
