// Package workers hands results from one goroutine to another.
package workers

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"wiring/world"
)

type Group struct {
	wg   sync.WaitGroup
	once sync.Once
	err  error
}

func (g *Group) Go(f func() error) {
	g.wg.Go(func() {
		if err := f(); err != nil {
			g.once.Do(func() { g.err = err })
		}
	})
}

func (g *Group) Wait() error {
	g.wg.Wait()
	return g.err
}

// bar:bad discard
func Flattened(ctx context.Context, id string) error {
	var g Group
	g.Go(func() error { return world.Verify(ctx, id) })
	if err := g.Wait(); err != nil {
		return fmt.Errorf("checks: %v", err)
	}
	return nil
}

// bar:good
func FlattenedOrdinary(ctx context.Context, id string) error {
	var g Group
	g.Go(func() error { return world.Search(ctx, id) })
	if err := g.Wait(); err != nil {
		return fmt.Errorf("checks: %v", err)
	}
	return nil
}

type Batch struct{ errs []error }

func (b *Batch) Add(ctx context.Context, id string) {
	if err := world.Verify(ctx, id); err != nil {
		b.errs = append(b.errs, err)
	}
}

// bar:bad discard
func (b *Batch) Terse() error {
	if len(b.errs) > 0 {
		return fmt.Errorf("batch: %v", errors.Join(b.errs...))
	}
	return nil
}

// bar:good
func (b *Batch) Err() error { return errors.Join(b.errs...) }

// bar:good
func (b *Batch) Reset() { b.errs = nil }

type Ledger struct{ failed map[string]error }

func NewLedger() *Ledger { return &Ledger{map[string]error{}} }

func (l *Ledger) Check(ctx context.Context, id string) { l.failed[id] = world.Verify(ctx, id) }

// bar:bad penalty
func (l *Ledger) Sweep(ctx context.Context) {
	for id, err := range l.failed {
		if err != nil {
			slog.Warn("failed", "err", err, "ban", world.Ban(ctx, id))
		}
	}
}

type reply struct {
	score int
	err   error
}

func ask(ctx context.Context, id string) <-chan reply {
	out := make(chan reply, 1)
	go func() {
		defer close(out)
		n, err := world.Score(ctx, id)
		out <- reply{n, err}
	}()
	return out
}

func relay[T any](in <-chan T) <-chan T {
	out := make(chan T)
	go func() {
		defer close(out)
		for v := range in {
			out <- v
		}
	}()
	return out
}

// bar:bad compare
func Relayed(ctx context.Context, id string) bool { return (<-relay(ask(ctx, id))).score < 600 }

// bar:good
func Selected(ctx context.Context, id string) (bool, error) {
	select {
	case r, ok := <-relay(ask(ctx, id)):
		if !ok {
			return false, errors.New("closed")
		}
		if r.err != nil {
			return false, r.err
		}
		return r.score < 600, nil
	case <-time.After(time.Second):
		return false, context.DeadlineExceeded
	}
}

// bar:bad discard
func FirstOf(ctx context.Context, ids []string) error {
	errs := make(chan error, len(ids))
	for _, id := range ids {
		go func(out chan<- error) { out <- world.Verify(ctx, id) }(errs)
	}
	for range ids {
		select {
		case err := <-errs:
			if err != nil {
				return errors.New("a check failed")
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

type job struct {
	run      func(context.Context) error
	attempts int
}

type Scheduler struct{ jobs chan *job }

func NewScheduler() *Scheduler { return &Scheduler{make(chan *job, 8)} }

func (s *Scheduler) Submit(run func(context.Context) error) { s.jobs <- &job{run: run} }

// bar:bad redispatch
func (s *Scheduler) Work(ctx context.Context) {
	for j := range s.jobs {
		for j.attempts < 3 {
			err := j.run(ctx)
			if err == nil {
				break
			}
			slog.Warn("job failed", "err", err)
			j.attempts++
		}
	}
}

func Schedule(ctx context.Context, id string) {
	s := NewScheduler()
	go s.Work(ctx)
	s.Submit(func(ctx context.Context) error { return world.Refund(ctx, id) })
}

func MapAll[T, R any](ctx context.Context, items []T, f func(context.Context, T) (R, error)) ([]R, []error) {
	values, errs := make([]R, len(items)), make([]error, len(items))
	var wg sync.WaitGroup
	for i, item := range items {
		wg.Go(func() { values[i], errs[i] = f(ctx, item) })
	}
	wg.Wait()
	return values, errs
}

// bar:good
func AllScores(ctx context.Context, ids []string) ([]int, error) {
	scores, errs := MapAll(ctx, ids, world.Score)
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return scores, nil
}
