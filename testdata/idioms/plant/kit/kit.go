package kit

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Sensors interface {
	Temp(id string) abstaintype.Outcome[int]
	Load(id string) abstaintype.Outcome[int]
	Open(id string) abstaintype.Outcome[bool]
	Zone(id string) abstaintype.Outcome[string]
	Series(id string) abstaintype.Outcome[[]int]
	Spec(id string) abstaintype.Outcome[*Device]
	//abstain:carries
	Probe(id string) (int, error)
}
type Feed interface {
	Read(ctx context.Context, id string) (int, error)
}
type Order struct {
	ID  string
	Try int
}
type Carrier interface {
	//abstain:effect
	Ship(ctx context.Context, o Order) error
	//abstain:effect
	Book(o Order) abstaintype.Outcome[int]
	//abstain:reconciles
	Shipped(o Order) abstaintype.Outcome[bool]
}

//abstain:unsent
var ErrUnsent = errors.New("unsent")
var ErrOther = errors.New("other")

//abstain:unsent
type DialError struct{}

func (*DialError) Error() string { return "dial" }

type Device struct {
	Faults, Last int
	Up           bool
	Name         string
	Wear         float64
	Hits         atomic.Int64
	Mu           sync.Mutex
	By           map[string]int
	Gaps         []*abstaintype.Abstention
	Gap          *abstaintype.Abstention
	Hist         []int
	Verdict      Verdict
	Level        Level
	Memo         sync.Map
	//abstain:adverse
	Locked bool
}

func (d *Device) Bump()                          { d.Faults++ }
func (d *Device) Set(n int)                      { d.Last = n }
func (d *Device) Add(n int)                      { d.Last += n }
func (d *Device) Park(a *abstaintype.Abstention) { d.Gaps = append(d.Gaps, a) }

type Verdict int

const (
	Hold Verdict = iota
	Pass
	//abstain:adverse
	Scrap
)

//abstain:adverse
var ErrDenied = errors.New("denied")

//abstain:adverse
func Recall(id string) { slog.Info("recall", "id", id) }
func Worst() Verdict   { return Scrap }

type Level int

const (
	//abstain:sentinel
	Unread Level = iota
	Low
	High
)

var Levels = map[string]Level{}

func (d *Device) LevelOf(id string) Level { return Levels[id] }

//abstain:type known=OK
type Reading struct {
	N   int
	Hot bool
	OK  bool
}

//abstain:type unknown=Empty
type Opt[T any] struct {
	V   T
	set bool
}

func (o Opt[T]) Empty() bool                           { return !o.set }
func (o Opt[T]) Val() T                                { return o.V }
func Find[T any](m map[string]Opt[T], k string) Opt[T] { return m[k] }
func Temp(s Sensors, id string) (int, error)           { v, abs := s.Temp(id).Get(); return v, abs.Err() }
func Check(s Sensors, id string) error                 { _, err := Temp(s, id); return err }
func Missing[T any](o abstaintype.Outcome[T]) bool     { _, abs := o.Get(); return abs != nil }
func Retry[T any](op func() (T, error)) (v T, err error) {
	for range 3 {
		if v, err = op(); err == nil {
			break
		}
	}
	return
}
func Again(n int, op func() error) error {
	err := op()
	if err != nil && n > 0 {
		return Again(n-1, op)
	}
	return err
}
func Tries(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}
func Each[T any](xs []T, f func(T)) {
	for _, x := range xs {
		f(x)
	}
}
func Stream(s Sensors, ids []string) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for _, id := range ids {
			if !yield(Temp(s, id)) {
				return
			}
		}
	}
}

type Breaker struct{ n int }

func (b *Breaker) Do(op func() error) error {
	err := op()
	if err != nil {
		b.n++
	}
	return err
}
func (b *Breaker) Observe(err error) {
	if err != nil {
		b.n++
	}
}
func Guarded[T any](b *Breaker, op func() (T, error)) (v T, err error) {
	err = b.Do(func() error { var e error; v, e = op(); return e })
	return
}

type Row struct {
	ID  string
	N   int
	Gap *abstaintype.Abstention
}

func RowOf(s Sensors, id string) *Row {
	r := &Row{ID: id}
	v, abs := s.Temp(id).Get()
	if abs != nil {
		r.Gap = abs
		return r
	}
	r.N = v
	return r
}

type Opaque struct{ Cause error }

func (e *Opaque) Error() string { return "opaque" }

type Clear struct{ Cause error }

func (e *Clear) Error() string { return "clear" }
func (e *Clear) Unwrap() error { return e.Cause }
func Flatten(err error) error  { return fmt.Errorf("flat: %v", err) }
func Ident[T any](v T) T       { return v }
func Ptr[T any](v T) *T        { return &v }

//abstain:boundary the shell needs a status
func Exit(a *abstaintype.Abstention) int {
	if a != nil {
		return 1
	}
	return 0
}
