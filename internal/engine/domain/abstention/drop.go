package abstention

import (
	"iter"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A dropLog gathers, over all the paths of a run, where an untested abstention is dropped and where it is handled.
// One path alone does not show whether dropping it is a fault:
//
//	score := bureau.Score(id)
//	if closed {
//		return nil // sound, since the other paths handle it
//	}
type dropLog struct {
	handled []*ssa.Block // where it is tested or carried
	dropped []*ssa.Block // where paths go once they have dropped it; nil for one that returns another abstention

	// handedBack is the order of the last block in which a closure returned it. What handled it before does not count.
	handedBack int
	inWorker   bool // such a closure stores or sends something
}

func (l *dropLog) handledIn(b *ssa.Block) { l.handled = append(l.handled, b) }

// noteDrop looks, on the way to a block, for an untested abstention that nothing holds any more.
func (r *run) noteDrop(p *path, to *ssa.Block) {
	if r.owes(p) && !p.Tested && !p.State.obligation.dropped && !p.Holding(label.Holds|label.Text) {
		r.drop(p, to)
	}
}

func (r *run) drop(p *path, at *ssa.Block) {
	o := &p.State.obligation
	o.dropped = true
	overwritten := p.Region.Round != nil && p.Region.Round.Contains(at) && r.Varies(p.Region)
	goesOn := at.Last() == nil || at.Last().Op != ssa.Leave || r.succeeds(at.Last())
	// "if abs.Class() == Timeout { … }" shows that the author knew of it, and the other classes get through.
	slipsThrough := o.classified && !o.outranked && !p.Failing && goesOn
	switch {
	case overwritten, o.returned, slipsThrough, r.fromEffect() && !o.outranked:
		r.Raise(p, event.Drop{Instr: r.Source.Root, When: event.Untested})
	case o.outranked:
		r.drops.dropped = append(r.drops.dropped, nil)
	case p.Exit != nil:
		r.drops.dropped = append(r.drops.dropped, p.Exit.Block)
	default:
		r.drops.dropped = append(r.drops.dropped, at)
	}
}

// judgeDrops raises an untested abstention that no path handles, or that is dropped on a path that does not leave early.
func (r *run) judgeDrops() {
	if len(r.drops.dropped) == 0 {
		return
	}
	handled := slices.ContainsFunc(r.drops.handled, func(b *ssa.Block) bool { return b.Order >= r.drops.handedBack })
	if !handled || slices.ContainsFunc(r.drops.dropped, func(b *ssa.Block) bool { return b != nil && !r.leavesEarly(b) }) {
		r.Raise(r.Begin(nil), event.Drop{Instr: r.Source.Root, When: event.Untested})
	}
}

// leavesEarly says whether every path from start leaves the function, or the source's turn of its loop, before it joins another.
func (r *run) leavesEarly(start *ssa.Block) bool {
	home := r.Source.Root.Block
	if r.skipsWork() {
		return r.onlyFails(start)
	}
	// The arms of "a || b" lead to one block, and are no join of other paths.
	joins := func(b *ssa.Block) bool {
		return slices.ContainsFunc(b.Preds, func(pred *ssa.Block) bool {
			return pred.Cond() == nil && pred.Order < b.Order && (b == start || !start.Dominates(pred))
		})
	}
	for b := range r.onward(start, func(b *ssa.Block) bool { return b.Dominates(home) && b != home || endsTurn(home.Loop, b) }) {
		if joins(b) {
			return false
		}
	}
	return true
}

// skipsWork says whether the abstention comes from code that stores or sends something, and so may have left that undone.
// That may be a worker which the function starts itself:
//
//	go settle(order, results)
//	got := <-results
func (r *run) skipsWork() bool {
	switch root := r.Source.Root; {
	case r.drops.inWorker:
		return true
	case root.Op == ssa.Receive:
		return ssa.Any(root.Args[0].Objects(), func(channel *ssa.Value) bool {
			return slices.ContainsFunc(channel.Uses, func(use *ssa.Value) bool { return worksBeside(use, -1) })
		})
	case root.Op == ssa.Mutated:
		return worksBeside(root.Args[1], root.Index)
	default:
		return root.Callee().Has(summary.Works)
	}
}

// worksBeside says whether a call does work besides delivering its result, on a channel or through the argument with this number.
func worksBeside(call *ssa.Value, result int) bool {
	c := call.Callee()
	return c.Has(summary.Alters) || c.Has(summary.Works) && slices.ContainsFunc(c.Writes, func(w summary.Write) bool { return w.Param != result })
}

// worksIn says whether the closure that a Yield ends stores or sends something that outlives the function.
func (r *run) worksIn(yield *ssa.Value) bool {
	return slices.ContainsFunc(r.Func.Values, func(v *ssa.Value) bool {
		return track.Works(v) && v.Node != nil && track.Encloses(yield, v)
	})
}

func endsTurn(loop *ssa.Loop, b *ssa.Block) bool {
	if loop == nil {
		return false
	}
	goesRound := slices.ContainsFunc(b.Succs, func(e ssa.Edge) bool { return e.To.Order <= b.Order })
	return !loop.Contains(b) || goesRound && b.Loop == loop || b == loop.Header
}

// onlyFails says whether every path from start fails, asks the source again, or returns ahead of what handles a [run.worksOnlyOnItself] call.
// A call that abstains halfway through its work has not merely been asked a question, so going on as usual does not excuse it.
func (r *run) onlyFails(start *ssa.Block) bool {
	home, again, mayLeaveEarly := r.Source.Root.Block, false, r.worksOnlyOnItself()
	for b := range r.onward(start, func(b *ssa.Block) bool {
		again = again || b == home
		return b == home && start != home
	}) {
		afterLoop := home.Loop != nil && !home.Dominates(b)
		early := mayLeaveEarly && !afterLoop && slices.ContainsFunc(r.drops.handled, func(handling *ssa.Block) bool {
			isDeferred := b.Ipdom != nil && b.Ipdom.Dominates(handling)
			return handling.Order > b.Order && !isDeferred && !r.standsAbove(handling, b)
		})
		if r.succeeds(b.Last()) && !early {
			return false
		}
	}
	return !again || home.Loop == nil || !r.Varies(track.OpenRegion{Round: home.Loop, Retrying: true})
}

// worksOnlyOnItself says whether the source is a method that writes only to its receiver, as one that fills a cache does.
func (r *run) worksOnlyOnItself() bool {
	call := r.Source.Root
	if call.Op != ssa.Call || !call.Site.Method || call.Callee() == nil {
		return false
	}
	writes := call.Callee().Writes
	return len(writes) > 0 && !slices.ContainsFunc(writes, func(w summary.Write) bool { return w.Param != 0 })
}

// standsAbove says whether the code of one block is written between the source and the end of another.
// The graph alone cannot tell a return that comes ahead of the handling from one that comes after it:
//
//	err := refresh(id)
//	if verbose {
//		return err
//	}
//	return nil // not early
func (r *run) standsAbove(b, other *ssa.Block) bool {
	last, end := b.Last(), other.Last()
	return last != nil && end != nil && r.Source.Root.Pos() < last.Pos() && last.Pos() < end.Pos()
}

// onward yields the blocks from start up to each return statement, short of those that stop accepts.
func (r *run) onward(start *ssa.Block, stop func(*ssa.Block) bool) iter.Seq[*ssa.Block] {
	return func(yield func(*ssa.Block) bool) {
		seen := ssa.NewSet(len(r.Func.Blocks))
		for work := []*ssa.Block{start}; len(work) > 0; r.Budget-- {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if !seen.Add(b.Order) || stop(b) {
				continue
			}
			if !yield(b) {
				return
			}
			if last := b.Last(); last == nil || last.Op != ssa.Leave || r.goesOnUntold(last) {
				for _, e := range b.Succs {
					work = append(work, e.To)
				}
			}
		}
	}
}

// goesOnUntold says whether a return statement ends a closure without telling its caller of work that was left undone.
//
//	group.Go(func() error {
//		…
//		return nil
//	})
func (r *run) goesOnUntold(leave *ssa.Value) bool {
	if !leave.Inlined || !r.skipsWork() {
		return false
	}
	r.Budget -= len(r.Func.Values) / 16
	i := slices.IndexFunc(r.Func.Values[leave.ID:], func(v *ssa.Value) bool { return v.Op == ssa.Yield && track.Encloses(v, leave) })
	return i >= 0 && !slices.ContainsFunc(r.Func.Values[leave.ID+i].Args, func(result *ssa.Value) bool {
		// The closure's results merge those of all its return statements.
		if slot := slices.Index(result.Block.Preds, leave.Block); result.Op == ssa.Phi && slot >= 0 {
			result = result.Args[slot]
		}
		return r.mayFail(result)
	})
}

// succeeds says whether v is a return statement of the function that gives no error and no abstention.
func (r *run) succeeds(v *ssa.Value) bool {
	return v != nil && v.Op == ssa.Leave && !v.Inlined && !slices.ContainsFunc(v.Args, r.mayFail)
}

// mayFail says whether a result may be an error or an abstention.
func (r *run) mayFail(result *ssa.Value) bool {
	return r.Kind(result) != index.Plain && r.Index.Says(result) != summary.False
}
