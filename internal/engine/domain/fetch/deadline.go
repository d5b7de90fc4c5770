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
	loop := r.loop()
	isCarried := func(v *ssa.Value) bool { return v.Op == ssa.Phi && v.Block == loop.Header }
	inputs := v.Inputs(func(v *ssa.Value) bool { return isCarried(v) || v.Op == ssa.Call && !index.IsPure(v) })
	abstains := func(v *ssa.Value) bool { return r.Kind(v) == index.Outcome && r.Index.Says(v) == summary.True }
	gathered := ssa.Any(inputs, func(v *ssa.Value) bool { return isCarried(v) && gathers(v, loop) })
	return gathered && !ssa.Any(inputs, abstains) && r.endsOtherwise(loop)
}

// hasLeftLoop says whether the source is a deadline in a loop, which the path has neither gone round nor checked since.
func (r *run) hasLeftLoop(p *path) bool {
	return r.isDeadline() && r.loop() != nil && p.Tested && !p.State.counted
}

// isDeadline says whether the source is the end of a wait: a case of a select, or ctx.Err().
func (r *run) isDeadline() bool {
	return r.Source.Root.Op == ssa.Receive || r.Index.IsContextError(r.Source.Root)
}

// loop returns the loop in which the deadline is looked for, or nil.
func (r *run) loop() *ssa.Loop {
	root := r.Source.Root
	if root.Op == ssa.Receive {
		return root.Block.Preds[0].Loop
	}
	return root.Block.Loop
}

// takesTurns says whether a block heads the deadline's loop, and that has one turn for each member. Going round then gives a member up:
//
//	for range rows {
//		select {
//		case row := <-weighed:
//			crates = append(crates, row)
//		case <-time.After(patience):
//		}
//	}
func (r *run) takesTurns(header *ssa.Block) bool {
	if loop := r.loop(); loop == nil || loop.Header != header || header.Last() == nil {
		return false
	}
	if cond := header.Cond(); cond != nil {
		stays := func(step *ssa.Value) bool { return !index.IsIncrement(step) && step.Op != ssa.Const }
		return cond.IsComparison() && cond.Args[0].Op == ssa.Phi && !slices.ContainsFunc(cond.Args[0].Args, stays)
	}
	return header.Last().Op == ssa.Range && !index.IsChannel(header.Last().Args[0].Type)
}

// endsOtherwise says whether the loop can also finish its work. One that only a timer ends measures over a window of time.
func (r *run) endsOtherwise(loop *ssa.Loop) bool {
	return slices.ContainsFunc(r.Func.Blocks, func(b *ssa.Block) bool {
		branches := b.Last() != nil && (b.Last().Op == ssa.If || b.Last().Op == ssa.Range) && !r.testsDeadline(b)
		return branches && loop.Contains(b) && slices.ContainsFunc(b.Succs, func(e ssa.Edge) bool { return !loop.Contains(e.To) })
	})
}

// testsDeadline says whether a block branches on the source itself, as "if ctx.Err() != nil" does.
func (r *run) testsDeadline(b *ssa.Block) bool {
	if b.Cond() == nil {
		return false
	}
	asked, _ := control.Subject(b.Cond())
	return asked == r.Source.Root
}

// gathers says whether a loop adds to a variable what it receives. A slot that it has not filled yet still abstains.
func gathers(phi *ssa.Value, loop *ssa.Loop) bool {
	received := func(v *ssa.Value) bool {
		return v.Op == ssa.Receive && !index.Expires(v.Args[0]) || v.Op == ssa.Call && loop.Contains(v.Block) && index.ReadsStore(v)
	}
	return ssa.Any(phi.Leaves(), func(step *ssa.Value) bool {
		adds := step.Op == ssa.Insert && len(step.Args) == 2 || step.Op == ssa.Binary || step.Callee().Plays(summary.Combine)
		return adds && loop.Contains(step.Block) && step.ComesFrom(phi) && ssa.Any(step.Inputs(nil), received)
	})
}

// mayCount says whether a condition after the deadline may ask if everything has arrived, as "len(crates) < rows" does.
// "len(crates) == 0" does not.
func (r *run) mayCount(branch *ssa.Value) bool {
	if r.testsDeadline(branch.Block) || r.takesTurns(branch.Block) {
		return false
	}
	asked, _ := control.Subject(branch.Args[0])
	if asked.IsComparison() {
		return !slices.ContainsFunc(asked.Args, (*ssa.Value).IsZero) || asked.Args[0].Op != ssa.Len
	}
	return asked.Callee().Has(summary.Timeout) // ctx.Err() != nil
}
