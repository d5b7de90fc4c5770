package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// pure passes to the results of a call whatever its arguments have.
func (r *run) pure(s *state, v *ir.Value) *fact {
	args := v.Written()
	if !r.anyHas(s, args, holds) {
		f := r.useAll(s, v, args, rule.Substitute)
		if r.source.world == notArrived && r.anyFails(s, args) == contract.True {
			return nil // the failure goes along in another form
		}
		if r.anyHas(s, args, text) {
			f = f.plus(text)
		}
		if c := v.Callee(); f != nil && c.Result(0)&contract.Known != 0 && r.kind(v) == model.Outcome {
			return f.within([]int{contract.Member}).saying(contract.False)
		}
		return r.spread(v, f)
	}
	return r.eachResult(v, func(t types.Type) *fact {
		for _, arg := range args {
			if f := r.fact(s, arg); f.has(holds) && types.Identical(arg.Type, t) {
				return f
			}
		}
		if _, basic := t.Underlying().(*types.Basic); basic && r.Index.Kind(t) == model.Plain {
			return nil
		}
		return abstaining(r.Index.Kind(t))
	})
}

// opaque applies a call whose contract says nothing of these arguments. One that is given the abstention records it.
func (r *run) opaque(s *state, v *ir.Value) *fact {
	c, args := v.Callee(), v.Written()
	if v.Site.Func != nil && r.fact(s, v.Site.Func).is(payload) {
		r.use(s, v, v.Site.Func, rule.Substitute)
	}
	if v.Site.Func != nil {
		r.judgeAlways(s, v, v.Site.Func)
	}
	holder := r.anyHas(s, args, holds)
	switch {
	case c.Has(contract.Collects) && r.fact(s, args[0]).has(holds) && r.source.Model == nil:
		return abstaining(model.Error).within(resultPath(v, v.Site.Signature.Results().Len()-1))
	case c.Has(contract.Pure) && !c.Has(contract.Boundary) && !holder && r.anyHas(s, args, text):
		return r.examine(s, v, contract.Parse)
	case c.Has(contract.Pure) && !c.Has(contract.Boundary):
		if holder && r.source.world == recordless {
			r.carry(s)
		}
		return r.pure(s, v)
	case c.Has(contract.Quiet) && !holder:
		r.sink(s, v, args, contract.Log)
		return r.spread(v, r.blend(s, args, inherited|text))
	case holder || r.anyHas(s, args, text):
		r.carry(s)
	case v.Site.Dynamic && v.Site.Signature.Results().Len() == 0 && r.anyHas(s, args, labelled):
		r.carry(s) // a metric behind an interface
	}
	if calledParam(v) >= 0 && r.source.world == recorded && !r.source.summarised() && len(args) == 2 && r.kind(args[1]) == model.Error && r.fact(s, args[1]).has(holds) {
		r.result.Learned.Marks |= contract.Yields
	}
	r.absorb(s, v, r.blend(s, args, holds|text|inherited))
	r.handOver(s, v, r.outgoing(s, v))
	if !holder || v.Site.Dynamic || c.Has(contract.Boundary) || r.source.world == recordless {
		return r.spread(v, r.blend(s, args, inherited&^presence))
	}
	return r.eachResult(v, func(t types.Type) *fact {
		kind := r.Index.Kind(t)
		if kind == model.Plain || !slices.ContainsFunc(args, func(arg *ir.Value) bool { return r.fact(s, arg).has(holds) && r.kind(arg) == kind }) {
			return nil
		}
		return abstaining(kind)
	})
}

// outgoing returns the arguments that leave the function's hands. A local that is being filled does not.
func (r *run) outgoing(s *state, v *ir.Value) []*ir.Value {
	c, args := v.Callee(), v.Written()
	fills := v.Site.Method && !v.Site.Dynamic && args[0].Op == ir.Ref && args[0].Reach() == 0 && (!c.Has(contract.Inferred) || c.Has(contract.Contained))
	library := !v.Site.Dynamic && !c.Has(contract.Inferred|contract.Effect|contract.Adverse) && (c == nil || c.Stores == 0)
	if !fills && !library {
		return args
	}
	return without(args, func(arg *ir.Value) bool {
		f := r.fact(s, arg)
		if fills {
			return !f.has(holds | unguarded)
		}
		return !f.has(holds | unguarded | partial | presence | count)
	})
}

// absorb gives f to the new versions of what a call writes.
func (r *run) absorb(s *state, v *ir.Value, f *fact) {
	for _, use := range v.Uses {
		if use.Op != ir.Mutated || f == nil {
			continue
		}
		switch kind := r.kind(use); {
		case !f.has(holds):
			s.bind(use, f)
		case r.source.world == recordless:
		case kind != model.Plain:
			s.bind(use, abstaining(kind))
		case model.Member(use.Type) != nil:
			s.bind(use, tagged(holds, contract.True))
		case !model.IsBasic(use.Type, ^types.BasicInfo(0)):
			s.bind(use, tagged(holds, contract.Unsure))
		}
	}
}

// mutated keeps what a call leaves of the old version. A value that abstains is replaced.
func (r *run) mutated(s *state, v *ir.Value) {
	old := r.fact(s, v.Args[0])
	if v.Index >= 0 && old.has(holds) && (r.source.Model != nil || r.kind(v) == model.Outcome) {
		old = nil
	}
	f := join(r.fact(s, v), old)
	if r.source.world == unknownEffect && v.Index >= 0 && model.ReadsStore(v.Args[1]) {
		f = f.plus(another)
	}
	s.bind(v, f)
}
