// Package domain holds what the domains below it share: the function under analysis, and the places where a value that may be missing enters it.
//
// A domain lists its sources. For each it supposes that this one is missing, leaves every other input undecided, and runs the function from there.
package domain

import (
	"fmt"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A Unit is a function to analyse.
type Unit struct {
	control.Graph

	Self       *types.Func    // nil for a closure
	IsEffect   bool           // it is marked effect, so the writes that it sends must not be repeated
	Boundary   bool           // it is marked boundary, so only adverse marks and law 4 apply
	Recursive  bool           // it calls itself, perhaps through others
	Foreclosed []types.Object // what is adverse inside this function, with the package's functions that reach it
	Exempt     *summary.Model // the model of which it is a method

	// Summary receives what the runs find out for the function's callers.
	Summary summary.Summary

	// Unfinished is the call at which a run was abandoned, if any.
	Unfinished *ssa.Value
}

// Abandon ends the run, since it has reached a call of which too little is known.
func (u *Unit) Abandon(call *ssa.Value) { u.Unfinished, u.Budget = call, -1 }

// A Run follows one source.
type Run struct {
	Source *event.Source

	// Order is the place in the function at which the source shows. Runs go in this order, whatever their domain.
	Order int

	// Solve makes the run. It adds to the unit's summary only if the budget lasts.
	Solve func(event.Listener)
}

// A Key identifies a source within its domain, so that it is followed once.
type Key struct {
	root        *ssa.Value
	path        string
	state       int
	summaryOnly bool
}

// KeyOf returns the key of a source.
func KeyOf(s *event.Source) Key {
	key := Key{root: s.Root, state: s.State, summaryOnly: s.SummaryOnly}
	if len(s.Path) > 0 {
		key.path = fmt.Sprint(s.Path)
	}
	return key
}

// Locate fills in the parameter that a source lies in, or whose call it is.
func Locate(s *event.Source) {
	s.Param, s.Callback = -1, -1
	switch s.Root.Op {
	case ssa.Param, ssa.Outer:
		s.Param = s.Root.Index
	case ssa.Call:
		s.Callback = s.Root.CalledParam()
	}
}
