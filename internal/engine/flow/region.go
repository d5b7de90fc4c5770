package flow

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

type edge struct {
	block *ssa.Block
	taken int
}

// A region is the code that depends on a presence test: from the edge that an abstention takes
// to the block where every path meets again. The other edges lead to its known side.
type region struct {
	edge
	until *ssa.Block // nil if the sides never meet
	known *ssa.Set
}

func (a *analysis) regionOf(block *ssa.Block, taken int) *region {
	e := edge{block, taken}
	if a.regions[e] == nil {
		g := &region{edge: e}
		if slices.ContainsFunc(g.alternatives(), (*ssa.Block).Returns) {
			g.until = block.Ipdom
		}
		a.regions[e] = g
	}
	return a.regions[e]
}

func (g *region) alternatives() []*ssa.Block {
	var others []*ssa.Block
	for i, e := range g.block.Succs {
		if i != g.taken {
			others = append(others, e.To)
		}
	}
	return others
}

// knownSide returns the blocks that the known side reaches before the sides meet.
func (a *analysis) knownSide(g *region) *ssa.Set {
	if g.known != nil {
		return g.known
	}
	g.known = ssa.NewSet(len(a.Func.Blocks))
	steps := 0
	for work := g.alternatives(); len(work) > 0; steps++ {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b != g.until && b != g.block && g.known.Add(b.Order) {
			for _, e := range b.Succs {
				work = append(work, e.To)
			}
		}
	}
	a.budget -= steps / 16
	return g.known
}

// knownEdge says whether the known side enters b from its predecessor number slot.
func (a *analysis) knownEdge(g *region, b *ssa.Block, slot int) bool {
	if pred := b.Preds[slot]; pred != g.block {
		return a.knownSide(g).Has(pred.Order)
	}
	return g.block.Succs[g.taken] != ssa.Edge{To: b, Slot: slot}
}

// continues says whether the known side goes round the loop too.
func (a *analysis) continues(g *region, loop *ssa.Loop) bool {
	if g.until != nil && loop.Contains(g.until) {
		return true
	}
	seen := ssa.NewSet(len(a.Func.Blocks))
	for work := g.alternatives(); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b == loop.Header {
			return true
		}
		if loop.Contains(b) && seen.Add(b.Order) {
			for _, e := range b.Succs {
				work = append(work, e.To)
			}
		}
	}
	return false
}

// goRound applies a jump back to header. What a later turn does is not caused by this turn's test.
func (r *run) goRound(s *state, header *ssa.Block) {
	r.raiseLooseCompare(s)
	if !header.IsHeader() {
		return
	}
	loop := header.Loop
	if r.paces() {
		s.lapse()
	}
	if loop.Contains(r.source.Root.Block) && (s.round == nil || !s.round.Contains(header)) {
		if s.round != nil {
			s.flags &^= lastResort
		}
		s.round = loop
	}
	if s.region == nil || !loop.Contains(s.region.block) || s.suspended(header) {
		return
	}
	s.loop, s.flags = loop, s.flags&^(lastResort|searching)
	switch {
	case !r.continues(s.region, loop):
		s.flags |= lastResort
	case r.searches(s.region, loop):
		s.flags |= searching
	default:
		s.closeRegion()
	}
}

// searches says whether a known payload may end the loop, so that reaching its end says something about every member.
func (r *run) searches(g *region, loop *ssa.Loop) bool {
	return slices.ContainsFunc(r.Func.Blocks[g.block.Order+1:], func(b *ssa.Block) bool {
		leaves := func(e ssa.Edge) bool { return !loop.Contains(e.To) && e.To.Returns() }
		return loop.Contains(b) && b.Cond() != nil && slices.ContainsFunc(b.Succs, leaves) && r.failureEdge(b) < 0 &&
			r.knownSide(g).Has(b.Order) && (r.isDerived(b.Cond()) || r.underPayload(g, b))
	})
}

// underPayload says whether a condition on the payload decides, within the region, whether b runs.
func (r *run) underPayload(g *region, b *ssa.Block) bool {
	for above := b.Idom; above != nil && above.Order > g.block.Order; above = above.Idom {
		if above.Cond() != nil && r.isDerived(above.Cond()) && !b.Postdominates(above) {
			return true
		}
	}
	return false
}

// failureEdge returns the successor that b takes on a non-nil error or abstention, or -1 if it tests none.
func (a *analysis) failureEdge(b *ssa.Block) int {
	if b.Cond() == nil {
		return -1
	}
	switch v, sign := asked(b.Cond()); {
	case !a.kind(v).Signals() && (!a.kind(v).Abstains() || isNilTest(b.Cond())):
		return -1
	case sign == summary.True:
		return 0
	}
	return 1
}

// isNilTest tells "p != nil", for a pointer to an outcome, from a test of the outcome.
func isNilTest(cond *ssa.Value) bool {
	for cond.Op == ssa.Not {
		cond = cond.Args[0]
	}
	return cond.NilTest() != nil
}

// asked is [subject] that also sees through a predicate to its argument.
func asked(cond *ssa.Value) (*ssa.Value, summary.Truth) {
	v, sign := subject(cond)
	if c := v.Callee(); c.Has(summary.Tests) && len(c.Given) > 0 && c.Given[0].Param < v.Site.Written {
		for _, ending := range c.Given[0].Cases {
			if says := ending.Results.At(0).Says(); ending.Match != summary.Ordinary && says != summary.Unsure {
				return v.Args[c.Given[0].Param], sign * says
			}
		}
	}
	return v, sign
}

// dependent says whether the instruction v runs because of the test. It does not if the known side
// runs it too, or its twin, on every path but those that leave with a failure of their own.
func (r *run) dependent(s *state, v *ssa.Value) bool {
	g := s.region
	if g == nil || s.suspended(v.Block) {
		return false
	}
	seen := ssa.NewSet(len(r.Func.Blocks))
	met := false
	for work := g.alternatives(); len(work) > 0; r.budget-- {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case b == v.Block || slices.ContainsFunc(b.Instrs, func(w *ssa.Value) bool { return twins(v, w) }):
			met = true
		case b == g.until || b.IsHeader() && b.Loop.Contains(g.block):
			return true
		case seen.Add(b.Order):
			failure := r.failureEdge(b)
			for i, e := range b.Succs {
				if i != failure {
					work = append(work, e.To)
				}
			}
		}
	}
	return !met
}

// acts is [run.dependent] for what is no consequence in itself, and so may follow a search as it would any loop.
func (r *run) acts(s *state, v *ssa.Value) bool { return !s.is(searching) && r.dependent(s, v) }

func twins(v, w *ssa.Value) bool {
	if v.Op != w.Op {
		return false
	}
	switch v.Op {
	case ssa.Store:
		return slices.Equal(v.Place.Objects, w.Place.Objects) && (ssa.Equal(v.Args[1], w.Args[1]) || index.Moves(v) && index.Moves(w) && sameStep(v.Args[1], w.Args[1]))
	case ssa.Send, ssa.Call:
		return (v.Op == ssa.Send || v.Site.Callee == w.Site.Callee) && slices.EqualFunc(v.Args, w.Args, sameObject)
	}
	return false
}

func sameStep(v, w *ssa.Value) bool {
	return v.Op == ssa.Binary && w.Op == ssa.Binary && v.Token == w.Token && ssa.Equal(v.Args[1], w.Args[1])
}

// sameObject says whether two values are equal, or are versions of one pointer, map or channel.
func sameObject(v, w *ssa.Value) bool {
	if ssa.Equal(v, w) {
		return true
	}
	if v.Op == ssa.Ref && w.Op == ssa.Ref && v.Place != nil && w.Place != nil {
		return slices.Equal(v.Place.Objects, w.Place.Objects)
	}
	return ssa.Nillable(v.Type) && ssa.Any(v.Objects(), func(x *ssa.Value) bool {
		return ssa.Any(w.Objects(), func(y *ssa.Value) bool { return x.Same == y.Same })
	})
}

// onKnownSide says whether the known side has an instruction that passes the test.
func (r *run) onKnownSide(g *region, test func(*ssa.Value) bool) bool {
	known := r.knownSide(g)
	for _, b := range r.Func.Blocks[g.block.Order:] {
		if known.Has(b.Order) && slices.ContainsFunc(b.Instrs, test) {
			return true
		}
	}
	return false
}
