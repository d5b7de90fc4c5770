package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// capture applies the making of a closure or method value, which is a literal around what it captures.
func (r *run) capture(s *state, v *ssa.Value) {
	c := v.Site.Summary
	if len(v.Uses) == 0 {
		return // a method value that is only called
	}
	if !r.anyHas(s, v.Args, holds) {
		var f *fact
		for i, arg := range v.Args {
			as := rule.Substitute
			if c != nil && v.Object == nil && i < len(c.Captured) && r.fact(s, arg).is(payload) {
				as = c.Captured[i]
			}
			f = join(f, r.use(s, v, arg, as))
		}
		if v.Object == nil {
			f = f.flat(partial | count | harmful)
		}
		s.bind(v, f)
		return
	}
	r.carry(s)
	if r.source.world == recorded {
		s.bind(v, tagged(holds, summary.Unsure))
	}
	if c == nil || v.Object != nil {
		return
	}
	first := v.Type.Underlying().(*types.Signature).Params().Len()
	for _, g := range c.Given {
		if g.Param < first || r.heldAt(r.fact(s, v.Args[g.Param-first]), &g, v.Args[g.Param-first]) == nil {
			continue
		}
		r.applyUses(s, v, g.Uses, func(param int) []*ssa.Value { return v.Args[max(param-first, 0):max(param-first+1, 0)] })
		for _, ending := range g.Cases {
			if ending.Fault != "" && !s.is(lapsed) {
				r.sight(s, Sighting{Kind: InCallee, Rule: ending.Fault, Instr: v, Value: v.Args[g.Param-first]})
			}
		}
	}
}

// captured adds the parts of captured values with which a closure does something wrong.
func (c *collector) captured(closure *ssa.Value) {
	if closure.Site.Summary == nil || closure.Object != nil {
		return
	}
	first := closure.Type.Underlying().(*types.Signature).Params().Len()
	for _, g := range closure.Site.Summary.Given {
		if g.Param >= first && len(g.Path) > 0 && slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return c.Fault != "" }) {
			c.part(closure.Args[g.Param-first], g.Path)
		}
	}
}

// callbacks applies what the callee does with the results of the callbacks that ran ahead of it.
func (r *run) callbacks(s *state, v *ssa.Value) *fact {
	var result *fact
	for i, position := range v.Site.Callbacks {
		returned := v.Args[v.Site.Written+i]
		f := r.fact(s, returned)
		param, _ := v.Site.Param(position)
		use := v.Callee().Callback(param)
		if !f.has(holds) {
			if use == nil || use.Passes {
				result = join(result, r.passed(v, returned, f))
			}
			continue
		}
		if use != nil && use.Charges && !s.is(lapsed) && (!v.Site.Method || r.Index.Options(v.Args[0])&summary.Excludes == 0) {
			r.sight(s, Sighting{Kind: Charged, Instr: v})
		}
		switch {
		case use == nil && v.Site.Dynamic:
			r.carry(s)
			result = r.eachResult(v, func(t types.Type) *fact {
				if r.Index.Kind(t) == index.Error {
					return tagged(0, summary.True)
				}
				return nil
			})
		case use == nil, use.Passes:
			result = r.passed(v, returned, f)
		case use.Kept:
			r.absorb(s, v, f.flat(holds))
			if v.Args[0].Reach() != 0 {
				r.carry(s)
			}
		case !use.Drops:
			r.carry(s)
		}
	}
	return result
}

// passed returns the fact of a call that gives back what its callback returned.
func (r *run) passed(v, returned *ssa.Value, f *fact) *fact {
	if types.Identical(v.Type, returned.Type) {
		return f
	}
	results := v.Site.Signature.Results()
	last := results.Len() - 1
	if last < 0 || !f.has(holds) {
		return nil
	}
	held := f.find(holds)
	if kind := r.Index.Kind(results.At(last).Type()); kind != index.Error {
		held = abstaining(kind)
	}
	return r.beside(held, v, results, last)
}
