// Package stateful holds cases with caches, transactions, workers and other state that outlives a call.
package stateful

import (
	"fmt"
	"log"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

type Svc struct {
	b     desk.Bureau
	g     desk.Registry
	log   *slog.Logger
	mu    sync.Mutex
	cache map[string]int
	outs  map[string]abstaintype.Outcome[int]
	gaps  []*abstaintype.Abstention
	last  *abstaintype.Abstention
	err   error
	once  sync.Once
	o     abstaintype.Outcome[int]
	fails int
	n     atomic.Int64
}

func wrapErr(err *error, op string) {
	if *err != nil {
		*err = fmt.Errorf("%s: %w", op, *err)
	}
}

func (s *Svc) record(a *abstaintype.Abstention) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gaps = append(s.gaps, a)
}

type GapErr struct {
	Op  string
	Abs *abstaintype.Abstention
}

func (e *GapErr) Error() string {
	return e.Op + ": " + e.Abs.String()
}

func (e *GapErr) Unwrap() error {
	return e.Abs.Err()
}

type OpErr struct {
	Op   string
	Code int
	Err  error
}

func (e *OpErr) Error() string {
	return e.Op + ": " + e.Err.Error()
}

func (e *OpErr) Unwrap() error {
	return e.Err
}

type FlatErr struct{ Err error }

func (e FlatErr) Error() string {
	return e.Err.Error()
}

type Multi []error

func (m Multi) Error() string {
	return "several"
}

func (m Multi) Unwrap() []error {
	return m
}

type reader struct {
	b   desk.Bureau
	abs *abstaintype.Abstention
}

func withLock(mu *sync.Mutex, f func() error) error {
	mu.Lock()
	defer mu.Unlock()
	return f()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func die(err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}

func or[T any](o abstaintype.Outcome[T], f func(*abstaintype.Abstention)) (T, *abstaintype.Abstention) {
	v, abs := o.Get()
	if abs != nil {
		f(abs)
	}
	return v, abs
}
