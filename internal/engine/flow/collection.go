package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

func (r *run) insert(s *state, v *ssa.Value, base *fact) *fact {
	member := r.fact(s, v.Args[1])
	if len(v.Args) > 2 {
		r.useKey(s, v, v.Args[0], v.Args[2])
		member = join(member, r.fact(s, v.Args[2]).flat(holds))
	}
	if v.Via != nil && v.Via.Outlives() != 0 && !member.has(holds) {
		return base
	}
	if base.is(payload) {
		base = r.use(s, v, v.Args[0], rule.Substitute)
	}
	f := base
	if v.Op == ssa.Concat {
		f = join(base, member)
	} else if member != nil {
		f = base.with(summary.Member, join(base.at(summary.Member), member))
	}
	if member.has(holds) {
		s.flags |= collected
	}
	if f.has(holds | text) {
		return f.saying(summary.True)
	}
	if f.says() == summary.False {
		return f.saying(summary.Unsure)
	}
	return f
}

func (r *run) useKey(s *state, v, container, key *ssa.Value) {
	as := rule.Arithmetic
	if _, isMap := container.Type.Underlying().(*types.Map); isMap {
		as = rule.Compare
	}
	r.useAll(s, v, []*ssa.Value{key}, as)
}

// isRewritten says whether a member is read in order to be stored again, as in m[k]++.
func isRewritten(v *ssa.Value) bool {
	return slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool { return use.Op == ssa.Store && use.Args[2] == v })
}

// member returns the fact of what is read from a collection.
func (r *run) member(s *state, v *ssa.Value, container *fact) *fact {
	var f *fact
	place := func(f *fact) *fact {
		if pair, ok := v.Type.(*types.Tuple); ok && v.Op == ssa.Next {
			return f.within([]int{pair.Len() - 1})
		} else if ok {
			return f.within([]int{0})
		}
		return f
	}
	fixed := v.Op == ssa.Elem && v.Args[1].Op == ssa.Const
	if v.Op == ssa.Elem {
		r.useKey(s, v, v.Args[0], v.Args[1])
		if r.kind(v.Args[1]) == index.Abstention && r.fact(s, v.Args[1]).is(holds) && len(v.Uses) > 0 && !onlyReplaced(v) {
			r.sight(s, Sighting{Kind: ComparedWhole, Instr: v, Value: v.Args[1]})
		}
		if r.fact(s, v.Args[1]).is(text) && len(v.Uses) > 0 && !onlyReplaced(v) && !isRewritten(v) {
			r.sight(s, Sighting{Kind: Parsed, Instr: v, Value: v.Args[1]})
		}
		key := r.fact(s, v.Args[1]).flat(inherited &^ (tally | advanced))
		if container.has(holds) {
			key = nil
		}
		if index.IsBasic(v.Type, types.IsNumeric) {
			key = key.flat(inherited &^ labelled)
		}
		f = key
	}
	kept := inherited | unguarded | text
	if !fixed {
		kept &^= partial | tally // the loop over it is what uses it
		if container.says() == summary.True {
			kept &^= chosen | count
		}
	}
	if container != nil {
		f = join(f, tagged(container.tags&kept, summary.Unsure).from(container.origin))
	}
	member := container.at(summary.Member)
	switch {
	case !member.has(holds):
		return place(join(f, member))
	case index.IsChannel(v.Args[0].Type):
		// What comes out of a channel does not carry, but it is no nil.
		if r.Index.Kind(v.Args[0].Type.Underlying().(*types.Chan).Elem()) == index.Error {
			return place(tagged(0, summary.True))
		}
	case r.kind(v.Args[0]) == index.Outcomes || r.source.Model != nil:
		if !fixed {
			s.flags |= delegated
			r.dealt = append(r.dealt, v.Block)
		}
	case fixed && s.is(single), !fixed && (s.is(firstTurn) || v.Op == ssa.Elem && (s.visited == nil || v.Block.Loop == nil)):
		return place(member)
	}
	return place(f)
}

func (r *run) length(v *ssa.Value, x *fact) *fact {
	switch {
	case x.is(unguarded):
		return x.flat(unguarded | chosen)
	case x.has(holds) && r.kind(v.Args[0]).Signals(), x.is(chosen) && x.says() == summary.True && !index.IsText(v.Args[0].Type):
		return tagged(count, summary.True).from(v)
	case x.is(detail) && r.kind(v.Args[0]) == index.Abstentions:
		return tagged(count, summary.Unsure).from(v)
	case x.has(holds | text):
		return tagged(0, summary.True)
	case x == nil:
		return nil
	}
	return tagged(x.tags&inherited, summary.Unsure).from(x.origin)
}

// iterate follows the edges of a Range.
func (r *run) iterate(s *state, v *ssa.Value) {
	over := v.Args[0]
	switch f := r.fact(s, over); {
	case f.is(unguarded):
		r.use(s, v, over, rule.Substitute)
	case f.has(holds) && (r.kind(over) == index.Outcomes || r.source.Model != nil || f.at(summary.Member) == nil):
		// Each member is a source of its own.
		if r.readsMembers(v) {
			s.flags |= delegated
			r.dealt = append(r.dealt, v.Block)
		}
	case f.has(holds), f.is(chosen|count) && f.truth == summary.True:
		if r.firstVisit(s, v) {
			if s.region == nil && !s.is(lapsed) && (!f.has(holds) || r.kind(over) == index.Abstentions && !testsMembers(v)) {
				s.region = r.regionOf(v.Block, 0)
			}
			r.follow(*s, 0)
			return
		}
	case f.is(partial | tally):
		r.steerBy(s, v, f)
		if index.IsChannel(over.Type) {
			s.flags &^= steerActs // its members are independent items
		}
	}
	r.follow(*s, 0)
	r.follow(*s, 1)
}

// firstVisit says whether a loop over a collection that holds the abstention is yet to meet it. It does so on its first turn.
func (r *run) firstVisit(s *state, loop *ssa.Value) bool {
	first := s.visited != loop
	if s.visited, s.flags = loop, s.flags&^firstTurn; first {
		s.flags |= firstTurn
	}
	return first
}

// testsMembers says whether a loop expects nils among the members, or leaves it to others to read them.
func testsMembers(loop *ssa.Value) bool {
	return slices.ContainsFunc(loop.Block.Succs[0].To.Instrs[0].Uses, func(member *ssa.Value) bool {
		return slices.ContainsFunc(member.Uses, func(use *ssa.Value) bool {
			return use.NilTest() == member || use.Op == ssa.Elem && use.Args[0].Same == loop.Args[0].Same
		})
	})
}

func (r *run) readsMembers(loop *ssa.Value) bool {
	return slices.ContainsFunc(loop.Block.Succs[0].To.Instrs, func(v *ssa.Value) bool { return v.Op == ssa.Next && len(v.Uses) > 0 })
}
