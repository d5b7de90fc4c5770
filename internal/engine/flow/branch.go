package flow

import (
	"go/token"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// branch follows the edges of an If that s can take.
func (r *run) branch(s *state, v *ssa.Value) {
	cond := v.Args[0]
	f := r.fact(s, cond)
	if f.is(unguarded) {
		f = r.use(s, v, cond, rule.Coerce)
	}
	truth := r.truth(s, cond)
	if f.is(count) && v.Block.IsHeader() && truth == summary.Unsure {
		if f = nil; r.firstVisit(s, v) {
			truth = summary.True
		}
	}
	for i := range v.Block.Succs {
		taken := summary.TruthOf(i == 0)
		if truth == -taken {
			continue
		}
		next := *s
		switch {
		case truth != summary.Unsure && f.is(presence|chosen) && !f.is(partial|tally):
			r.test(&next, v, i, f)
		case f.is(chosen) && f.usual != summary.Unsure:
			if taken != f.usual {
				r.test(&next, v, i, f)
			}
		case f.is(detail) && r.source.world == recorded && showsPresence(cond, taken):
			r.test(&next, v, i, f)
			r.steerBy(&next, v, f)
		case f.is(detail) && r.source.world == recorded && showsPresence(cond, -taken):
			next.flags |= classed
			r.steerBy(&next, v, f)
		case f.is(count) && !f.is(partial|tally):
			r.weigh(&next, v, taken)
		case f.is(tainted | detail | answer):
			r.steerBy(&next, v, f)
		case truth == summary.Unsure && i == r.failureEdge(v.Block) && r.owes(s) && !s.is(tested) && r.abstainsItself(cond):
			next.flags |= outranked
		}
		if kept, _ := subject(cond); truth == summary.Unsure && i == r.failureEdge(v.Block) && s.is(tested) && r.keepsEarlier(kept) {
			next.bind(kept, tagged(earlier, summary.True))
		} else if truth == summary.Unsure {
			next.assume(cond, taken, v.Block.Order+1)
		}
		r.follow(next, i)
	}
}

// keepsEarlier says whether v is a variable in which a loop keeps the first abstention of the source.
func (r *run) keepsEarlier(v *ssa.Value) bool {
	root := r.source.Root
	return v.Op == ssa.Phi && v.Block.IsHeader() && v.Block.Loop.Contains(root.Block) && r.source.world == recorded &&
		ssa.Any(v.Inputs(nil), func(v *ssa.Value) bool { return v == root })
}

// showsPresence says whether a condition on a detail, such as the class, cannot be so for a nil abstention.
func showsPresence(cond *ssa.Value, truth summary.Truth) bool {
	v, sign := subject(cond)
	equality := v.IsComparison() && v.Token == token.EQL &&
		slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return arg.Op == ssa.Const && !arg.IsZero() })
	return sign == truth && (equality || v.Callee().Plays(summary.Inspect))
}

// abstainsItself says whether a condition tests another abstention, and not an ordinary error.
func (r *run) abstainsItself(cond *ssa.Value) bool {
	v, _ := asked(cond)
	call, _ := v.ResultOf()
	return r.kind(v) != index.Error || call != nil && call.Callee().Has(summary.Carries)
}

// test applies a presence test that has found the abstention.
func (r *run) test(s *state, v *ssa.Value, taken int, cond *fact) {
	if s.is(lapsed) {
		return
	}
	s.looseCompare, s.ruledOut = nil, 0
	if r.source.dormant && r.source.world == recordless {
		s.flags |= awake
	}
	if !r.source.dormant || s.is(awake) {
		r.dealt = append(r.dealt, v.Block)
		s.flags |= tested
	}
	if s.test == nil && v.Node != nil {
		s.test = v
	}
	if s.region == nil || s.is(searching) && !s.suspended(v.Block) {
		s.closeRegion()
		s.region = r.regionOf(v.Block, taken)
		if !slices.Contains(r.opened, s.region) {
			r.opened = append(r.opened, s.region)
		}
	}
	if cond.is(laundered) {
		s.flags |= byLaunder
	}
}

// weigh applies a comparison of the number of abstentions. Only the side that many of them lead to depends on it.
func (r *run) weigh(s *state, v *ssa.Value, taken summary.Truth) {
	comparison, sign := subject(v.Args[0])
	if comparison.IsComparison() && isConstant(comparison.Args[1], "1") &&
		(comparison.Token == token.EQL && taken == sign || comparison.Token == token.GTR && taken != sign) {
		s.flags |= single
		return
	}
	many := summary.True
	if comparison.IsComparison() && comparison.Token != token.EQL {
		greater := comparison.Token == token.GTR || comparison.Token == token.GEQ
		many = summary.TruthOf(greater == r.fact(s, comparison.Args[0]).is(count))
	}
	if taken == sign*many && s.region == nil && !s.is(lapsed) {
		s.region = r.regionOf(v.Block, int(1-taken)/2)
		s.flags |= byCount
	}
}

// steerBy opens a branch on a value that inherits from the abstention without showing it.
func (r *run) steerBy(s *state, v *ssa.Value, cond *fact) {
	tags := cond.deep & (chosen | partial | tally | detail | answer)
	// Inside its own loop an aggregate is still being made, as in "if v > best".
	if phi := cond.find(partial | tally); phi != nil && phi.origin != nil && phi.origin.Block.Loop != nil && phi.origin.Block.Loop.Contains(v.Block) {
		tags &^= partial | tally
	}
	if r.source.kind != index.Abstention || r.source.param < 0 {
		tags &^= detail
	}
	if tags == 0 {
		return
	}
	if s.steer == nil {
		s.steer = v
	}
	s.steerTags |= tags
	if tags&partial != 0 {
		s.flags |= steerActs
	}
}
