package abstention

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// isRetry says whether a call that asks the source again does so because it abstained, and is not merely a second reading.
// A path that had an answer may come to it too, if the function returns what it gives:
//
//	if abs == nil && score > 0 {
//		return score
//	}
//	return bureau.Score(id)
func (r *run) isRetry(p *path, call *ssa.Value) bool {
	if !p.Region.IsOpen() {
		return false
	}
	return !r.OnOtherSide(p.Region.Region, call.Block) || slices.ContainsFunc(call.Uses, func(use *ssa.Value) bool { return use.Op == ssa.Leave })
}

// Returned ends the abstaining path when a reconciler answers.
func (r *run) Returned(p *path, call *ssa.Value, a *value.Value) *value.Value {
	awaited := r.Source.Recorded() && !p.Lapsed && (p.Tested || r.fromEffect())
	if awaited && r.isResumedBy(call) {
		r.Lapse(p)
		return a
	}
	if awaited && call.Callee().Has(summary.Reconciles) {
		a = r.Reconcile(p, call)
		r.Lapse(p)
	}
	return a
}

// isResumedBy says whether a call is a reconciler whose own error carries the same doubt, and is a source of its own:
//
//	if _, err := dispatcher.Do(ctx, op); err != nil {
//		_, err = dispatcher.Reconcile(ctx, op.ID)
//		return err
//	}
func (r *run) isResumedBy(call *ssa.Value) bool {
	root := r.Source.Root
	if !call.Callee().Has(summary.Reconciles) || root.Op != ssa.Call {
		return false
	}
	return library.IsDispatcher(call.Site.Callee) && library.IsDispatcher(root.Site.Callee)
}
