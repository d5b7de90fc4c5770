package calls

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"idioms/plant/kit"
	"iter"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func pmap[A, B any](xs []A, f func(A) B) []B {
	r := make([]B, len(xs))
	for i, x := range xs {
		r[i] = f(x)
	}
	return r
}

type line struct {
	ID string
	T  abstaintype.Outcome[int]
}

func toLine(s kit.Sensors, id string) line { return line{id, s.Temp(id)} }

func pool[A, B any](xs []A, f func(A) B) []B {
	r := make([]B, len(xs))
	var wg sync.WaitGroup
	for i, x := range xs {
		wg.Go(func() { r[i] = f(x) })
	}
	wg.Wait()
	return r
}

type group struct {
	wg  sync.WaitGroup
	mu  sync.Mutex
	err error
}

func (g *group) Go(f func() error) {
	g.wg.Go(func() {
		if err := f(); err != nil {
			g.mu.Lock()
			g.err = errors.Join(g.err, err)
			g.mu.Unlock()
		}
	})
}

func (g *group) Wait() error { g.wg.Wait(); return g.err }

func withTx(f func() error) error {
	if err := f(); err != nil {
		return fmt.Errorf("tx: %w", err)
	}
	return nil
}

func fill(s kit.Sensors, p *int) *abstaintype.Abstention {
	v, abs := s.Temp("x").Get()
	if abs != nil {
		return abs
	}
	*p = v
	return nil
}

func orDefault(v int, err error) int {
	if err != nil {
		return 20
	}
	return v
}

func first[T any](v T, _ error) T { return v }

func okay(err error) bool { return err == nil }

func count(d *kit.Device, err error) {
	if err != nil {
		d.Faults++
	}
}

func closeWith(p *error) { *p = nil }

func track(d *kit.Device, p *error) {
	if *p != nil {
		d.Faults++
	}
}

func annotate(p *error) {
	if *p != nil {
		*p = fmt.Errorf("op: %v", *p)
	}
}

func respond(w http.ResponseWriter, err error) { log.Print(err); http.Error(w, "not found", 404) }

func ternary[T any](c bool, a, b T) T {
	if c {
		return a
	}
	return b
}

func retryAll(f func() error) error { return withTx(func() error { return kit.Again(2, f) }) }

type retrier struct{ n int }

func (r retrier) Do(ctx context.Context, f func(context.Context) error) (err error) {
	for i := 0; i < r.n; i++ {
		if err = f(ctx); err == nil {
			return
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(1):
		}
	}
	return
}

type job struct {
	c kit.Carrier
	o kit.Order
}

func (j job) send() error { return j.c.Ship(context.TODO(), j.o) }

func sender(c kit.Carrier, o kit.Order) func() error {
	return func() error { return c.Ship(context.TODO(), o) }
}

func checker(s kit.Sensors) func() error { return func() error { return kit.Check(s, "x") } }

func isTimeout(err error) bool { var ne net.Error; return errors.As(err, &ne) && ne.Timeout() }

func notFound(err error) bool { return errors.Is(err, sql.ErrNoRows) }

func lift(v int, err error) abstaintype.Outcome[int] {
	return abstaintype.Of(v, abstaintype.Wrap(err, abstaintype.Pending, "a", "b"))
}

type riskScore float64

type cents int64

func mapAppend[A, B any](xs []A, f func(A) B) (r []B) {
	for _, x := range xs {
		r = append(r, f(x))
	}
	return
}

func mapPlain(xs []string, f func(string) abstaintype.Outcome[int]) []abstaintype.Outcome[int] {
	r := make([]abstaintype.Outcome[int], len(xs))
	for i, x := range xs {
		r[i] = f(x)
	}
	return r
}

func byKey[A comparable, B any](xs []A, f func(A) B) map[A]B {
	r := map[A]B{}
	for _, x := range xs {
		r[x] = f(x)
	}
	return r
}

func async[T any](f func() T) <-chan T { ch := make(chan T, 1); go func() { ch <- f() }(); return ch }

func timed[T any](f func() T) T { t := time.Now(); r := f(); log.Print(time.Since(t)); return r }

func memo[T any](m map[string]T, k string, f func() T) T {
	if v, ok := m[k]; ok {
		return v
	}
	m[k] = f()
	return m[k]
}

func mapSeq[A, B any](q iter.Seq[A], f func(A) B) iter.Seq[B] {
	return func(y func(B) bool) {
		for a := range q {
			if !y(f(a)) {
				return
			}
		}
	}
}

func fold[A, B any](xs []A, z B, f func(B, A) B) B {
	for _, x := range xs {
		z = f(z, x)
	}
	return z
}

func mapErr[A, B any](xs []A, f func(A) (B, error)) ([]B, error) {
	r := make([]B, len(xs))
	for i, x := range xs {
		v, err := f(x)
		if err != nil {
			return nil, err
		}
		r[i] = v
	}
	return r, nil
}

func mapOK[A, B any](xs []A, f func(A) (B, error)) (r []B) {
	for _, x := range xs {
		if v, err := f(x); err == nil {
			r = append(r, v)
		}
	}
	return
}
