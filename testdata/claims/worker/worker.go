// Package worker runs jobs on a fixed number of goroutines.
package worker

import (
	"context"
	"sync"

	"example.com/claims/call"
)

// Result is a job and what its handler returned.
type Result[J, R any] struct {
	Job   J
	Value R
	Err   error
}

type settings struct{ workers, backlog int }

// Option configures a Pool.
type Option func(*settings)

// WithWorkers sets how many jobs run at a time.
func WithWorkers(n int) Option { return func(s *settings) { s.workers = n } }

// WithBacklog sets how many jobs may wait.
func WithBacklog(n int) Option { return func(s *settings) { s.backlog = n } }

// Pool gives each job to its handler once.
type Pool[J, R any] struct {
	handle  call.Func[J, R]
	workers int
	jobs    chan J
	results chan Result[J, R]
}

// New returns a pool that is not yet running.
func New[J, R any](handle call.Func[J, R], options ...Option) *Pool[J, R] {
	s := settings{workers: 4, backlog: 64}
	for _, option := range options {
		option(&s)
	}
	return &Pool[J, R]{
		handle:  handle,
		workers: s.workers,
		jobs:    make(chan J, s.backlog),
		results: make(chan Result[J, R], s.backlog),
	}
}

// Submit waits for room in the backlog.
func (p *Pool[J, R]) Submit(ctx context.Context, job J) error {
	select {
	case p.jobs <- job:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Results must be read until it is closed.
func (p *Pool[J, R]) Results() <-chan Result[J, R] { return p.results }

// Stop lets Run finish the backlog and return. Nothing may be submitted afterwards.
func (p *Pool[J, R]) Stop() { close(p.jobs) }

// Run works until Stop is called and the backlog is empty.
func (p *Pool[J, R]) Run(ctx context.Context) {
	var wg sync.WaitGroup
	for range p.workers {
		wg.Add(1)
		go func() {
			defer wg.Done()
			p.work(ctx)
		}()
	}
	wg.Wait()
	close(p.results)
}

func (p *Pool[J, R]) work(ctx context.Context) {
	for job := range p.jobs {
		value, err := p.handle(ctx, job)
		p.results <- Result[J, R]{Job: job, Value: value, Err: err}
	}
}
