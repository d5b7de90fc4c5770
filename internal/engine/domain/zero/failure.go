package zero

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// failureOf returns which result of a call says that it failed, or -1.
func (f *function) failureOf(call *ssa.Value) int {
	results := call.Site.Signature.Results()
	for i := range results.Len() {
		if t := results.At(i).Type(); f.Index.Kind(t) == index.Error || preset.IsDiagnostics(t) {
			return i
		}
	}
	return -1
}

// isPassedOn says whether the failure of a call becomes the function's own: it is returned, or added to the response, or an error is added for it.
// It is not where the function gives up quietly:
//
//	if req.Plan.Get(ctx, &plan).HasError() {
//		return
//	}
func (f *function) isPassedOn(call *ssa.Value) bool {
	i := f.failureOf(call)
	if i < 0 || call.Result(i) == nil {
		return false
	}
	seen := map[*ssa.Value]bool{}
	var passes func(failure *ssa.Value) bool
	passes = func(failure *ssa.Value) bool {
		if seen[failure] {
			return false
		}
		seen[failure] = true
		return slices.ContainsFunc(branchesOn(failure), f.alwaysRefuses) || slices.ContainsFunc(failure.Uses, func(use *ssa.Value) bool {
			switch {
			case use.Op == ssa.Return, use.Op == ssa.Store:
				return true
			case has(use, preset.ShowsFailure):
				return slices.ContainsFunc(branchesOn(use), f.alwaysRefuses)
			case has(use, preset.Reports):
				isLocal := use.Args[0].Op == ssa.Ref && use.Args[0].Place == nil
				return !isLocal || passes(use)
			case use.Op == ssa.Call:
				return use.Callee().Plays(summary.Errorf) && passes(use)
			case use.Op == ssa.Mutated:
				return has(use.Args[1], preset.Reports) && passes(use)
			}
			return slices.Contains([]ssa.Op{ssa.Phi, ssa.Concat, ssa.Insert, ssa.Ref}, use.Op) && passes(use)
		})
	}
	return passes(call.Result(i))
}

// alwaysRefuses says whether every path from an edge adds an error before the sides of the branch meet.
func (f *function) alwaysRefuses(e control.Edge) bool {
	refuses := func(v *ssa.Value) bool { return consequenceOf(v)&summary.Refuses != 0 }
	for b := e.Target(); b != nil && b != e.Block.Ipdom; b = b.Ipdom {
		if slices.ContainsFunc(b.Instrs, refuses) {
			return true
		}
	}
	return false
}
