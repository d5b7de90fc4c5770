// Package world is all that a generated program can read or change.
package world

import (
	"context"
	"errors"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// A World holds the sources and the effects.
type World interface {
	Score() abstaintype.Outcome[int]
	Income() abstaintype.Outcome[int]
	Limit() abstaintype.Outcome[int]
	Listed() abstaintype.Outcome[bool]
	//abstain:carries
	Balance() (int, error)
	// Fetch makes no abstention of its own: it times out.
	Fetch(ctx context.Context) (int, error)

	// Members, Stream and Feed give the Member of each of the Keys.
	Keys() []int
	Member(key int) abstaintype.Outcome[int]
	Members() []abstaintype.Outcome[int]
	Stream() iter.Seq2[int, *abstaintype.Abstention]
	Feed() <-chan abstaintype.Outcome[int]

	//abstain:effect
	Charge(operation int) abstaintype.Outcome[int]
	//abstain:effect
	Send(operation int) error
	//abstain:reconciles
	Trace(operation int) abstaintype.Outcome[Status]
}

// A Status says what became of an operation.
type Status int

// The answers of Trace.
const (
	NeverReceived Status = iota
	Settled
)

// ErrRefused is an ordinary error.
var ErrRefused = errors.New("refused")

// ErrUnsent proves that an operation did not happen.
//
//abstain:unsent
var ErrUnsent = errors.New("not connected")

// A Store outlives the program.
type Store struct {
	Mu       sync.Mutex
	Last     int
	ByKey    map[int]int
	Out      chan int
	Requests int
	Visits   atomic.Int64
	Failures int

	Gaps   []*abstaintype.Abstention
	Errs   []error
	Review chan *abstaintype.Abstention
}

// Put stores a value.
func (s *Store) Put(key, value int) { s.ByKey[key] = value }

// Hold records an abstention.
func (s *Store) Hold(abs *abstaintype.Abstention) { s.Gaps = append(s.Gaps, abs) }

// Strike counts a failure.
func (s *Store) Strike() { s.Failures++ }

// Suspend acts against somebody.
//
//abstain:adverse
func (s *Store) Suspend() { s.Last = -100 }

// A Report has a Value only if it has no Gap.
type Report struct {
	Value int
	Gap   *abstaintype.Abstention
}

// Held says whether the report has no value.
func (r Report) Held() bool { return r.Gap != nil }

// A StepError wraps another error.
type StepError struct{ Err error }

func (e *StepError) Error() string { return "step failed: " + e.Err.Error() }
func (e *StepError) Unwrap() error { return e.Err }

// Retry runs op again after an error.
func Retry(op func() error) error {
	var err error
	for range 2 {
		if err = op(); err == nil {
			return nil
		}
	}
	return err
}

// A Warden has no mark of its own: a Store's Suspend has it.
type Warden interface{ Suspend() }

// A Task is what the decorators below wrap.
type Task = func(w World, st *Store, n int) error

// Timed only passes on, and annotates an error.
func Timed(next Task) Task {
	return func(w World, st *Store, n int) error {
		if err := next(w, st, n); err != nil {
			return &StepError{Err: err}
		}
		return nil
	}
}

// Retrying runs next again after an error.
func Retrying(next Task) Task {
	return func(w World, st *Store, n int) error {
		return Retry(func() error { return next(w, st, n) })
	}
}
