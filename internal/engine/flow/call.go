package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// call applies a call, and says whether s goes on.
func (r *run) call(s *state, v *ssa.Value) bool {
	c := v.Callee()
	if v != r.source.Root {
		if r.source.world == unknownEffect && r.sameEffect(v) && !r.dispatch(s, v) {
			return false
		}
		if s.is(tested) && r.source.world != unknownEffect && r.polls(v) || r.asksAfterPause(v) {
			s.lapse()
		}
	}
	if !index.IsPure(v) && !c.Plays(summary.Log) && !c.Has(summary.Quiet) {
		r.raiseLooseCompare(s)
	}
	if c.Has(summary.Discerns) || c.Plays(summary.Extract) {
		r.wake(s, v)
	}
	if c.Has(summary.Pending) && r.source.summarised() && r.anyHas(s, v.Args, holds) {
		return false // what the cycle does with it shows on the other paths first
	}
	if given, arg := r.given(s, v); given != nil {
		r.applyGiven(*s, v, given, arg)
		return false
	}
	r.consequences(s, v)
	var f *fact
	if len(s.facts) > 0 {
		f = r.applyRole(s, v)
	}
	if c.Has(summary.Boundary) && (s.region != nil || r.anyHas(s, v.Args, holds)) {
		f = r.eachResult(v, func(types.Type) *fact { return tagged(exempt, summary.Unsure) })
	}
	r.returned(s, v, f)
	return true
}

// returned binds the result of a call that has come back.
func (r *run) returned(s *state, v *ssa.Value, f *fact) {
	if r.source.world == unknownEffect {
		f = r.fresh(s, v, f)
	}
	if v.Callee().Has(summary.Reconciles) && r.awaitsReconciler(s) {
		f = r.reconcile(s, v)
	}
	s.bind(v, f)
}

func (r *run) wake(s *state, v *ssa.Value) {
	for _, arg := range v.Written() {
		if r.fact(s, arg).has(holds) && r.source.world == recorded {
			if r.source.dormant {
				s.flags |= awake
				r.discerns = true
			} else if !r.source.probe {
				r.followed.Add(arg.ID)
			}
		}
	}
}

// eachResult builds the fact of a call from one for each of its results.
func (r *run) eachResult(v *ssa.Value, of func(types.Type) *fact) *fact {
	results := v.Site.Signature.Results()
	if results.Len() == 1 {
		return of(results.At(0).Type())
	}
	var f *fact
	for i := range results.Len() {
		f = f.with(i, of(results.At(i).Type()))
	}
	return f
}

// spread gives f to each result that is not an error.
func (r *run) spread(v *ssa.Value, f *fact) *fact {
	if f == nil {
		return nil
	}
	return r.eachResult(v, func(t types.Type) *fact {
		if r.Index.Kind(t) == index.Error && v.Site.Signature.Results().Len() > 1 {
			return nil
		}
		return f
	})
}

// applyRole applies the role of the callee to the arguments.
func (r *run) applyRole(s *state, v *ssa.Value) *fact {
	if !slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return r.fact(s, arg) != nil }) {
		return nil
	}
	if f, ok := r.method(s, v); ok {
		return f
	}
	if f := r.predicted(s, v); f.says() != summary.Unsure {
		return f
	}
	role := summary.Unspecified
	if c := v.Callee(); c != nil {
		role = c.Role
	}
	switch role {
	case summary.Get:
		return r.get(r.fact(s, v.Args[0]))
	case summary.MakeKnown:
		return r.known(s, v)
	case summary.Carry, summary.Combine, summary.Originate:
		return r.wrap(s, v, v.Args)
	case summary.Extract:
		return r.extract(s, v)
	case summary.Label, summary.Inspect:
		return r.inspect(s, v, role)
	case summary.NewError, summary.Errorf:
		return r.newError(s, v, role)
	case summary.Match:
		return r.matchCall(s, v)
	case summary.Render, summary.View:
		f := r.spread(v, r.render(s, v, v.Args))
		if f.has(text) && v.Site.Signature.Results().Len() == 2 {
			return f.with(1, tagged(0, summary.False)) // an abstention always encodes
		}
		return f
	case summary.Parse, summary.Decode, summary.Reflect, summary.Equal:
		return r.examine(s, v, role)
	case summary.Order:
		return r.spread(v, r.order(s, v))
	case summary.Compute, summary.Filter:
		return r.pure(s, v)
	case summary.Emit:
		r.emit(s, v)
	case summary.Print, summary.Log:
		return r.log(s, v, role)
	case summary.Free, summary.Expire:
		for _, arg := range v.Written() {
			if r.fact(s, arg).has(payload | handed) {
				r.use(s, v, arg, rule.Substitute)
			}
		}
	case summary.Collect:
		if r.fact(s, v.Args[0]).has(holds) {
			return abstaining(index.Error)
		}
	default:
		if c := v.Callee(); c != nil && slices.ContainsFunc(c.Callbacks, func(use summary.Callback) bool { return use.Kept }) {
			return r.callbacks(s, v)
		}
		return join(r.callbacks(s, v), r.opaque(s, v))
	}
	return nil
}
