package stateful

import (
	"fmt"
	"iter"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// The deferred closure flattens the named error.
// bar:bad discard
func (s *Svc) DeferFlatten(id string) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("score %s: %v", id, err)
		}
	}()
	return desk.RefreshScore(s.b, s.g, id)
}

// The deferred closure counts the carrying error as a failure.
// bar:bad penalty
func (s *Svc) DeferCount(id string) (err error) {
	defer func() {
		if err != nil {
			s.fails++
		}
	}()
	return desk.RefreshScore(s.b, s.g, id)
}

// The cache gets a zero on the abstaining path.
// bar:bad substitute
func (s *Svc) NegativeCache(id string) error {
	v, abs := s.b.Score(id).Get()
	if abs != nil {
		s.cache[id] = 0
		return abs.Err()
	}
	s.cache[id] = v
	return nil
}

// The custom error carries, and it is ignored.
// bar:bad substitute,discard
func CustomGapIgnored(b desk.Bureau, id string) int {
	v, _ := CustomGap(b, id)
	return v
}

// The wrapper carries, and the payload is compared unguarded.
// bar:bad compare
func CustomOpIgnored(b desk.Bureau, id string) bool {
	v, _ := CustomOp(b, id)
	return v > 5
}

// One of two goroutines' errors is not tested first.
// bar:bad arithmetic
func TwoGoroutinesBad(b desk.Bureau) (int, error) {
	var x, y int
	var e1, e2 error
	var wg sync.WaitGroup
	wg.Go(func() { x, e1 = desk.LoadScore(b, "a") })
	wg.Go(func() { y, e2 = desk.LoadScore(b, "b") })
	wg.Wait()
	if e1 != nil {
		return 0, e1
	}
	return x + y, e2
}

// OnceValue returns an outcome whose payload is unguarded.
// bar:bad compare
func OnceValBad(b desk.Bureau) bool {
	f := sync.OnceValue(func() abstaintype.Outcome[int] { return b.Score("a") })
	v, _ := f().Get()
	return v > 3
}

// Generic pointer or nil.
// bar:bad substitute
func Ptr[T any](o abstaintype.Outcome[T]) *T {
	v, abs := o.Get()
	if abs != nil {
		return nil
	}
	return &v
}

// Generic comma-ok.
// bar:bad coerce,substitute
func Ok[T any](o abstaintype.Outcome[T]) (T, bool) {
	v, abs := o.Get()
	return v, abs == nil
}

// The iterator's error carries but is ignored.
// bar:bad arithmetic
func SeqSum(b desk.Bureau, ids []string) int {
	t := 0
	for v, _ := range Seq(b, ids) {
		t += v
	}
	return t
}

// The iterator filters abstentions out.
// bar:bad accumulate,discard
func SeqKnown(seq iter.Seq[abstaintype.Outcome[int]]) iter.Seq[int] {
	return func(yield func(int) bool) {
		for o := range seq {
			if v, abs := o.Get(); abs == nil && !yield(v) {
				return
			}
		}
	}
}
