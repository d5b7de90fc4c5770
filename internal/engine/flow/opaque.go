package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// pure passes to the results of a call whatever its arguments have.
func (r *run) pure(s *state, v *ssa.Value) *fact {
	args := v.Written()
	if !r.anyHas(s, args, holds) {
		f := r.useAll(s, v, args, rule.Substitute)
		if r.source.world == notArrived && r.anyFails(s, args) == summary.True {
			return nil // the failure goes along in another form
		}
		if r.anyHas(s, args, text) {
			f = f.plus(text)
		}
		if c := v.Callee(); f != nil && c.Result(0)&summary.Known != 0 && r.kind(v) == index.Outcome {
			return f.within([]int{summary.Member}).saying(summary.False)
		}
		return r.spread(v, f)
	}
	return r.eachResult(v, func(t types.Type) *fact {
		for _, arg := range args {
			if f := r.fact(s, arg); f.has(holds) && types.Identical(arg.Type, t) {
				return f
			}
		}
		if _, basic := t.Underlying().(*types.Basic); basic && r.Index.Kind(t) == index.Plain {
			return nil
		}
		return abstaining(r.Index.Kind(t))
	})
}

// opaque applies a call whose summary says nothing of these arguments. One that is given the abstention records it.
func (r *run) opaque(s *state, v *ssa.Value) *fact {
	c, args := v.Callee(), v.Written()
	if v.Site.Func != nil && r.fact(s, v.Site.Func).is(payload) {
		r.use(s, v, v.Site.Func, rule.Substitute)
	}
	if v.Site.Func != nil {
		r.judgeAlways(s, v, v.Site.Func)
	}
	holder := r.anyHas(s, args, holds)
	switch {
	case c.Has(summary.Collects) && r.fact(s, args[0]).has(holds) && r.source.Model == nil:
		return abstaining(index.Error).within(resultPath(v, v.Site.Signature.Results().Len()-1))
	case c.Has(summary.Pure) && !c.Has(summary.Boundary) && !holder && r.anyHas(s, args, text):
		return r.examine(s, v, summary.Parse)
	case c.Has(summary.Pure) && !c.Has(summary.Boundary):
		if holder && r.source.world == recordless {
			r.carry(s)
		}
		return r.pure(s, v)
	case c.Has(summary.Quiet) && !holder:
		r.sink(s, v, args, summary.Log)
		return r.spread(v, r.blend(s, args, inherited|text))
	case holder || r.anyHas(s, args, text):
		r.carry(s)
	case v.Site.Dynamic && v.Site.Signature.Results().Len() == 0 && r.anyHas(s, args, labelled):
		r.carry(s) // a metric behind an interface
	}
	if calledParam(v) >= 0 && r.source.world == recorded && !r.source.summarised() && len(args) == 2 && r.kind(args[1]) == index.Error && r.fact(s, args[1]).has(holds) {
		r.result.Learned.Marks |= summary.Yields
	}
	r.absorb(s, v, r.blend(s, args, holds|text|inherited))
	r.handOver(s, v, r.outgoing(s, v))
	if !holder || v.Site.Dynamic || c.Has(summary.Boundary) || r.source.world == recordless {
		return r.spread(v, r.blend(s, args, inherited&^presence))
	}
	return r.eachResult(v, func(t types.Type) *fact {
		kind := r.Index.Kind(t)
		if kind == index.Plain || !slices.ContainsFunc(args, func(arg *ssa.Value) bool { return r.fact(s, arg).has(holds) && r.kind(arg) == kind }) {
			return nil
		}
		return abstaining(kind)
	})
}

// outgoing returns the arguments that leave the function's hands. A local that is being filled does not.
func (r *run) outgoing(s *state, v *ssa.Value) []*ssa.Value {
	c, args := v.Callee(), v.Written()
	fills := v.Site.Method && !v.Site.Dynamic && args[0].Op == ssa.Ref && args[0].Reach() == 0 && (!c.Has(summary.Inferred) || c.Has(summary.Contained))
	library := !v.Site.Dynamic && !c.Has(summary.Inferred|summary.Effect|summary.Adverse) && (c == nil || c.Stores == 0)
	if !fills && !library {
		return args
	}
	return without(args, func(arg *ssa.Value) bool {
		f := r.fact(s, arg)
		if fills {
			return !f.has(holds | unguarded)
		}
		return !f.has(holds | unguarded | partial | presence | count)
	})
}

// absorb gives f to the new versions of what a call writes.
func (r *run) absorb(s *state, v *ssa.Value, f *fact) {
	for _, use := range v.Uses {
		if use.Op != ssa.Mutated || f == nil {
			continue
		}
		switch kind := r.kind(use); {
		case !f.has(holds):
			s.bind(use, f)
		case r.source.world == recordless:
		case kind != index.Plain:
			s.bind(use, abstaining(kind))
		case index.Member(use.Type) != nil:
			s.bind(use, tagged(holds, summary.True))
		case !index.IsBasic(use.Type, ^types.BasicInfo(0)):
			s.bind(use, tagged(holds, summary.Unsure))
		}
	}
}

// mutated keeps what a call leaves of the old version. A value that abstains is replaced.
func (r *run) mutated(s *state, v *ssa.Value) {
	old := r.fact(s, v.Args[0])
	if v.Index >= 0 && old.has(holds) && (r.source.Model != nil || r.kind(v) == index.Outcome) {
		old = nil
	}
	f := join(r.fact(s, v), old)
	if r.source.world == unknownEffect && v.Index >= 0 && index.ReadsStore(v.Args[1]) {
		f = f.plus(another)
	}
	s.bind(v, f)
}
