// Package nullable holds cases in which sentinel and declared types are reached through getters, fields, elements and pointers.
package nullable

import (
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

type Risk int

const (
	//abstain:sentinel
	Unrated Risk = iota
	Low
	High
)

func (r Risk) Rated() bool {
	return r != Unrated
}

func (r Risk) String() string {
	return [...]string{"unrated", "low", "high"}[r]
}

//abstain:type known=Valid
type Opt[T any] struct {
	V     T
	Valid bool
}

func Some[T any](v T) Opt[T] {
	return Opt[T]{v, true}
}

func None[T any]() Opt[T] {
	return Opt[T]{}
}

//abstain:type unknown=IsMissing
type Bal struct {
	cents int
	miss  bool
}

func (b *Bal) IsMissing() bool {
	return b == nil || b.miss
}

func (b *Bal) Cents() int {
	return b.cents
}

func (b *Bal) Set(c int) {
	b.cents, b.miss = c, false
}

type M struct {
	ID     string
	Risk   Risk
	Lim    Opt[int]
	Bal    *Bal
	Parent *M
}

func (m *M) GetRisk() Risk {
	return m.Risk
}

func (m *M) GetLim() Opt[int] {
	return m.Lim
}

func (m *M) rated() bool {
	return m.Risk != Unrated
}

func (m *M) validate() error {
	if m.Risk == Unrated {
		return desk.ErrNotFound
	}
	if !m.Lim.Valid {
		return desk.ErrNotFound
	}
	return nil
}

type Emb struct {
	Opt[int]
	Name string
}

type Dash struct{ n int }

//abstain:boundary the dashboard
func (d *Dash) Show(o abstaintype.Outcome[int]) int {
	v, abs := o.Get()
	if abs != nil {
		d.n++
		return -1
	}
	return v
}

//abstain:boundary the exit code
func code(err error) int {
	if err == nil {
		return 0
	}
	if abstaintype.FromError(err) != nil {
		return 75
	}
	return 1
}

//abstain:boundary the template
func show[T any](o abstaintype.Outcome[T]) string {
	v, abs := o.Get()
	if abs != nil {
		return "n/a"
	}
	return fmt.Sprint(v)
}
