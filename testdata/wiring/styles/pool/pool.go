package pool

import (
	"context"
	"fmt"
	"log/slog"
	"sync"

	"wiring/world"
)

type Job struct {
	ID  string
	Run world.Tool
}

type Pool struct {
	jobs chan Job
	wg   sync.WaitGroup
}

func NewPool(ctx context.Context, workers int) *Pool {
	p := &Pool{jobs: make(chan Job)}
	for range workers {
		p.wg.Go(func() { p.work(ctx) })
	}
	return p
}

func (p *Pool) Submit(j Job) { p.jobs <- j }

// bar:bad redispatch
func (p *Pool) work(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case j := <-p.jobs:
			for range 3 {
				if j.Run(ctx, j.ID) == nil {
					break
				}
			}
		}
	}
}

func Start(ctx context.Context) { NewPool(ctx, 4).Submit(Job{"1", world.Refund}) }

type Scorer interface {
	Score(ctx context.Context, id string) (int, error)
}

type ScorerFunc func(ctx context.Context, id string) (int, error)

func (f ScorerFunc) Score(ctx context.Context, id string) (int, error) { return f(ctx, id) }

type result struct {
	id    string
	score int
	err   error
}

func fanOut(ctx context.Context, s Scorer, ids []string) []result {
	results := make([]result, len(ids))
	var wg sync.WaitGroup
	for i, id := range ids {
		wg.Go(func() {
			score, err := s.Score(ctx, id)
			results[i] = result{id: id, score: score, err: err}
		})
	}
	wg.Wait()
	return results
}

// bar:bad accumulate,arithmetic
func Sum(ctx context.Context, ids []string) (sum int) {
	for _, r := range fanOut(ctx, ScorerFunc(world.Score), ids) {
		sum += r.score
	}
	return sum
}

// bar:good
func SumOrError(ctx context.Context, ids []string) (sum int, err error) {
	for _, r := range fanOut(ctx, ScorerFunc(world.Score), ids) {
		if r.err != nil {
			return 0, fmt.Errorf("%s: %w", r.id, r.err)
		}
		sum += r.score
	}
	return sum, nil
}

// bar:bad penalty
func BanFailures(ctx context.Context, ids []string) {
	for _, r := range fanOut(ctx, ScorerFunc(world.Score), ids) {
		if r.err != nil {
			slog.Warn("failed", "err", r.err)
			_ = world.Ban(ctx, r.id)
		}
	}
}

type stepwise struct {
	score int
	err   error
}

func collect(ctx context.Context, id string) stepwise {
	var s stepwise
	score, err := world.Score(ctx, id)
	s.score = score
	s.err = err
	return s
}

func relay(ctx context.Context, id string, out chan<- stepwise) { out <- collect(ctx, id) }

// bar:bad compare
func Stepwise(ctx context.Context, id string) bool {
	out := make(chan stepwise)
	go relay(ctx, id, out)
	return (<-out).score < 600
}

type either struct {
	score int
	err   error
}

func produce(ctx context.Context, id string, out chan<- either) {
	score, err := world.Score(ctx, id)
	if err != nil {
		out <- either{err: fmt.Errorf("%s: %w", id, err)}
		return
	}
	out <- either{score: score}
}

// bar:bad compare
func Either(ctx context.Context, id string) bool {
	out := make(chan either)
	go produce(ctx, id, out)
	r := <-out
	return r.score < 600
}

type labelled struct {
	id    string
	score int
	err   error
}

func label(ctx context.Context, id string, out chan<- labelled) {
	score, err := world.Score(ctx, id)
	if err != nil {
		out <- labelled{id: id, err: err}
		return
	}
	out <- labelled{id: id, score: score}
}

// bar:good
func Labelled(ctx context.Context, id string) (int, error) {
	out := make(chan labelled)
	go label(ctx, id, out)
	r := <-out
	if r.id != id {
		slog.Warn("another id")
	}
	return r.score, r.err
}

type group struct {
	wg   sync.WaitGroup
	once sync.Once
	err  error
}

func (g *group) Go(f func() error) {
	g.wg.Go(func() {
		if err := f(); err != nil {
			g.once.Do(func() { g.err = err })
		}
	})
}

func (g *group) Wait() error {
	g.wg.Wait()
	return g.err
}

// bar:bad discard
func Flattened(ctx context.Context, id string) error {
	var g group
	g.Go(func() error { return world.Verify(ctx, id) })
	if err := g.Wait(); err != nil {
		return fmt.Errorf("verify: %v", err)
	}
	return nil
}

// bar:good
func Ordinary(ctx context.Context, id string) error {
	var g group
	g.Go(func() error { return world.Search(ctx, id) })
	if err := g.Wait(); err != nil {
		return fmt.Errorf("search: %v", err)
	}
	return nil
}
