package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// given finds what the callee's summary says about an argument that holds the abstention, and returns the fact of the part that does.
func (r *run) given(s *state, v *ssa.Value) (*summary.Given, *fact) {
	c := v.Callee()
	if c == nil || len(s.facts) == 0 || c.Has(summary.Boundary) {
		return nil, nil
	}
	var found *summary.Given
	var held *fact
	for i, arg := range v.Written() {
		f := r.fact(s, arg)
		if !f.has(holds) {
			continue
		}
		if m := r.Index.Model(arg.Type); i == 0 && v.Site.Method && m != nil && !m.IsEnum() && (r.testMember(v) || !c.Has(summary.Predicate)) {
			return nil, nil
		}
		param, _ := v.Site.Param(i)
		for j := range c.Given {
			g := &c.Given[j]
			if part := r.heldAt(f, g, arg); g.Param == param && part != nil && (found == nil || !dealsWith(found) && dealsWith(g)) {
				found, held = g, part
			}
		}
	}
	return found, held
}

// heldAt returns the part of f that g is about, if that holds the abstention.
func (r *run) heldAt(f *fact, g *summary.Given, arg *ssa.Value) *fact {
	for _, step := range g.Path {
		if !f.is(holds) {
			f = f.at(step)
		}
	}
	// Only the summary of a sentinel or declared parameter has a state, and a plain error has none.
	recordless := r.source.Model != nil && (len(g.Path) > 0 || r.kind(arg) != index.Error)
	if !f.has(holds) || recordless != (g.State > 0) || r.source.Model != nil && g.State > 0 && g.State != r.source.State {
		return nil
	}
	return f
}

func dealsWith(g *summary.Given) bool {
	return slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return c.Carried || c.Into != 0 || c.Results.Has(holds|presence) })
}

// applyGiven forks a path for each way in which the call can end.
func (r *run) applyGiven(before state, v *ssa.Value, g *summary.Given, held *fact) {
	args := func(param int) []*ssa.Value {
		var found []*ssa.Value
		for i, arg := range v.Written() {
			if p, _ := v.Site.Param(i); p == param {
				found = append(found, arg)
			}
		}
		return found
	}
	r.applyUses(&before, v, g.Uses, args)
	for _, arg := range v.Written() {
		r.judgeAlways(&before, v, arg)
	}
	callbacks := r.callbacks(&before, v)
	for _, c := range g.Cases {
		s := before
		if !r.matched(&s, held, c.Match) || c.Match != summary.Ordinary && s.match == summary.Ordinary && v.Callee().Has(summary.Discerns) && c.Match == summary.Unmatched {
			continue
		}
		if c.Match == summary.Unmatched && v.Callee().Has(summary.Discerns) {
			s.flags |= confirmed
		}
		r.applyCase(&s, v, c)
		if c.Halts {
			r.halt(&s, v)
			continue
		}
		r.returned(&s, v, join(callbacks, r.resultsOf(&s, v, c, held, args)))
		r.fork(s)
	}
}

func (r *run) applyUses(s *state, v *ssa.Value, uses []summary.Use, args func(param int) []*ssa.Value) {
	for _, use := range uses {
		for _, arg := range args(use.Param) {
			f := r.fact(s, arg)
			for _, step := range use.Path {
				if !f.is(payload | handed) {
					f = f.at(step)
				}
			}
			if f.has(holds) {
				continue
			}
			if found := f.find(handed); found != nil {
				r.noteUse(found.origin, use.Rule)
			}
			if f.has(payload) {
				r.sightUse(s, v, arg, use.Rule)
			}
		}
	}
}

func (r *run) applyCase(s *state, v *ssa.Value, c summary.Case) {
	callee := v.Callee()
	if c.Fault != "" && !s.is(lapsed) {
		r.sight(s, Sighting{Kind: InCallee, Rule: c.Fault, Instr: v, Harm: callee.Harm})
	}
	if c.Harms || r.marksAdverse(v) {
		r.harm(s, v, callee.Harm)
	}
	if c.Counts && index.Through(v, callee.Counts) != 0 {
		r.move(s, v, callee.Harm)
	}
	if c.Body != summary.Unsure {
		r.respond(s, v, c.Body == summary.True)
	}
	// What a callee logs and gives back is still for its caller to deal with.
	givenBack := c.Results.Has(holds) && isRead(v) && r.source.world == recorded
	if c.Carried && !givenBack || r.source.world == recordless && !c.Results.Has(holds|presence) {
		r.carry(s)
	}
	if c.Excused && !s.is(tested) && !r.fromEffect() && !r.source.summarised() {
		s.flags |= delegated
	}
	if c.Into != 0 {
		r.absorb(s, v, tagged(holds, summary.Unsure))
		s.flags |= collected
		if reach := index.Through(v, c.Into); reach != 0 {
			r.keep(s, reach)
		} else if !slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool { return use.Op == ssa.Mutated }) {
			r.carry(s)
		}
	}
}

// marksAdverse says whether the callee is adverse whatever it is given.
func (r *run) marksAdverse(v *ssa.Value) bool {
	c, callee := v.Callee(), v.Site.Callee
	return callee != nil && (c.Has(summary.Adverse) && c.Harm == callee.Name() || r.isForeclosed(callee))
}

func (r *run) resultsOf(s *state, v *ssa.Value, c summary.Case, held *fact, args func(int) []*ssa.Value) *fact {
	all := factOf(c.Results, v, func(shape *summary.Shape) *fact {
		f := r.blend(s, args(shape.Param), payload|handed)
		if r.anyHas(s, args(shape.Param), holds) {
			f = r.fact(s, args(shape.Param)[0]).at(shape.Step)
		}
		return f
	})
	results := v.Site.Signature.Results()
	var f *fact
	for i := range results.Len() {
		result, t := all.at(i), results.At(i).Type()
		if result.has(chosen) && s.is(lapsed) {
			result = tagged(0, result.truth)
		}
		if result.is(chosen) && r.Index.Kind(t) == index.Plain && result.truth == summary.Unsure && r.anyHas(s, v.Written(), payload) {
			result = result.plus(standIn)
		}
		if r.source.world >= notArrived && c.Match > summary.Ordinary && index.IsBasic(t, types.IsBoolean) && result.says() != summary.False {
			result = tagged(presence, summary.True)
		}
		if !result.has(holds) {
			f = join(f, result.within(resultPath(v, i)))
			continue
		}
		if r.Index.Kind(t) == index.Error {
			result = result.flat(holds).plus(held.deep & (doubtful | mixed)).plus(result.deep & mixed &^ held.deep).saying(summary.True)
			if result.wrapper = all.at(i).wrapper; result.wrapper == "" {
				result.wrapper = held.wrapper
			}
		}
		f = join(f, r.beside(result, v, results, i))
		if !s.is(tested) && v.Callee().Result(i)&summary.Borrowed == 0 && r.Index.Kind(t).Abstains() {
			s.flags |= delegated
			r.dealt = append(r.dealt, v.Block)
		}
	}
	return f
}

// factOf turns a shape into the fact of a call. handedIn gives the fact of a part that is a parameter.
func factOf(shape *summary.Shape, call *ssa.Value, handedIn func(*summary.Shape) *fact) *fact {
	if shape == nil {
		return nil
	}
	if shape.Tags&handed != 0 {
		if handedIn == nil {
			return nil
		}
		return handedIn(shape)
	}
	f := tagged(shape.Tags, shape.Truth)
	if f.is(tainted | harmful | spent) {
		f.origin = call
	}
	if shape.Wrapper != "" {
		f = f.clone()
		f.wrapper = shape.Wrapper
	}
	for _, part := range shape.Parts {
		f = f.with(part.Step, factOf(part, call, handedIn))
	}
	return f
}

// predicted returns the answer of a predicate about another value whose presence s knows.
func (r *run) predicted(s *state, v *ssa.Value) *fact {
	c := v.Callee()
	if !c.Has(summary.Tests) || len(c.Given) != 1 || c.Given[0].Path != nil || c.Given[0].Param >= v.Site.Written || c.Has(summary.Discerns) {
		return nil
	}
	arg := v.Args[c.Given[0].Param]
	return tagged(r.fact(s, arg).flat(chosen|answer).clone().tags, c.Given[0].Cases[0].Results.At(0).Says()*r.fact(s, arg).says()).from(v)
}
