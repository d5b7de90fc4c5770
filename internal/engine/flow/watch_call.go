package flow

import (
	"cmp"
	"go/constant"
	"go/types"
	"reflect"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// callWatched applies a call, and says whether s goes on.
func (r *run) callWatched(s *state, v *ssa.Value) bool {
	args := v.Written()
	if r.asksServer(v) && r.source.watches != nil && r.source.watches[0].Within != nil {
		// Whatever is refused from here on is the server's answer, and nothing shows that a known value would get another.
		s.bind(v, nil)
		return !slices.ContainsFunc(r.openings, func(o opening) bool { return r.takenSide(o.edge).Has(v.Block.Order) })
	}
	if !r.anyHas(s, args, holds) {
		s.bind(v, r.passZero(s, v))
		return true
	}
	if g := r.givenWatched(s, v); g != nil {
		for _, c := range g.Cases {
			r.applyWatched(*s, v, c)
		}
		return false
	}
	boolean := index.IsBasic(v.Type, types.IsBoolean)
	switch method := v.Site.Method && v.Site.Callee != nil && !r.source.Model.IsEnum(); {
	case method && boolean && len(args) == 2 && v.Site.Callee.Name() == "Equal":
		s.bind(v, r.compareWhole(s, v))
	case method && r.fact(s, args[0]).is(holds):
		s.bind(v, r.eachResult(v, func(t types.Type) *fact {
			if v.Site.Signature.Results().Len() > 1 && r.Index.Model(t) == nil {
				return nil
			}
			return r.readMissing(v.Site.Callee.Name(), v, t)
		}))
	case boolean && (!v.Callee().Has(summary.Inferred) || r.losesType(v)):
		return false // it was not followed, and may well be the guard
	default:
		s.bind(v, nil)
	}
	return true
}

// asksServer says whether a call takes a context and no modelled value, does more than compute, and may fail.
func (r *run) asksServer(v *ssa.Value) bool {
	args, results := v.Written(), v.Site.Signature.Results()
	return results.Len() > 0 && r.Index.Kind(results.At(results.Len()-1).Type()) == index.Error && !v.Callee().Has(summary.Contained) &&
		slices.ContainsFunc(args, func(arg *ssa.Value) bool { return index.IsContext(arg.Type) }) &&
		!slices.ContainsFunc(args, func(arg *ssa.Value) bool { return r.kind(arg) == index.Modelled })
}

// losesType says whether the missing value goes into a parameter whose interface type has no model.
func (r *run) losesType(v *ssa.Value) bool {
	for param := range v.Site.Signature.Params().Variables() {
		if t := cmp.Or(index.Member(param.Type()), param.Type()); types.IsInterface(t) && r.Index.Model(t) == nil && !index.IsContext(t) {
			return true
		}
	}
	return false
}

func (r *run) compareWhole(s *state, v *ssa.Value) *fact {
	if r.fact(s, v.Args[0]).is(holds) {
		return r.compareMissing(v, v.Args[1])
	}
	return r.compareMissing(v, v.Args[0])
}

// passZero returns the fact of a call that is not given the missing value itself.
func (r *run) passZero(s *state, v *ssa.Value) *fact {
	args := v.Written()
	i := slices.IndexFunc(args, func(arg *ssa.Value) bool { return r.fact(s, arg).has(payload) })
	if i < 0 || r.kind(v) == index.Error && r.Index.Says(v) != summary.Unsure {
		return nil
	}
	f := r.fact(s, args[i])
	switch {
	case f.isZero() && v.Site.Callee != nil && preset.KeepsZero(v.Site.Callee, i):
		return zeroOf(f.plus(spent), v.Type)
	case f.isZero() && i == 0 && v.Site.Callee != nil && preset.Searches(v.Site.Callee):
		return unsure(f).being(constant.MakeInt64(-1))
	case i == 0 && restates(v) && !f.is(spent):
		return f
	}
	return r.eachResult(v, func(types.Type) *fact { return unsure(f) })
}

// restates says whether a call gives its receiver in another form, as a time in another zone or at an offset.
func restates(v *ssa.Value) bool {
	return v.Op == ssa.Call && v.Site.Method && index.Is(v.Type, "time", "Time") && types.Identical(v.Type, v.Args[0].Type)
}

// givenWatched finds what the callee's summary says about the missing value.
func (r *run) givenWatched(s *state, v *ssa.Value) *summary.Given {
	c := v.Callee()
	if c == nil || v.Site.Callee != nil && v.Site.Method && r.kind(v.Args[0]) == index.Modelled && !r.source.Model.IsEnum() {
		return nil
	}
	for i, arg := range v.Written() {
		f := r.fact(s, arg)
		param, gathered := v.Site.Param(i)
		if gathered {
			f = f.within([]int{summary.Member})
		}
		for j, g := range c.Given {
			part := f
			for _, step := range g.Path {
				part = part.at(step)
			}
			if g.Param == param && g.State == r.source.State && part.is(holds) {
				return &c.Given[j]
			}
		}
	}
	return nil
}

// applyWatched forks a path for one way in which the call can end.
func (r *run) applyWatched(s state, v *ssa.Value, c summary.Case) {
	if c.Harms {
		cause := tagged(c.Results.Tags, summary.Unsure).from(v)
		if i := slices.IndexFunc(r.source.watches, func(w *preset.Watch) bool { return w.Opens != 0 && answers(w, cause) }); i >= 0 {
			r.sightWatch(&s, r.source.watches[i], ruleOf(r.source.watches[i]), v, cause)
		}
		return
	}
	// A watch on the uses of a payload leaves alone one that has been returned.
	follows := slices.ContainsFunc(r.source.watches, func(w *preset.Watch) bool { return w.Opens != 0 || w.Yields != "" })
	var all *fact
	for i := range v.Site.Signature.Results().Len() {
		shape := c.Results.At(i)
		if shape == nil {
			continue
		}
		f := tagged(shape.Tags, shape.Truth).from(v)
		if f.is(missed) && !f.is(spent) {
			f = zeroOf(f, v.Site.Signature.Results().At(i).Type())
		}
		if f.is(payload) && !follows {
			f = f.plus(spent)
		}
		all = join(all, f.within(resultPath(v, i)))
	}
	s.bind(v, all)
	r.fork(s)
}

// watchedResults describes the results of a path. One that is missed and not spent is zero.
func (r *run) watchedResults(s *state, ret *ssa.Value) *summary.Shape {
	all := &summary.Shape{}
	for i, result := range ret.Args {
		f := r.fact(s, result).clone()
		shape := &summary.Shape{Step: i, Tags: f.tags & (holds | missed | oneSided), Truth: r.truth(s, result)}
		if shape.Truth == summary.Unsure && index.IsBasic(result.Type, types.IsBoolean) {
			shape.Truth = -f.usual
		}
		switch {
		case f.is(harmful), f.is(presence) && !f.isZero() && shape.Truth == summary.Unsure:
			shape.Tags = 0
		case f.is(missed) && !f.isZero():
			shape.Tags |= spent
		}
		if shape.Tags != 0 || shape.Truth != summary.Unsure {
			all.Parts = append(all.Parts, shape)
		}
	}
	return all
}

// recordWatched notes how a path ends: with these results, or with a consequence that their tags have opened.
func (r *run) recordWatched(results *summary.Shape, harms bool) {
	c := summary.Case{Results: results, Harms: harms}
	if r.source.param >= 0 && !slices.ContainsFunc(r.cases, func(old summary.Case) bool { return reflect.DeepEqual(old, c) }) {
		r.cases = append(r.cases, c)
	}
}

// learnWatched adds to the summary what becomes of a missing value in a parameter, unless that is nothing.
func (r *run) learnWatched() {
	tells := slices.ContainsFunc(r.cases, func(c summary.Case) bool { return c.Harms || c.Results.Parts != nil })
	if tells && len(r.cases) <= caseLimit && !r.Boundary {
		g := summary.Given{Param: r.source.param, Path: r.source.Path, State: r.source.State, Cases: r.cases}
		r.result.Learned.Given = append(r.result.Learned.Given, g)
	}
}

// learnConsequences marks a function that always does what a preset watches for.
func (a *analysis) learnConsequences() {
	for b := a.Func.Blocks[0]; b != nil; b = b.Ipdom {
		for _, v := range b.Instrs {
			a.result.Learned.Marks |= consequenceOf(v)
		}
	}
}

// overwrites says whether the call behind a Mutated is taken to fill the variable anew.
func overwrites(v *ssa.Value) bool {
	call := v.Args[1]
	return v.Index >= 0 && (call.Op != ssa.Call || call.Site.Callee == nil || !preset.OnlyReads(call.Site.Callee))
}
