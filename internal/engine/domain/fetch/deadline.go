package fetch

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// cutShort says whether v is an aggregate of what a loop had received when the source, a deadline, ended it:
//
//	for len(crates) < rows {
//		select {
//		case <-ctx.Done():
//			return abstaintype.Sum(crates...)
//		case row := <-weighed:
//			crates = append(crates, row)
//		}
//	}
func (r *run) cutShort(p *path, v *ssa.Value) bool {
	if !r.hasLeftLoop(p) {
		return false
	}
	loop := r.Source.Root.Block.Preds[0].Loop
	isCarried := func(v *ssa.Value) bool { return v.Op == ssa.Phi && v.Block == loop.Header }
	inputs := v.Inputs(func(v *ssa.Value) bool { return isCarried(v) || v.Op == ssa.Call && !index.IsPure(v) })
	abstains := func(v *ssa.Value) bool { return r.Kind(v) == index.Outcome && r.Index.Says(v) == summary.True }
	gathered := ssa.Any(inputs, func(v *ssa.Value) bool { return isCarried(v) && gathers(v, loop) })
	return gathered && !ssa.Any(inputs, abstains) && r.endsOtherwise(loop)
}

// hasLeftLoop says whether the source is a deadline in a loop, which the path has neither gone round nor checked since.
func (r *run) hasLeftLoop(p *path) bool {
	root := r.Source.Root
	return root.Op == ssa.Receive && root.Block.Preds[0].Loop != nil && !p.State.counted
}

// endsOtherwise says whether the loop can also finish its work. One that only a timer ends measures over a window of time.
func (r *run) endsOtherwise(loop *ssa.Loop) bool {
	return slices.ContainsFunc(r.Func.Blocks, func(b *ssa.Block) bool {
		branches := b.Last() != nil && (b.Last().Op == ssa.If || b.Last().Op == ssa.Range)
		return branches && loop.Contains(b) && slices.ContainsFunc(b.Succs, func(e ssa.Edge) bool { return !loop.Contains(e.To) })
	})
}

// gathers says whether a loop adds to a variable what it receives. A slot that it has not filled yet still abstains.
func gathers(phi *ssa.Value, loop *ssa.Loop) bool {
	received := func(v *ssa.Value) bool { return v.Op == ssa.Receive && !index.Expires(v.Args[0]) }
	return ssa.Any(phi.Leaves(), func(step *ssa.Value) bool {
		adds := step.Op == ssa.Insert && len(step.Args) == 2 || step.Op == ssa.Binary || step.Callee().Plays(summary.Combine)
		return adds && loop.Contains(step.Block) && step.ComesFrom(phi) && ssa.Any(step.Inputs(nil), received)
	})
}

// mayCount says whether a condition after the deadline may ask if everything has arrived, as "len(crates) < rows" does.
// "len(crates) == 0" does not.
func mayCount(cond *ssa.Value) bool {
	asked, _ := control.Subject(cond)
	if asked.IsComparison() {
		return !slices.ContainsFunc(asked.Args, (*ssa.Value).IsZero) || asked.Args[0].Op != ssa.Len
	}
	return asked.Callee().Has(summary.Timeout) // ctx.Err() != nil
}
