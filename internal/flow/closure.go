package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// capture applies the making of a closure or method value, which is a literal around what it captures.
func (r *run) capture(s *state, v *ir.Value) {
	c := v.Site.Contract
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
		s.bind(v, tagged(holds, contract.Unsure))
	}
	if c == nil || v.Object != nil {
		return
	}
	first := v.Type.Underlying().(*types.Signature).Params().Len()
	for _, g := range c.Given {
		if g.Param < first || r.heldAt(r.fact(s, v.Args[g.Param-first]), &g, v.Args[g.Param-first]) == nil {
			continue
		}
		r.applyUses(s, v, g.Uses, func(param int) []*ir.Value { return v.Args[max(param-first, 0):max(param-first+1, 0)] })
		for _, ending := range g.Cases {
			if ending.Fault != "" && !s.is(lapsed) {
				r.sight(s, Sighting{Kind: InCallee, Rule: ending.Fault, Instr: v, Value: v.Args[g.Param-first]})
			}
		}
	}
}

// captured adds the parts of captured values with which a closure does something wrong.
func (c *collector) captured(closure *ir.Value) {
	if closure.Site.Contract == nil || closure.Object != nil {
		return
	}
	first := closure.Type.Underlying().(*types.Signature).Params().Len()
	for _, g := range closure.Site.Contract.Given {
		if g.Param >= first && len(g.Path) > 0 && slices.ContainsFunc(g.Cases, func(c contract.Case) bool { return c.Fault != "" }) {
			c.part(closure.Args[g.Param-first], g.Path)
		}
	}
}
