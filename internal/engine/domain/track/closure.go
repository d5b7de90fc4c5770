package track

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// capture applies the making of a closure or a method value, which is like a struct around what it captures.
func (r *Run[S]) capture(p *Path[S], v *ssa.Value) {
	if len(v.Uses) == 0 {
		return // a method value that is only called
	}
	c, isLiteral := v.Site.Summary, v.Object == nil
	if !p.AnyHas(v.Args, label.Holds) {
		var a *value.Value
		for i, arg := range v.Args {
			as := summary.Consumed
			if c != nil && isLiteral && i < len(c.Captured) && p.Value(arg).Is(label.Payload) {
				as = c.Captured[i]
			}
			a = value.Join(a, r.domain.Use(p, v, arg, as))
		}
		if isLiteral {
			a = a.Flat(label.Partial | label.Count | label.Harmful)
		}
		p.Bind(v, a)
		return
	}
	r.domain.Handled(p, v, Released)
	if r.Source.Recorded() {
		p.Bind(v, value.Of(label.Holds))
	}
	if c != nil && isLiteral {
		r.applyCaptured(p, v, c.Given)
	}
}

// applyCaptured applies what a closure's summary says of the variables that it captures.
func (r *Run[S]) applyCaptured(p *Path[S], closure *ssa.Value, given []summary.Given) {
	for _, g := range given {
		captured := closure.Captured(g.Param)
		if captured == nil || r.heldAt(p.Value(captured), &g, captured) == nil {
			continue
		}
		for _, use := range g.Uses {
			if arg := closure.Captured(use.Param); arg != nil {
				r.domain.CalleeUses(p, closure, arg, use)
			}
		}
		for _, ending := range g.Cases {
			if ending.Fault != "" {
				r.Raise(p, event.Act{Instr: closure, Does: event.Breaks, Rule: ending.Fault, Operand: captured})
			}
		}
	}
}

// callbacks applies what the callee does with the results of the callbacks that ran ahead of it.
func (r *Run[S]) callbacks(p *Path[S], call *ssa.Value) *value.Value {
	var result *value.Value
	for i, arg := range call.Site.Callbacks {
		returned := call.Args[call.Site.Written+i]
		a := p.Value(returned)
		param, _ := call.Site.Param(arg)
		use := call.Callee().Callback(param)
		if !a.Has(label.Holds) {
			if use != nil && use.Polls && r.keepsPolling(p, returned) {
				result = value.New(0, summary.True) // the poll ends only when its time is up
			} else if use == nil || use.Passes {
				result = value.Join(result, r.passed(call, returned, a))
			}
			continue
		}
		if use != nil && r.appliesPolicy(p, call, use) {
			continue
		}
		switch {
		case use == nil && call.Site.Dynamic:
			// Nothing shows that tx.Run(op) keeps op's error whole, but it will fail.
			r.domain.Handled(p, call, Released)
			result = domain.EachResult(call, func(t types.Type) *value.Value {
				if r.Index.Kind(t) == index.Error {
					return value.New(0, summary.True)
				}
				return nil
			})
		case use != nil && use.Passes && call.Callee().Has(summary.Inferred) && r.returnsInside(call, returned):
			r.domain.Handled(p, call, Released)
		case use == nil, use.Passes:
			result = r.passed(call, returned, a)
		case use.Kept:
			r.writeThrough(p, call, a.Flat(label.Holds))
			if call.Args[0].Reach() != 0 {
				r.domain.Handled(p, call, Released)
			}
		case !use.Drops:
			r.domain.Handled(p, call, Released)
		}
	}
	return result
}

// appliesPolicy raises what a breaker or a fallback does with a callback's error, and says whether that is the end of the error.
func (r *Run[S]) appliesPolicy(p *Path[S], call *ssa.Value, use *summary.Callback) bool {
	if !use.Charges && call.Callee().Options == nil {
		return false
	}
	options := r.Index.OptionsOfCall(call)
	if use.Charges && !options.Always(summary.Excluded) {
		r.Raise(p, event.Act{Instr: call, Does: event.Charges})
	}
	if options.May&summary.FallsBack == 0 {
		return false
	}
	r.Raise(p, event.Act{Instr: call, Does: event.FallsBack})
	return true
}

// keepsPolling says whether the condition of a poll has given "false, nil".
func (r *Run[S]) keepsPolling(p *Path[S], returned *ssa.Value) bool {
	done, _ := returned.Part(0)
	return done != nil && p.Truth(done) == summary.False
}

// returnsInside says whether a call has no result of its own for its callback's error, and so returns that
// in a field or a channel, as Async(f) <-chan Result[T] does. The wiring follows it from there.
func (r *Run[S]) returnsInside(call, returned *ssa.Value) bool {
	for result := range call.Site.Signature.Results().Variables() {
		if r.Index.Kind(result.Type()) != index.Plain {
			return false
		}
	}
	return !types.Identical(call.Type, returned.Type)
}

// passed returns the value of a call that gives back what its callback returned.
func (r *Run[S]) passed(call, returned *ssa.Value, a *value.Value) *value.Value {
	if types.Identical(call.Type, returned.Type) {
		return a
	}
	results := call.Site.Signature.Results()
	last := results.Len() - 1
	if last < 0 || !a.Has(label.Holds) {
		return nil
	}
	// A result after the error says how the call went, as the "shared" of singleflight does.
	if last > 0 && r.Index.Kind(results.At(last-1).Type()) == index.Error {
		if !a.At(last - 1).Has(label.Holds) {
			return a
		}
		return r.Beside(a.Find(label.Holds), call, results, last-1).With(last, nil)
	}
	held := a.Find(label.Holds)
	if kind := r.Index.Kind(results.At(last).Type()); kind != index.Error {
		held = value.Abstaining(kind)
	} else {
		held = held.WithTruth(summary.True)
	}
	return r.Beside(held, call, results, last)
}
