// Package guesses has a case for each guess of the engine that no other case depends on.
package guesses

import (
	"context"
	"log"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

var score func(id string) abstaintype.Outcome[int]

type Job struct {
	ID       string
	Attempts int
}

type Scheduler interface{ After(pause time.Duration) }

// A pause that the test chooses measures nobody.
// bar:good
func PauseChosen(s Scheduler, id string) {
	pause := time.Second
	if _, abs := score(id).Get(); abs != nil {
		log.Print(abs)
		pause = time.Minute
	}
	s.After(pause)
}

type Probe struct{ Next time.Time }

// The time of the next attempt stands in for no answer.
// bar:good
func (p *Probe) Rescheduled(id string, now time.Time) {
	if _, abs := score(id).Get(); abs != nil {
		log.Print(abs)
		p.Next = time.Now()
		return
	}
	p.Next = now
}

// The two variables are set together, like the fields of a struct around the abstention.
// bar:good
func CapturedTogether(id string, later func(func()), read func(func() (bool, *abstaintype.Abstention))) {
	var (
		done bool
		gap  *abstaintype.Abstention
	)
	later(func() {
		if _, abs := score(id).Get(); abs != nil {
			done, gap = true, abs
		}
	})
	read(func() (bool, *abstaintype.Abstention) { return done, gap })
}

type Metrics interface{ Count(class abstaintype.Class) }

// bar:good
func MetricBehindInterface(m Metrics, id string) {
	if _, abs := score(id).Get(); abs != nil {
		m.Count(abs.Class())
	}
}

type Queue interface {
	Pop(context.Context) (Job, bool)
}

//abstain:effect
func pay(Job) error { return nil }

// After a failure it pays the next job, which is another operation.
// bar:good
func NextFromQueue(ctx context.Context, q Queue) {
	for {
		job, ok := q.Pop(ctx)
		if !ok || pay(job) == nil {
			return
		}
	}
}

func once(id string, visit func(id string) bool) bool { return visit(id) }

// The callback's false only says "stop", since the abstention has been put aside.
// bar:good
func CallbackSaysStop(id string) error {
	var gap *abstaintype.Abstention
	once(id, func(id string) bool {
		if _, gap = score(id).Get(); gap != nil {
			return false
		}
		return true
	})
	return gap.Err()
}

// What comes out of the channel is the error that went in, so the last line is not reached.
// bar:good
func ErrorFromChannel(id string) (int, error) {
	errs := make(chan error, 1)
	n, abs := score(id).Get()
	errs <- abs.Err()
	if err := <-errs; err != nil {
		return 0, err
	}
	return n + 1, nil
}

// Only one class is handled, and the others leave by the early return.
// bar:bad discard
func OneClassHandled(id string) error {
	_, abs := score(id).Get()
	if abs.Class() != abstaintype.Unknown {
		return nil
	}
	return abs.Err()
}

type Scores interface {
	Next() abstaintype.Outcome[int]
}

// Each call without arguments gives another score, so the last one does not answer for the others.
// bar:bad discard
func LastOfMany(s Scores, n int) abstaintype.Outcome[int] {
	var last abstaintype.Outcome[int]
	for range n {
		last = s.Next()
	}
	return last
}
