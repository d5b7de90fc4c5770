// Package lib holds the kinds of helper that a team keeps in a package of its own.
package lib

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Result[T any] struct {
	Value  T
	Gap    *abstaintype.Abstention
	Source string
}

func (r Result[T]) OK() bool {
	return r.Gap == nil
}

func (r Result[T]) Err() error {
	return r.Gap.Err()
}

func From[T any](o abstaintype.Outcome[T]) Result[T] {
	v, abs := o.Get()
	if abs != nil {
		return Result[T]{Gap: abs, Source: "x"}
	}
	return Result[T]{Value: v, Source: "x"}
}

type Gaps struct {
	mu  sync.Mutex
	all []*abstaintype.Abstention
}

func (g *Gaps) Add(a *abstaintype.Abstention) {
	if a == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.all = append(g.all, a)
}

func (g *Gaps) Empty() bool {
	return len(g.all) == 0
}

func (g *Gaps) Join() *abstaintype.Abstention {
	return abstaintype.Join(g.all...)
}

func (g *Gaps) Err() error {
	return g.Join().Err()
}

func Wrapf(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}

func Errorf(format string, args ...any) error {
	return fmt.Errorf(format, args...)
}

func IsGap(err error) bool {
	return abstaintype.FromError(err) != nil
}

func IsPending(err error) bool {
	return abstaintype.FromError(err).Has(abstaintype.Pending)
}

func Hold[T any](a *abstaintype.Abstention, stage string) abstaintype.Outcome[T] {
	return abstaintype.Abstain[T](a.Through(stage))
}

func Fail[T any](err error) (T, error) {
	var zero T
	return zero, err
}

func Lift[T any](v T, err error) abstaintype.Outcome[T] {
	if err != nil {
		return abstaintype.Abstain[T](abstaintype.Wrap(err, abstaintype.NotDeterminable, "s", "i"))
	}
	return abstaintype.Known(v)
}

func MapErr[T, U any](xs []T, f func(T) (U, error)) ([]U, error) {
	out := make([]U, 0, len(xs))
	for _, x := range xs {
		u, err := f(x)
		if err != nil {
			return nil, err
		}
		out = append(out, u)
	}
	return out, nil
}

func FirstErr(errs ...error) error {
	for _, e := range errs {
		if e != nil {
			return e
		}
	}
	return nil
}

func Any(all ...*abstaintype.Abstention) bool {
	return abstaintype.Join(all...) != nil
}

func Ptr[T any](v T) *T {
	return &v
}

func Warnf(format string, args ...any) {
	log.Printf("warn: "+format, args...)
}

func Fatalf(format string, args ...any) {
	log.Printf(format, args...)
	os.Exit(1)
}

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

type Cache[K comparable, V any] struct{ m map[K]V }

func (c *Cache[K, V]) Put(k K, v V) {
	if c.m == nil {
		c.m = map[K]V{}
	}
	c.m[k] = v
}

type Queue[T any] struct {
	items []T
	n     int
}

func (q *Queue[T]) Push(v T) {
	q.items = append(q.items, v)
}

func (q *Queue[T]) Pop() (v T, ok bool) {
	if len(q.items) == 0 {
		return v, false
	}
	v, q.items = q.items[0], q.items[1:]
	return v, true
}

type APIError struct {
	Code  int
	Msg   string
	cause error
}

func (e *APIError) Error() string {
	return e.Msg
}

func (e *APIError) Unwrap() error {
	return e.cause
}

func NewAPIError(code int) *APIError {
	return &APIError{Code: code}
}

func (e *APIError) WithCause(err error) *APIError {
	e.cause = err
	return e
}

type Event struct{ fields []any }

func Log() *Event {
	return &Event{}
}

func (e *Event) With(k string, v any) *Event {
	e.fields = append(e.fields, k, v)
	return e
}

func (e *Event) Msg(m string) {
	slog.Info(m, e.fields...)
}

func InTx(ctx context.Context, db *sql.DB, f func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := f(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}

func Timed[T any](name string, f func() (T, error)) (T, error) {
	t := time.Now()
	v, err := f()
	slog.Info(name, "took", time.Since(t), "err", err)
	return v, err
}
