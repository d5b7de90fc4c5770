// Package disguises holds faults that do not look like the textbook form of their rule.
package disguises

import (
	"fmt"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

type Base struct {
	fails int
	trust map[string]float64
}

func (b *Base) bump() {
	b.fails++
}

type Svc struct {
	*Base
	b     desk.Bureau
	g     desk.Registry
	score int
	cache map[string]int
	ok    bool
	m     sync.Map
	hist  []int
}

func (s *Svc) locked(f func()) {
	f()
}

func (s *Svc) observe(err error) {
	if err != nil {
		s.fails++
	}
}

func (s *Svc) observePtr(err *error) {
	if *err != nil {
		s.fails++
	}
}

func (s *Svc) mark(ok bool) {
	if !ok {
		s.fails++
	}
}

type Br[T any] struct{ n atomic.Int32 }

func (b *Br[T]) after(err error) {
	if err != nil {
		b.n.Add(1)
	}
}

func (b *Br[T]) Exec(f func() (T, error)) (T, error) {
	v, err := f()
	b.after(err)
	return v, err
}

func (s *Svc) one() (int, error) {
	return desk.LoadScore(s.b, "x")
}

type Flat struct{ Err error }

func (f Flat) Error() string {
	return f.Err.Error()
}

func hide(err error) error {
	return fmt.Errorf("internal: %s", err)
}

func ignore(*abstaintype.Abstention) {}

type Holder struct{ gap *abstaintype.Abstention }

func (s *Svc) set(v int) {
	s.score = v
}

type Stats struct{ sum, n int }

func (t *Stats) Add(v int) {
	t.sum += v
	t.n++
}

func (s *Svc) seq(ids []string) iter.Seq2[int, *abstaintype.Abstention] {
	return func(yield func(int, *abstaintype.Abstention) bool) {
		for _, id := range ids {
			if !yield(s.b.Score(id).Get()) {
				return
			}
		}
	}
}

func (s *Svc) seqErr(ids []string) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for _, id := range ids {
			if !yield(desk.LoadScore(s.b, id)) {
				return
			}
		}
	}
}

func inTx(f func() error) error {
	if err := f(); err != nil {
		return fmt.Errorf("tx: %w", err)
	}
	return nil
}
