package rules

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// passedPredicate finds a predicate that is used as a value, and reports it if filtering is what it is used for, or is not:
//
//	known := slices.DeleteFunc(scores, missing)
func passedPredicate(filtering bool) func(*check.Pass, *ssa.Value) {
	return func(pass *check.Pass, v *ssa.Value) {
		if v.Op != ssa.FuncRef && v.Op != ssa.Closure || !v.Site.Summary.Has(summary.Predicate) {
			return
		}
		i := slices.IndexFunc(v.Uses, func(use *ssa.Value) bool { return !onlyBranchesOn(pass.Index, use, v) })
		if i >= 0 && filters(pass, v.Uses[i]) == filtering {
			pass.Report(check.Diagnostic{Instr: v.Uses[i], Value: v, At: v.Node})
		}
	}
}

// onlyBranchesOn says whether an instruction calls a predicate, or gives it to a library that only branches on it.
func onlyBranchesOn(x *index.Index, use, predicate *ssa.Value) bool {
	switch use.Op {
	case ssa.Call:
		return use.Site.Func == predicate || use.Callee().Has(summary.Steers|summary.Boundary)
	case ssa.Update:
		return x.Of(use.Object).Has(summary.Steers)
	case ssa.Store:
		objects := use.Place.Objects
		return len(objects) > 0 && x.Of(objects[len(objects)-1]).Has(summary.Steers)
	}
	return use.Op == ssa.Mutated || use.Op == ssa.Leave
}

// filters says whether a call gives back a collection like the one that it is given.
func filters(pass *check.Pass, call *ssa.Value) bool {
	return call.Callee().Plays(summary.Filter) || call.Op == ssa.Call && pass.Kind(call) == index.Outcomes
}
