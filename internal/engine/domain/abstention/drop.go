package abstention

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A dropLog gathers, over all the paths of a run, where an untested abstention is dropped and where it is handled.
// One path alone does not show whether dropping it is a fault:
//
//	score := bureau.Score(id)
//	if closed {
//		return nil // sound, since the other paths handle it
//	}
type dropLog struct {
	any       bool         // some path drops it
	handled   []*ssa.Block // where it is tested or carried
	dropped   []*ssa.Block // where those paths go that must leave early
	successes []*ssa.Value // the return statements that succeed ahead of an error from [ownWork]

	// handedBack is the order of the last block in which a closure returned it. What handled it before does not count.
	handedBack int
}

func (l *dropLog) handledIn(b *ssa.Block) { l.handled = append(l.handled, b) }

// noteDrop looks, on the way to a block, for an untested abstention that nothing holds any more, and that no test still awaits.
func (r *run) noteDrop(p *path, to *ssa.Block) {
	const shown = label.Holds | label.Text | label.Presence | label.Count | label.Detail
	if r.owes(p) && !p.Tested && !p.State.obligation.dropped && !p.Holding(shown) {
		r.drop(p, to)
	}
}

func (r *run) drop(p *path, at *ssa.Block) {
	o := &p.State.obligation
	o.dropped, r.drops.any = true, true
	overwritten := p.Region.Round != nil && p.Region.Round.Contains(at) && r.Varies(p.Region)
	switch {
	case overwritten, o.returned:
		r.ignored(p)
	case o.outranked && o.work != sharedWork:
	case !o.outranked && (r.fromEffect() || o.classified && o.work != noWork):
		r.ignored(p)
	case o.work != noWork, o.classified: // "if abs.Class() == Timeout { … }" shows that the author knew of it, and the other classes get through
		o.mustFail = true
	case p.Exit != nil:
		r.drops.dropped = append(r.drops.dropped, p.Exit.Block)
	default:
		r.drops.dropped = append(r.drops.dropped, at)
	}
}

// judgeDrops raises an untested abstention that no path handles, or that is dropped on a path that does not leave early.
func (r *run) judgeDrops() {
	log := &r.drops
	if !log.any {
		return
	}
	handled := slices.ContainsFunc(log.handled, func(b *ssa.Block) bool { return b.Order >= log.handedBack })
	if !handled || slices.ContainsFunc(log.dropped, r.rejoins) || slices.ContainsFunc(log.successes, r.followsHandling) {
		r.ignored(r.Begin(nil))
	}
}

func (r *run) ignored(p *path) { r.Raise(p, event.Drop{Instr: r.Source.Root, When: event.Untested}) }

// rejoins says whether a path from start joins another before it leaves the function, or the source's turn of its loop.
func (r *run) rejoins(start *ssa.Block) bool {
	home, seen := r.Source.Root.Block, ssa.NewSet(len(r.Func.Blocks))
	for work := []*ssa.Block{start}; len(work) > 0; r.Budget-- {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if !seen.Add(b.Order) || b.Dominates(home) && b != home || endsTurn(home.Loop, b) {
			continue
		}
		// The arms of "a || b" lead to one block, and are no join of other paths.
		if slices.ContainsFunc(b.Preds, func(pred *ssa.Block) bool {
			return pred.Cond() == nil && pred.Order < b.Order && (b == start || !start.Dominates(pred))
		}) {
			return true
		}
		if last := b.Last(); last == nil || last.Op != ssa.Leave {
			for _, e := range b.Succs {
				work = append(work, e.To)
			}
		}
	}
	return false
}

func endsTurn(loop *ssa.Loop, b *ssa.Block) bool {
	if loop == nil {
		return false
	}
	goesRound := slices.ContainsFunc(b.Succs, func(e ssa.Edge) bool { return e.To.Order <= b.Order })
	return !loop.Contains(b) || goesRound && b.Loop == loop || b == loop.Header
}
