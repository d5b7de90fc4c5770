package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A workKind says what the code that gives an abstention does besides answering, and so may have left undone.
// No early return excuses dropping such an abstention:
//
//	err := fillSheet(sheet) // abstains before it has stored anything
//	if quiet {
//		return nil
//	}
type workKind uint8

const (
	noWork     workKind = iota
	ownWork             // a method writes only to its receiver, as to a cache, so a return may come ahead of its error
	sharedWork          // it stores or sends something else
)

// workBehind returns the work of all that the abstention of v may come from:
//
//	abstaintype.Sum(fee, settle(order))
//	abstaintype.Then(fee, func(cents int) abstaintype.Outcome[int] { ledger.Add(cents); … })
func workBehind(u *domain.Unit, v *ssa.Value) workKind {
	isOther := func(input *ssa.Value) bool {
		_, isTuple := input.Type.(*types.Tuple)
		return input != v && !isTuple && !u.Kind(input).Abstains()
	}
	isLast := func(input *ssa.Value) bool {
		return isOther(input) || input.Op == ssa.Mutated || input.Op == ssa.Receive
	}
	work := noWork
	for input := range v.Inputs(isLast) {
		if isOther(input) {
			continue
		}
		if work = max(work, workOf(input)); input.Op == ssa.Call && len(input.Site.Callbacks) > 0 && worksWithin(u, input) {
			return sharedWork
		}
	}
	return work
}

// workOf returns the work of a call, or of a worker that the function starts itself:
//
//	go settle(order, results)
//	got := <-results
func workOf(v *ssa.Value) workKind {
	works := false
	switch c := v.Callee(); {
	case v.Op == ssa.Receive:
		works = ssa.Any(v.Args[0].Objects(), func(channel *ssa.Value) bool {
			return slices.ContainsFunc(channel.Uses, func(use *ssa.Value) bool { return worksBeside(use, -1) })
		})
	case v.Op == ssa.Mutated:
		works = worksBeside(v.Args[1], v.Index)
	case c != nil && countsInArgument(v):
		works = true
	case !c.Has(summary.Works):
	case v.Site.Method && len(c.Writes) > 0 && !writesBeside(c, 0):
		return ownWork
	default:
		works = true
	}
	if works {
		return sharedWork
	}
	return noWork
}

// countsInArgument says whether a call moves a counter of its caller's, as account.Visits.Add(1) does. A metric is seldom an argument.
func countsInArgument(call *ssa.Value) bool {
	reach := call.Callee().Counts &^ summary.Elsewhere
	if call.Site.Method {
		reach &^= summary.Param(0)
	}
	return reach != 0
}

// worksBeside says whether a call does work besides delivering its result, on a channel or through the argument with this number.
func worksBeside(call *ssa.Value, result int) bool {
	c := call.Callee()
	return c.Has(summary.Alters) || c.Has(summary.Works) && writesBeside(c, result)
}

func writesBeside(c *summary.Summary, param int) bool {
	return slices.ContainsFunc(c.Writes, func(w summary.Write) bool { return w.Param != param })
}

// worksWithin says whether the closure that a Yield ends, or a call's callback, stores or sends something that outlives the function.
func worksWithin(u *domain.Unit, outer *ssa.Value) bool {
	return outer.Node != nil && slices.ContainsFunc(u.Func.Values, func(v *ssa.Value) bool {
		return v != outer && v.Node != nil && track.Encloses(outer, v) && track.Works(v)
	})
}

// isOvertaken says whether the results that a Return or a Yield gives are a failure that may stand for the dropped abstention.
// After shared work that must be a failure which the path has found:
//
//	if err := check(id); err != nil {
//		return annotate(err) // it is
//	}
//	if closing {
//		return errClosing // only if there was no shared work
//	}
//	return flush() // it may succeed
func (r *run) isOvertaken(p *path, exit *ssa.Value) bool {
	o := p.State.obligation
	if !o.otherFailed && o.work == sharedWork {
		return false
	}
	return p.Failing || slices.ContainsFunc(exit.Args, func(result *ssa.Value) bool {
		truth := p.Truth(result)
		return r.Kind(result) != index.Plain && (truth == summary.True || truth == summary.Unsure && o.otherFailed)
	})
}

// returnsWithout applies the return of a path that has dropped the abstention, and must fail.
func (r *run) returnsWithout(p *path, ret *ssa.Value) {
	switch {
	case r.isOvertaken(p, ret), p.Exit != nil && slices.ContainsFunc(p.Exit.Args, r.isCancellation):
	case p.State.obligation.work == ownWork && p.Exit != nil && r.Source.Root.Block.Dominates(p.Exit.Block):
		r.drops.successes = append(r.drops.successes, p.Exit)
	default:
		r.ignored(p)
	}
}

// isCancellation recognises ctx.Err(), bare or wrapped.
func (r *run) isCancellation(result *ssa.Value) bool {
	inputs := result.Inputs(func(v *ssa.Value) bool { return v.Op == ssa.Phi })
	return r.Kind(result) != index.Plain && ssa.Any(inputs, r.Index.IsContextError)
}

// followsHandling says whether a return statement is written below all the code that handles the abstention.
// The graph alone cannot tell that from one that comes ahead:
//
//	err := s.refresh(id)
//	if verbose {
//		return err
//	}
//	return nil // not early
func (r *run) followsHandling(exit *ssa.Value) bool {
	return !slices.ContainsFunc(r.drops.handled, func(b *ssa.Block) bool {
		return !b.Postdominates(exit.Block) && b.Last() != nil && b.Last().Pos() > exit.Pos()
	})
}
