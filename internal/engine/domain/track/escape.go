package track

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// Show applies printing or logging, where the bar ends. The role tells the program's output from its diagnostics.
func (r *Run[S]) Show(p *Path[S], v *ssa.Value, args []*ssa.Value, role summary.Role) {
	shown := p.AnyHas(args, label.Holds|label.Text)
	for _, arg := range args {
		switch a := p.Value(arg); {
		case a.Has(label.Holds):
		case a.Has(label.Payload | label.Handed), a.Has(label.StandIn) && !shown:
			r.domain.Use(p, v, arg, summary.Consumed)
		case a.Has(label.Partial) && !shown:
			// A log may give a partial total, if the abstention is kept as well.
			if role == summary.Print || !p.Holding(label.Holds) && !r.domain.IsKept(p) {
				r.Raise(p, event.Diverge{Instr: v, Operand: arg, How: event.Omits})
			}
		}
	}
	if shown {
		r.domain.Handled(p, v, Released)
	}
}

// Escape applies a value's leaving the function, whether or not the abstention goes with it.
func (r *Run[S]) Escape(p *Path[S], v, operand *ssa.Value) {
	a := p.Value(operand)
	if a == nil {
		return
	}
	r.Raise(p, event.Escape{Instr: v, Operand: operand, Value: a})
	if a.Find(label.Spent).Is(label.Payload) && !a.Has(label.Holds) {
		r.domain.Use(p, v, operand, summary.Consumed)
	}
}

// HandOver applies values that leave the function together. Beside the abstention, the others may be anything.
func (r *Run[S]) HandOver(p *Path[S], v *ssa.Value, values []*ssa.Value) {
	beside := p.AnyHas(values, label.Holds|label.Earlier) || r.SaysNoValue(p, values...)
	for _, operand := range values {
		r.Escape(p, v, operand)
		if !beside && !index.IsChannel(operand.Type) {
			r.leavesAlone(p, v, operand)
		}
	}
}

// SaysNoValue says whether one of the values carries a source that has no record, by saying "no value" in a way of its own.
func (r *Run[S]) SaysNoValue(p *Path[S], values ...*ssa.Value) bool {
	return r.Source.Recordless() && p.Region.IsOpen() && slices.ContainsFunc(values, r.Index.CarriesNoValue)
}

func (r *Run[S]) leavesAlone(p *Path[S], v, operand *ssa.Value) {
	a, isCall := p.Value(operand), v.Op == ssa.Call
	isMetric := v.Callee() != nil && v.Callee().Counts != 0
	switch {
	case a.Has(label.Exempt):
	case a.Has(label.Unguarded):
		r.domain.Use(p, v, operand, summary.Consumed)
	case a.Has(label.Partial), a.Has(label.Tally) && r.Kind(operand) == index.Plain && !isMetric:
		r.Raise(p, event.Diverge{Instr: v, Operand: operand, How: event.Omits})
	case a.Has(label.Count):
		r.Raise(p, event.Diverge{Instr: v, Operand: operand, How: event.Counts})
	case !a.Has(label.Dependent):
	case a.Has(label.Text), isCall && a.Has(label.Category): // it tells of the abstention
	case isWaitedFor(v, operand), index.IsContext(operand.Type): // it only says how long to wait
	case r.Kind(operand).Signals():
		if !isCall {
			r.Raise(p, event.Diverge{Instr: v, Operand: a.Find(label.Dependent).Origin(), How: event.Replaces})
		}
	case !isCall || !slices.ContainsFunc(v.Args, r.Index.IsResponse):
		r.Invented(p, v, operand, a)
	}
}

// isWaitedFor says whether a duration is given to a call that does not store it, such as time.Sleep.
func isWaitedFor(instr, operand *ssa.Value) bool {
	return library.Pause.Is(operand.Type) && instr.Op == ssa.Call && !index.Stores(instr, slices.Index(instr.Args, operand))
}

// Invented raises the use of a control-dependent value, whose abstract value a may be nil.
// It is placed where the abstaining path made the value up, or else where it is used.
func (r *Run[S]) Invented(p *Path[S], v, operand *ssa.Value, a *value.Value) {
	a = a.Find(label.Dependent)
	e := event.Diverge{Instr: v, Operand: operand, How: event.Invents}
	if a.Origin() != nil {
		e.Operand, e.At = a.Origin(), event.WhereMade(p.Test, a.Origin())
	}
	switch {
	case a.Is(label.Laundered):
		e.How = event.Launders
	case a.Is(label.Count):
		e.How = event.Counts
	}
	r.Raise(p, e)
}
