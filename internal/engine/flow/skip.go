package flow

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// nextConcern skips, from the start of a block, the branches that rejoin before anything uses what s holds.
// Without that, a function with many sources would cost the square of its size.
func (r *run) nextConcern(s *state, from *ssa.Block) *ssa.Block {
	if from.Ipdom == nil || s.region != nil || s.steer != nil || s.looseCompare != nil ||
		r.source.world > recordless || r.source.summarised() || r.plainUntil(from) <= from.Order+skipDistance {
		return from
	}
	limit := r.plainUntil(from)
	for _, b := range s.facts {
		limit = min(limit, b.value.NextUse(from.Order))
	}
	to := from
	for limit-from.Order > skipDistance && to.Ipdom != nil && to.Ipdom.Order <= limit && to.Dominates(to.Ipdom) {
		to = to.Ipdom
	}
	r.budget -= (to.Order - from.Order) / skipDistance
	return to
}

// skipDistance is the least number of blocks worth skipping, since a skip forgets the conditions on the way.
const skipDistance = 64

// plainUntil returns the order of the first block from b on that is in a loop, leaves the function or may end an abstaining path.
func (a *analysis) plainUntil(b *ssa.Block) int {
	if a.plain == nil {
		a.plain = make([]int, len(a.Func.Blocks)+1)
		a.plain[len(a.Func.Blocks)] = len(a.Func.Blocks)
		for i, block := range slices.Backward(a.Func.Blocks) {
			a.plain[i] = a.plain[i+1]
			if block.Loop != nil || slices.ContainsFunc(block.Instrs, func(v *ssa.Value) bool {
				return v.Op == ssa.Leave || v.Op == ssa.Panic || v.Op == ssa.Return || v.Callee().Has(summary.Reconciles)
			}) {
				a.plain[i] = i
			}
		}
	}
	return a.plain[b.Order]
}
