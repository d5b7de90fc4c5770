package track

import (
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// check applies an assertion of a test library, and says whether the path goes on.
//
//	require.NoError(t, err)     // ends the path, and so guards what follows
//	if assert.NoError(t, err) { // a presence test
func (r *Run[S]) check(p *Path[S], call *ssa.Value, assertion *summary.Assertion) bool {
	args := call.Written()
	if assertion.Wants == summary.Unsure {
		for _, arg := range args {
			if !p.Value(arg).Has(label.Holds) {
				r.domain.Use(p, call, arg, summary.Compared)
			}
		}
	}
	r.Show(p, call, args, summary.Log)
	checked := args[min(assertion.Param, len(args)-1)]
	a := p.Value(checked)
	isTest := a.Is(label.Presence) || a.Has(label.Holds) && r.Kind(checked).Signals()
	if !isTest || assertion.Wants == summary.Unsure {
		return true
	}
	r.domain.Handled(p, call, Released)
	holds := p.Truth(checked) * assertion.Wants
	if holds == summary.False && assertion.Halts {
		r.domain.CallEnds(p, call, summary.Case{Halts: true, Carried: true})
		return false
	}
	p.Bind(call, value.New(label.Presence, holds))
	return true
}
