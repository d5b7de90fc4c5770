package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// leave applies a return statement. Its results are judged later, after the deferred calls.
func (r *run) leave(p *path, v *ssa.Value) {
	if v.Inlined {
		return
	}
	if r.Source.Summarised() && slices.ContainsFunc(v.Args, func(result *ssa.Value) bool { return r.Index.Harm(result, nil) != nil }) {
		p.State.summary.harms = true
	}
	r.raiseLooseCompare(p)
	if len(v.Args) > 0 && r.Source.Recorded() && r.LeavesApart(p, v.Block) && r.SkipsWork() {
		p.State.ownReturn = true
	}
	if p.AnyHas(v.Args, label.Holds) {
		r.drops.handledIn(v.Block)
		p.State.obligation.returned = true
	}
}

// yield applies the return of a closure. A callback in which the source lies is judged like a function.
func (r *run) yield(p *path, v *ssa.Value) {
	madeInside := track.Encloses(v, p.Test) || track.Encloses(v, r.Source.Root)
	if madeInside && p.AnyHas(v.Args, label.Holds) && worksWithin(r.Unit, v) {
		p.State.obligation.work = sharedWork
	}
	if r.HandsBack(p, v) {
		r.drops.handedBack = max(r.drops.handedBack, v.Block.Order)
		if o := &p.State.obligation; r.Source.Recorded() {
			o.handedBack, o.kept, o.released = true, false, false // a log in the closure does not free its caller
		}
	}
	if !track.Encloses(v, r.Source.Root) {
		return
	}
	if o := &p.State.obligation; o.mustFail && r.isOvertaken(p, v) {
		o.mustFail = false
	}
	if v.Inlined && !r.replacesDropped(p, v) {
		return
	}
	// A callback may say "stop" once it has put the abstention aside:
	//
	//	each(func(id string) bool {
	//		_, missing = score(id).Get()
	//		return missing == nil
	//	})
	if steers := len(v.Args) == 1 && index.IsBasic(v.Args[0].Type, types.IsBoolean) || isPolled(v); steers && p.Holding(label.Holds) {
		return
	}
	r.judgeResults(p, v, v.Type.(*types.Tuple))
}

// isPolled says whether a callback is the condition of a poll, whose Boolean only says whether to ask again.
func isPolled(yield *ssa.Value) bool {
	next := yield.Block.Last()
	return next.Op == ssa.Retry && next.Site.Summary.Callback(next.Index).Polls
}

// replacesDropped picks the closures that are called directly and are judged all the same. Their results are otherwise
// checked where the caller uses them. The exception is a closure that has already dropped the abstention:
//
//	err := func() error {
//		if _, abs := o.Get(); abs != nil {
//			return errMissing // reported here
//		}
//		…
//	}()
func (r *run) replacesDropped(p *path, yield *ssa.Value) bool {
	signals := slices.ContainsFunc(yield.Args, func(result *ssa.Value) bool { return r.Kind(result) != index.Plain })
	flattened := slices.ContainsFunc(yield.Args, func(result *ssa.Value) bool { return r.isFlattened(p, result) })
	return signals && !p.Holding(label.Holds) && (flattened || !p.Holding(label.Text))
}

// isFlattened says whether v is an error that has only the abstention's text, as fmt.Errorf("%v", abs) has.
func (r *run) isFlattened(p *path, v *ssa.Value) bool {
	a := p.Value(v)
	return r.Kind(v) == index.Error && a.Has(label.Text) && !a.Has(label.Holds)
}

// finish applies the function's return.
func (r *run) finish(p *path, v *ssa.Value) {
	carries := r.judgeResults(p, v, r.Func.Signature.Results())
	if carries {
		r.drops.handledIn(v.Block)
	}
	r.end(p, carries)
	if p.State.obligation.mustFail {
		r.returnsWithout(p, v)
	}
	r.noteEnding(p, v)
}

// panicsWithReplacement raises a panic with an error that a helper has made in place of the abstention.
func (r *run) panicsWithReplacement(p *path, v *ssa.Value) {
	for _, arg := range v.Args {
		a := p.Value(arg)
		if !r.Source.Recorded() || !r.Kind(arg).Signals() || a.Has(label.Holds|label.Text) {
			continue
		}
		if chosen := track.ChosenByCallee(a); chosen != nil && chosen.Callee().Has(summary.Inferred) && chosen.Callee().Given != nil {
			r.Raise(p, event.Diverge{Instr: v, Operand: chosen, How: event.Replaces})
		}
	}
}

// halt applies a panic, or a call that does not return.
func (r *run) halt(p *path, v *ssa.Value) {
	r.raiseLooseCompare(p)
	if v.Node != nil {
		p.Exit = v
	}
	r.end(p, r.Source.Recordless())
	r.noteEnding(p, nil)
}
