package track

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// pure passes to the results of a call whatever its arguments have.
func (r *Run[S]) pure(p *Path[S], v *ssa.Value) *value.Value {
	args := v.Written()
	if p.AnyHas(args, label.Holds) {
		return domain.EachResult(v, func(t types.Type) *value.Value {
			for _, arg := range args {
				if a := p.Value(arg); a.Has(label.Holds) && types.Identical(arg.Type, t) {
					return a
				}
			}
			if _, basic := t.Underlying().(*types.Basic); basic && r.Index.Kind(t) == index.Plain {
				return nil
			}
			return value.Abstaining(r.Index.Kind(t))
		})
	}
	a := r.useAll(p, v, args, summary.Consumed)
	if r.traits.ErrorEndsTaint && r.anyFails(p, args) == summary.True {
		return nil
	}
	if p.AnyHas(args, label.Text) {
		a = a.Plus(label.Text)
	}
	if a != nil && v.Callee().Result(0)&summary.Known != 0 && r.Kind(v) == index.Outcome {
		return a.Within(summary.Member).WithTruth(summary.False)
	}
	return r.spread(v, a)
}

// opaque applies a call whose summary says nothing of these arguments. One that is given the abstention is taken to record it.
func (r *Run[S]) opaque(p *Path[S], v *ssa.Value) *value.Value {
	c, args := v.Callee(), v.Written()
	if fn := v.Site.Func; fn != nil {
		if p.Value(fn).Is(label.Payload) {
			r.domain.Use(p, v, fn, summary.Consumed)
		}
		r.Escape(p, v, fn)
	}
	holds, pure := p.AnyHas(args, label.Holds), c.Has(summary.Pure) && !c.Has(summary.Boundary)
	switch {
	case c.Has(summary.Collects) && p.Value(args[0]).Has(label.Holds) && !r.Source.Recordless():
		return value.Abstaining(index.Error).Within(v.ResultPath(v.Site.Signature.Results().Len() - 1)...)
	case pure && !holds && p.AnyHas(args, label.Text):
		return r.examine(p, v, summary.Parse)
	case pure:
		if holds && r.Source.Recordless() {
			r.domain.Handled(p, v, Released)
		}
		return r.pure(p, v)
	case c.Has(summary.Quiet) && !holds:
		r.Show(p, v, args, summary.Log)
		return r.spread(v, p.Blend(args, label.Inherited|label.Text))
	case holds, p.AnyHas(args, label.Text), isLabelledMetric(&p.Env, v):
		r.domain.Handled(p, v, Released)
	}
	r.writeThrough(p, v, p.Blend(args, label.Holds|label.Text|label.Inherited))
	r.HandOver(p, v, outgoing(&p.Env, v))
	if !holds || v.Site.Dynamic || c.Has(summary.Boundary) || r.Source.Recordless() {
		return r.spread(v, p.Blend(args, label.Inherited&^label.Presence))
	}
	// A function from an error to an error is taken to wrap it.
	return domain.EachResult(v, func(t types.Type) *value.Value {
		kind := r.Index.Kind(t)
		if kind != index.Plain && slices.ContainsFunc(args, func(arg *ssa.Value) bool { return p.Value(arg).Has(label.Holds) && r.Kind(arg) == kind }) {
			return value.Abstaining(kind)
		}
		return nil
	})
}

// isLabelledMetric recognises a metric behind an interface: metrics.Count(abs.Class()).
func isLabelledMetric(env *solve.Env, call *ssa.Value) bool {
	return call.Site.Dynamic && call.Site.Signature.Results().Len() == 0 && env.AnyHas(call.Written(), label.Category)
}

// outgoing returns the arguments that leave the function's hands.
func outgoing(env *solve.Env, call *ssa.Value) []*ssa.Value {
	c, args := call.Callee(), call.Written()
	var matter label.Set
	switch {
	case call.Site.Dynamic:
		return args
	case call.Site.Method && isLocalAddress(args[0]) && (!c.Has(summary.Inferred) || c.Has(summary.Contained)):
		matter = label.Holds | label.Unguarded // "local.Add(n)" only fills a local
	case !c.Has(summary.Inferred|summary.Effect|summary.Adverse) && (c == nil || c.Stores == 0):
		matter = label.Holds | label.Unguarded | label.Partial | label.Presence | label.Count // a library's option may depend on the test
	default:
		return args
	}
	return solve.Without(args, func(arg *ssa.Value) bool { return !env.Value(arg).Has(matter) })
}

func isLocalAddress(v *ssa.Value) bool { return v.Op == ssa.Ref && v.Reach() == 0 }

// writeThrough gives a to the new versions of what a call writes through its pointers.
func (r *Run[S]) writeThrough(p *Path[S], call *ssa.Value, a *value.Value) {
	for _, use := range call.Uses {
		if use.Op != ssa.Mutated || a == nil {
			continue
		}
		switch kind := r.Kind(use); {
		case !a.Has(label.Holds):
			p.Bind(use, a)
		case r.Source.Recordless():
		case kind != index.Plain:
			p.Bind(use, value.Abstaining(kind))
		case index.Member(use.Type) != nil:
			p.Bind(use, value.New(label.Holds, summary.True))
		case !index.IsBasic(use.Type, ^types.BasicInfo(0)):
			p.Bind(use, value.Of(label.Holds))
		}
	}
}

// Mutated returns what a call leaves in a variable. One that abstained is replaced, as by rows.Scan(&n).
func (r *Run[S]) Mutated(p *Path[S], v *ssa.Value) *value.Value {
	old := p.Value(v.Args[0])
	if v.Index >= 0 && old.Has(label.Holds) && (r.Source.Recordless() || r.Kind(v) == index.Outcome) {
		old = nil
	}
	return value.Join(p.Value(v), old)
}
