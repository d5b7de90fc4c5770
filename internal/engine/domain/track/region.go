package track

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// An OpenRegion is the code that runs because a test has found the source missing, while a path is inside it.
type OpenRegion struct {
	*control.Region // nil outside

	// Loop is the loop that the region has gone round. What its later turns do is not caused by this turn's test.
	Loop *ssa.Loop

	// Round is the outermost loop around the source that has gone round. It outlasts the region.
	Round *ssa.Loop

	// Retrying is set if the loop goes round only on failure. It outlasts the region.
	Retrying bool

	// Searching is set if a known payload may end the loop, so that reaching its end says something about every member.
	Searching bool

	// ByCount is set if the test was on the number of abstentions.
	ByCount bool
}

// IsOpen says whether the path is inside a region.
func (o *OpenRegion) IsOpen() bool { return o.Region != nil }

func (o *OpenRegion) close() { *o = OpenRegion{Round: o.Round, Retrying: o.Retrying} }

// suspended says whether b belongs to a later turn of the loop in which the test stood.
func (o *OpenRegion) suspended(b *ssa.Block) bool { return o.Loop != nil && o.Loop.Contains(b) }

// DependsOnTest says whether the instruction v runs because of the test.
func (r *Run[S]) DependsOnTest(p *Path[S], v *ssa.Value) bool {
	return p.Region.IsOpen() && !p.Region.suspended(v.Block) && r.Decides(p.Region.Region, v)
}

// ActsOnTest is [Run.DependsOnTest] for what is no consequence in itself, and so may follow a search as it would any loop.
func (r *Run[S]) ActsOnTest(p *Path[S], v *ssa.Value) bool {
	return !p.Region.Searching && r.DependsOnTest(p, v)
}

// goRound applies a jump back to the start of a loop.
func (r *Run[S]) goRound(p *Path[S], loop *ssa.Loop) {
	open := &p.Region
	if loop.Contains(r.Source.Root.Block) && (open.Round == nil || !open.Round.Contains(loop.Header)) {
		open.Retrying = open.Retrying && open.Round == nil
		open.Round = loop
	}
	if !open.IsOpen() || !loop.Contains(open.Block) || open.suspended(loop.Header) {
		return
	}
	open.Loop, open.Retrying, open.Searching = loop, false, false
	switch {
	case !r.OtherSideContinues(open.Region, loop):
		open.Retrying = true
	case r.searches(open.Region, loop):
		open.Searching = true
	default:
		open.close()
	}
}

// searches says whether a known payload may end the loop:
//
//	for _, o := range scores {
//		if n, abs := o.Get(); abs == nil && n < 600 {
//			return true
//		}
//	}
//	return false // also if the low score was the missing one
func (r *Run[S]) searches(region *control.Region, loop *ssa.Loop) bool {
	leaves := func(e ssa.Edge) bool { return !loop.Contains(e.To) && e.To.Returns() }
	return slices.ContainsFunc(r.Func.Blocks[region.Block.Order+1:], func(b *ssa.Block) bool {
		endsLoop := loop.Contains(b) && b.Cond() != nil && slices.ContainsFunc(b.Succs, leaves)
		if !endsLoop || r.FailureEdge(b) >= 0 || !r.OnOtherSide(region, b) {
			return false
		}
		return r.IsDerived(b.Cond()) || r.UnderPayload(region, b)
	})
}

// UnderPayload says whether a condition on the payload decides, within the region, whether b runs.
func (r *Run[S]) UnderPayload(region *control.Region, b *ssa.Block) bool {
	for above := b.Idom; above != nil && above.Order > region.Block.Order; above = above.Idom {
		if above.Cond() != nil && r.IsDerived(above.Cond()) && !b.Postdominates(above) {
			return true
		}
	}
	return false
}

// LeavesApart says whether b ends in a return statement that only the abstaining side reaches, and that does not carry the abstention.
func (r *Run[S]) LeavesApart(p *Path[S], b *ssa.Block) bool {
	open := p.Region
	if !open.IsOpen() || open.Loop != nil || open.ByCount {
		return false
	}
	return b.Order > open.Block.Order && !p.AnyHas(b.Last().Args, label.Holds) && !r.OnOtherSide(open.Region, b)
}

// SkipsWork says whether the other side of a test stores or sends something that outlives the function.
func (r *Run[S]) SkipsWork() bool {
	return slices.ContainsFunc(r.opened, func(region *control.Region) bool { return r.OtherSideHas(region, Works) })
}

// Works says whether an instruction stores or sends something that outlives the function.
func Works(v *ssa.Value) bool {
	return v.Op == ssa.Send || v.Op == ssa.Store && v.Outlives() != 0 || v.Callee().Has(summary.Works|summary.Effect)
}
