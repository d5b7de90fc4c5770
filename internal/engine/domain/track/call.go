package track

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// call applies a call, and says whether the path goes on.
func (r *Run[S]) call(p *Path[S], v *ssa.Value) bool {
	callee := v.Callee()
	if callee.Has(summary.Pending) && r.Source.Summarised() && p.AnyHas(v.Args, label.Holds) {
		return false // what a recursive cycle does with it shows on the other paths first
	}
	if r.asksTimeout(p, v) {
		p.Bind(v, r.identify(p, v, p.Value(v.Args[0]), v.Site.Callee, nil))
		return true
	}
	if callee != nil && callee.Assertion != nil {
		return r.check(p, v, callee.Assertion)
	}
	if given, held := r.given(p, v); given != nil {
		r.applyGiven(p, v, given, held)
		return false
	}
	r.domain.Calls(p, v)
	var a *value.Value
	if p.AnyRelated(v.Args) {
		a = r.notify(p, v, r.applyRole(p, v))
	}
	if callee.Has(summary.Boundary) && (p.Region.IsOpen() || p.AnyHas(v.Args, label.Holds)) {
		a = domain.EachResult(v, func(types.Type) *value.Value { return value.Of(label.Exempt) })
	}
	p.Bind(v, r.domain.Returned(p, v, a))
	return true
}

// spread gives a to each result but the error beside them.
func (r *Run[S]) spread(call *ssa.Value, a *value.Value) *value.Value {
	if a == nil {
		return nil
	}
	return domain.EachResult(call, func(t types.Type) *value.Value {
		if r.Index.Kind(t) == index.Error && call.Site.Signature.Results().Len() > 1 {
			return nil
		}
		return a
	})
}

// applyRole applies the role of the callee to the arguments.
func (r *Run[S]) applyRole(p *Path[S], v *ssa.Value) *value.Value {
	if a, ok := r.method(p, v); ok {
		return a
	}
	if a := predicted(&p.Env, v); a.Truth() != summary.Unsure {
		return a
	}
	switch role := v.Callee().RoleOrNone(); role {
	case summary.Get:
		return get(p.Value(v.Args[0]))
	case summary.MakeKnown:
		return r.known(p, v)
	case summary.Carry, summary.Combine, summary.Originate:
		return r.wrap(p, v, v.Args)
	case summary.Extract:
		return r.extract(p, v)
	case summary.Label, summary.Inspect:
		return r.detail(p, v, role)
	case summary.NewError, summary.Errorf:
		return r.newError(p, v)
	case summary.Match:
		return r.identifyByCall(p, v)
	case summary.Render, summary.View:
		a := r.spread(v, r.render(p, v, v.Args))
		if a.Has(label.Text) && v.Site.Signature.Results().Len() == 2 {
			return a.With(1, value.New(0, summary.False)) // an abstention always encodes
		}
		return a
	case summary.Parse, summary.Decode, summary.Reflect, summary.Equal:
		return r.examine(p, v, role)
	case summary.Order:
		return r.spread(v, r.order(p, v))
	case summary.Compute, summary.Filter:
		return r.pure(p, v)
	case summary.Emit:
		r.emit(p, v)
	case summary.Print, summary.Log:
		return r.log(p, v, role)
	case summary.Free, summary.Expire:
		r.usePayloads(p, v, v.Written())
	case summary.Collect:
		if p.Value(v.Args[0]).Has(label.Holds) {
			results := v.Site.Signature.Results()
			return r.Beside(value.Abstaining(index.Error), v, results, results.Len()-1)
		}
	default:
		if c := v.Callee(); c != nil && slices.ContainsFunc(c.Callbacks, func(use summary.Callback) bool { return use.Kept }) {
			return r.callbacks(p, v)
		}
		return value.Join(r.callbacks(p, v), r.opaque(p, v))
	}
	return nil
}

// usePayloads uses those arguments that are payloads, for a callee that may be given anything else.
func (r *Run[S]) usePayloads(p *Path[S], call *ssa.Value, args []*ssa.Value) {
	for _, arg := range args {
		if p.Value(arg).Has(label.Payload | label.Handed) {
			r.domain.Use(p, call, arg, summary.Consumed)
		}
	}
}
