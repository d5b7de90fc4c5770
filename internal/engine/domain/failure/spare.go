package failure

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A reprieve is what would have kept an act from running, had the source answered.
type reprieve struct {
	found bool

	// guard is the test of the source's result that refuses or skips the act for an answer that is not zero.
	// It is nil if only the absence of the error does.
	guard *ssa.Value

	// refusal is where that test leads for such an answer.
	refusal *ssa.Block

	// always is set if no path of the other side leads to the act.
	always bool
}

// spares looks along the other side of an opening for a way past an act. Such a way takes no failure's edge,
// does not do the like itself, and does not first rejoin the failed run.
func (r *run) spares(o opening, act *call) reprieve {
	type step struct {
		block, refusal *ssa.Block
		guard          *ssa.Value
	}
	result := reprieve{always: true}
	shared := r.between(o.Target(), act.Block)
	first := step{block: o.Others()[0]}
	if o.because != tested {
		first.guard, first.refusal = o.Block.Last().Args[0], first.block
	}
	type visit struct {
		block   *ssa.Block
		guarded bool
	}
	seen := map[visit]bool{}
	for work := []step{first}; len(work) > 0; r.Budget-- {
		at := work[len(work)-1]
		work = work[:len(work)-1]
		b := at.block
		switch {
		case seen[visit{b, at.guard != nil}]:
			continue
		case shared.Has(b.Order), slices.ContainsFunc(b.Instrs, func(v *ssa.Value) bool { return r.doesTheLike(v, act) }):
			result.always = false
			continue
		case act.forgets && r.givesUp(b), b == o.Block && !isInside(b, act.Block):
			continue
		case len(b.Succs) == 0, b.IsHeader() && b.Order <= o.Block.Order && isInside(b, act.Block):
			if result.found = true; at.guard != nil {
				result.guard, result.refusal = at.guard, at.refusal
			}
			continue
		}
		seen[visit{b, at.guard != nil}] = true
		edges, guard := r.waysOn(b)
		for _, i := range edges {
			next := step{b.Succs[i].To, at.refusal, at.guard}
			if at.guard == nil && guard >= 0 && i == guard {
				next.guard, next.refusal = b.Last().Args[0], next.block
			}
			work = append(work, next)
		}
	}
	return result
}

// isInside says whether a block lies in the loop that starts at header.
func isInside(header, b *ssa.Block) bool { return header.IsHeader() && header.Loop.Contains(b) }

// between returns the blocks on the ways from one block to another, without going round a loop.
func (f *function) between(from, to *ssa.Block) *ssa.Set {
	ahead, both := ssa.NewSet(len(f.Func.Blocks)), ssa.NewSet(len(f.Func.Blocks))
	if from.Order > to.Order {
		both.Add(to.Order)
		return both
	}
	blocks := f.Func.Blocks[from.Order : to.Order+1]
	f.Budget -= len(blocks) / 8
	for _, b := range blocks {
		if b == from || slices.ContainsFunc(b.Preds, func(pred *ssa.Block) bool { return ahead.Has(pred.Order) }) {
			ahead.Add(b.Order)
		}
	}
	for _, b := range slices.Backward(blocks) {
		if b == to || ahead.Has(b.Order) && slices.ContainsFunc(b.Succs, func(e ssa.Edge) bool { return both.Has(e.To.Order) }) {
			both.Add(b.Order)
		}
	}
	return both
}

// doesTheLike says whether v is an act of the same kind. A test that chooses between two deletions protects nothing.
func (r *run) doesTheLike(v *ssa.Value, act *call) bool {
	switch c := r.calls[v]; {
	case c == nil:
		return false
	case act.forgets:
		return c.forgets
	case act.does(summary.Removes):
		_, removes := r.removal(c)
		return removes
	default:
		return c.Site.Callee == act.Site.Callee && c.name == act.name && slices.EqualFunc(c.Written(), act.Written(), control.SameObject)
	}
}

// givesUp says whether a block reports an error of its own.
func (r *run) givesUp(b *ssa.Block) bool {
	return slices.ContainsFunc(b.Instrs, func(v *ssa.Value) bool {
		if c := r.calls[v]; c != nil {
			return c.complains
		}
		return v.Op == ssa.Leave && slices.ContainsFunc(v.Args, r.isSurelyError)
	})
}

// waysOn returns the successors that a block may take when the source has answered, and the one that takes an answer that is not zero, or -1.
func (r *run) waysOn(b *ssa.Block) (edges []int, guard int) {
	last := b.Last()
	switch failing := r.failureEdge(b); {
	case len(b.Succs) == 1:
		return []int{0}, -1
	case failing >= 0:
		return []int{1 - failing}, -1
	case last != nil && last.Op == ssa.Range && r.isResult(last.Args[0]):
		return []int{0, 1}, 0
	case last != nil && last.Op == ssa.Range:
		return []int{0, 1}, -1
	case b.Cond() == nil:
		return []int{len(b.Succs) - 1}, -1 // a select that waits for a context refuses nothing
	}
	if ifZero := r.truthIfZero(b.Cond()); ifZero != summary.Unsure {
		guard = control.Successor(-ifZero)
		return []int{0, 1}, guard
	}
	return []int{0, 1}, -1
}

// isResult says whether v is one of the source's results other than its error, or a part of one.
func (r *run) isResult(v *ssa.Value) bool {
	root := v.Root()
	isOwn := root == r.source.Root || r.source.call != nil && r.fills(r.source.call, root)
	return isOwn && r.Kind(v) != index.Error
}

// truthIfZero evaluates a condition on the source's results, for a run in which they are zero.
func (r *run) truthIfZero(cond *ssa.Value) summary.Truth {
	scratch := &path{Env: r.NewEnv()}
	var evaluate func(v *ssa.Value)
	evaluate = func(v *ssa.Value) {
		root := v.Root()
		switch c := r.calls[root]; {
		case r.isResult(v):
			scratch.Bind(root, theZero)
		case c != nil && !c.Asks, root.Op == ssa.Not, root.Op == ssa.Len, root.Op == ssa.Binary, root.Op == ssa.Convert, root.Op == ssa.Elem:
			if !r.fromRead(root) || scratch.Value(root) != nil {
				return
			}
			for _, arg := range root.Args {
				evaluate(arg)
			}
			if c == nil {
				scratch.Bind(root, r.compute(scratch, root))
			} else if scratch.AnyRelated(root.Args) {
				scratch.Bind(root, r.results(scratch, c))
			}
		}
	}
	evaluate(cond)
	if a := scratch.Value(cond); a.Is(zero|absent) && index.IsBasic(cond.Type, types.IsBoolean) {
		return a.Truth()
	}
	return summary.Unsure
}
