package flow

import (
	"iter"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// noteLoss looks, on the way to a block, for an untested abstention that nothing holds any more.
func (r *run) noteLoss(s *state, to *ssa.Block) {
	if r.owes(s) && !s.is(tested|lost) && !s.holding(holds|text) {
		r.lose(s, to)
	}
}

func (r *run) lose(s *state, at *ssa.Block) {
	s.flags |= lost
	overwritten := s.round != nil && s.round.Contains(at) && r.varies(s)
	switch {
	case overwritten, s.is(returned), s.is(classed) && !s.is(outranked|failing) && (at.Last() == nil || at.Last().Op != ssa.Leave || r.succeeds(at.Last())), r.fromEffect() && !s.is(outranked):
		r.sight(s, Sighting{Kind: Ignored, Instr: r.source.Root})
	case s.is(outranked):
		r.losses = append(r.losses, nil)
	case s.exit != nil:
		r.losses = append(r.losses, s.exit.Block)
	default:
		r.losses = append(r.losses, at)
	}
}

func (r *run) fromEffect() bool {
	c := r.source.Root.Callee()
	return c != nil && len(c.Effects) > 0
}

// judgeLosses reports an untested abstention that no path deals with, or that is dropped on a path that does not leave early.
func (r *run) judgeLosses() {
	if len(r.losses) == 0 {
		return
	}
	dealt := slices.ContainsFunc(r.dealt, func(b *ssa.Block) bool { return b.Order >= r.handedOver })
	if !dealt || slices.ContainsFunc(r.losses, func(b *ssa.Block) bool { return b != nil && !r.leavesEarly(b) }) {
		r.sight(&state{}, Sighting{Kind: Ignored, Instr: r.source.Root})
	}
}

// leavesEarly says whether every path from start leaves the function, or the source's turn of its loop, before it joins another.
func (r *run) leavesEarly(start *ssa.Block) bool {
	home := r.source.Root.Block
	if r.source.Root.Callee().Has(summary.Works) {
		return r.onlyFails(start)
	}
	// The arms of "a || b" lead to one block, and are no join of other paths.
	joins := func(b *ssa.Block) bool {
		return slices.ContainsFunc(b.Preds, func(p *ssa.Block) bool {
			return p.Cond() == nil && p.Order < b.Order && (b == start || !start.Dominates(p))
		})
	}
	ends := func(b *ssa.Block) bool {
		return b.Dominates(home) && b != home || home.Loop != nil && (!home.Loop.Contains(b) || goesRound(b) && b.Loop == home.Loop || b == home.Loop.Header)
	}
	for b := range r.onward(start, ends) {
		if joins(b) {
			return false
		}
	}
	return true
}

// onlyFails says whether every path from start fails, asks the source again, or returns ahead of what deals with it.
// A call that abstains halfway through its work has not merely been asked a question, so going on as usual does not pass it over.
func (r *run) onlyFails(start *ssa.Block) bool {
	home, again := r.source.Root.Block, false
	for b := range r.onward(start, func(b *ssa.Block) bool {
		again = again || b == home
		return b == home && start != home
	}) {
		early := slices.ContainsFunc(r.dealt, func(dealing *ssa.Block) bool {
			return dealing.Order > b.Order && (dealing.Last() == nil || dealing.Last().Op != ssa.Return)
		})
		if r.succeeds(b.Last()) && !early {
			return false
		}
	}
	return !again || home.Loop == nil || !r.varies(&state{status: status{round: home.Loop, flags: lastResort}})
}

// onward yields the blocks from start up to each return statement, short of those that stop accepts.
func (r *run) onward(start *ssa.Block, stop func(*ssa.Block) bool) iter.Seq[*ssa.Block] {
	return func(yield func(*ssa.Block) bool) {
		seen := ssa.NewSet(len(r.Func.Blocks))
		for work := []*ssa.Block{start}; len(work) > 0; r.budget-- {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if !seen.Add(b.Order) || stop(b) {
				continue
			}
			if !yield(b) {
				return
			}
			if last := b.Last(); last == nil || last.Op != ssa.Leave {
				for _, e := range b.Succs {
					work = append(work, e.To)
				}
			}
		}
	}
}

// succeeds says whether v is a return statement that gives no error and no abstention.
func (r *run) succeeds(v *ssa.Value) bool {
	return v != nil && v.Op == ssa.Leave && !v.Inlined && !slices.ContainsFunc(v.Args, func(result *ssa.Value) bool {
		return r.kind(result) != index.Plain && r.Index.Says(result) != summary.False
	})
}

func goesRound(b *ssa.Block) bool {
	return slices.ContainsFunc(b.Succs, func(e ssa.Edge) bool { return e.To.Order <= b.Order })
}
