package abstention

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// skipDistance is the least number of blocks worth skipping, since a skip forgets the conditions on the way.
const skipDistance = 64

// nextConcern skips, from the start of a block, the branches that rejoin before anything uses what the path holds.
// Without that, a function with many sources would cost the square of its size.
func (r *run) nextConcern(p *path, from *ssa.Block) *ssa.Block {
	idle := p.Undecided() && p.State.enum.loose == nil && !r.Source.Summarised()
	if !idle || from.Ipdom == nil || len(r.Func.Blocks) <= skipDistance {
		return from
	}
	limit := r.nextStop(from)
	if limit <= from.Order+skipDistance {
		return from
	}
	for v := range p.Live() {
		limit = min(limit, v.NextUse(from.Order))
	}
	to := from
	for limit-from.Order > skipDistance && to.Ipdom != nil && to.Ipdom.Order <= limit && to.Dominates(to.Ipdom) {
		to = to.Ipdom
	}
	r.Budget -= (to.Order - from.Order) / skipDistance
	return to
}

// nextStop returns the order of the first block from b on that is in a loop, leaves the function or may end an abstaining path.
func (r *run) nextStop(b *ssa.Block) int {
	if r.nextStops == nil {
		n := len(r.Func.Blocks)
		r.nextStops = make([]int, n+1)
		r.nextStops[n] = n
		for i, block := range slices.Backward(r.Func.Blocks) {
			r.nextStops[i] = r.nextStops[i+1]
			if block.Loop != nil || slices.ContainsFunc(block.Instrs, func(v *ssa.Value) bool {
				return v.Op == ssa.Leave || v.Op == ssa.Panic || v.Op == ssa.Return || v.Callee().Has(summary.Reconciles)
			}) {
				r.nextStops[i] = i
			}
		}
	}
	return r.nextStops[b.Order]
}
