package effect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// A Loop configures [Dispatcher.Run]. Only Escalate is required.
// Both functions may be called from several goroutines at once.
type Loop struct {
	// Escalate tells somebody of an operation that is late, as in [Dispatcher.Escalate].
	Escalate func(context.Context, Record) error
	// OnError is given each step that failed or settled nothing. By default they are logged with slog.
	OnError func(error)

	Interval   time.Duration // between readings of the open operations; 1 second by default
	MaxBackoff time.Duration // the wait before a step is tried again doubles from Interval to this; 5 minutes by default
	Timeout    time.Duration // for one step; 30 seconds by default
	Workers    int           // steps at a time for each provider, and for escalations; 4 by default
}

// Run works on the open operations until ctx ends. It sends those that are owed, reconciles
// those that are unknown, and escalates those that are late. Any number of processes may run it.
//
// When ctx ends, steps that have begun get three seconds to finish, and Run returns nil.
// Its only error is for a Loop that is not valid.
func (d *Dispatcher) Run(ctx context.Context, loop Loop) error {
	switch {
	case loop.Escalate == nil:
		return errors.New("effect: run: Loop.Escalate is not set, so nobody would hear of an operation that is stuck")
	case loop.Interval < 0 || loop.MaxBackoff < 0 || loop.Timeout < 0 || loop.Workers < 0:
		return errors.New("effect: run: a setting of the Loop is negative")
	}
	loop.Interval, loop.MaxBackoff = cmp.Or(loop.Interval, time.Second), cmp.Or(loop.MaxBackoff, 5*time.Minute)
	loop.Timeout, loop.Workers = cmp.Or(loop.Timeout, 30*time.Second), cmp.Or(loop.Workers, 4)
	if loop.OnError == nil {
		loop.OnError = func(err error) { slog.WarnContext(ctx, "effect: step not completed", "error", err) }
	}
	s := &scheduler{Loop: loop, d: d, jobs: map[job]*progress{}, lanes: map[lane]chan struct{}{}}
	defer s.running.Wait()
	ticker := time.NewTicker(loop.Interval)
	defer ticker.Stop()
	for ctx.Err() == nil {
		s.pass(ctx)
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
	return nil
}

// A scheduler decides when to try what. It keeps only timing, so a restart loses nothing that matters.
type scheduler struct {
	Loop
	d       *Dispatcher
	running sync.WaitGroup
	listing progress // paces the reports of a listing that keeps failing

	mu    sync.Mutex
	jobs  map[job]*progress
	lanes map[lane]chan struct{}
}

// A job is one kind of work on one operation.
type job struct {
	id   string
	work work
}

type work int

const (
	sending work = iota
	reconciling
	escalating
)

// A lane has workers of its own, so a provider or a pager that hangs holds up nothing else.
type lane struct {
	provider string
	pager    bool
}

type progress struct {
	busy    bool
	backoff time.Duration
	next    time.Time // not before this
}

func (s *scheduler) backOff(p *progress) {
	p.backoff = min(max(2*p.backoff, s.Interval), s.MaxBackoff)
	p.next = time.Now().Add(p.backoff)
}

func (s *scheduler) pass(ctx context.Context) {
	limited, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()
	open, err := s.d.Open(limited)
	switch {
	case ctx.Err() != nil:
		return
	case err == nil:
		s.listing = progress{}
	case !time.Now().Before(s.listing.next):
		s.OnError(err)
		s.backOff(&s.listing)
	}
	if err != nil && len(open) == 0 {
		return
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	listed, now := map[string]bool{}, s.d.now()
	for _, r := range open {
		listed[r.ID] = true
		if r.needsEscalation(now) {
			s.start(ctx, job{r.ID, escalating}, lane{pager: true})
		}
		if r.dueToSend(now) {
			s.start(ctx, job{r.ID, sending}, lane{provider: r.Provider})
		} else if !r.owed() && !s.awaitingResponse(r) {
			s.start(ctx, job{r.ID, reconciling}, lane{provider: r.Provider})
		}
	}
	for j, p := range s.jobs {
		if !listed[j.id] && !p.busy {
			delete(s.jobs, j)
		}
	}
}

// dueToSend reports whether the loop should send r.
//
// An earlier release counted an attempt that came to nothing as closed, and its caller may since have
// paid another way. Such a record has no Pending abstention, and is left to that caller or to a person.
func (r Record) dueToSend(now time.Time) bool {
	stillWanted := r.State == Intended || r.Abstention.Class() == abstaintype.Pending
	return r.owed() && stillWanted && !r.tooLate(now)
}

// awaitingResponse reports whether r's sender is likely to hear from the provider in a moment:
// the sender is this loop, or r is seen in flight for the first time.
func (s *scheduler) awaitingResponse(r Record) bool {
	if p := s.jobs[job{r.ID, sending}]; p != nil && p.busy {
		return true
	}
	j := job{r.ID, reconciling}
	if r.State != Dispatched || s.jobs[j] != nil {
		return false
	}
	s.jobs[j] = new(progress)
	return true
}

// start runs the job, unless it is running or backing off. s.mu must be held.
func (s *scheduler) start(ctx context.Context, j job, l lane) {
	if s.jobs[j] == nil {
		s.jobs[j] = new(progress)
	}
	p := s.jobs[j]
	if p.busy || time.Now().Before(p.next) {
		return
	}
	if s.lanes[l] == nil {
		s.lanes[l] = make(chan struct{}, s.Workers)
	}
	workers := s.lanes[l]
	p.busy = true
	s.running.Add(1)
	go func() {
		defer s.running.Done()
		select {
		case workers <- struct{}{}:
		case <-ctx.Done():
			return
		}
		err := s.do(ctx, j)
		<-workers
		if err != nil {
			s.OnError(err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		p.busy = false
		s.backOff(p)
	}()
}

func (s *scheduler) do(ctx context.Context, j job) (err error) {
	if ctx.Err() != nil {
		return nil
	}
	defer func() {
		if v := recover(); v != nil { // the value may hold a token, so it becomes the reason
			err = abstaintype.Wrap(fmt.Errorf("panic: %v", v), abstaintype.Unknown, "run", "return-without-panic").About(j.id).Err()
		}
	}()
	ctx, stop := withGrace(ctx)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, s.Timeout)
	defer cancel()

	if j.work == reconciling {
		_, err := s.d.Reconcile(ctx, j.id)
		return err
	}
	r, err := s.d.load(ctx, j.id) // it may have changed while the job waited for a worker
	switch {
	case err != nil:
		return err
	case j.work == escalating:
		return s.d.escalate(ctx, r, s.Escalate)
	case !r.dueToSend(s.d.now()):
		return nil
	}
	provider, err := s.d.provider(r.Operation)
	if err == nil {
		_, err = s.d.send(ctx, provider, r)
	}
	return err
}
