package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A workKind says what the code that gives an abstention does besides answering, and so may have left undone.
// A function that drops such an abstention must fail:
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
	work := noWork
	for input := range v.Inputs(isOther) {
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

// mayFail says whether the results that a Return or a Yield gives may be taken for a failure.
// What a call returns is not known, so it counts only where something else has failed:
//
//	if err := check(id); err != nil {
//		return annotate(err) // counts
//	}
//	return flush() // does not
func (r *run) mayFail(p *path, exit *ssa.Value) bool {
	return slices.ContainsFunc(exit.Args, func(result *ssa.Value) bool {
		if !r.Kind(result).Signals() && !r.Kind(result).Abstains() {
			return false
		}
		truth := p.Truth(result)
		return truth == summary.True || truth == summary.Unsure && p.State.obligation.otherFailed
	})
}

// returnsWithout applies the return of a path that has dropped the abstention, and must fail.
func (r *run) returnsWithout(p *path, ret *ssa.Value) {
	switch {
	case p.Failing, r.mayFail(p, ret), p.Exit != nil && slices.ContainsFunc(p.Exit.Args, r.Index.IsContextError):
	case p.State.obligation.work == ownWork && p.Exit != nil && r.Source.Root.Block.Dominates(p.Exit.Block):
		r.drops.successes = append(r.drops.successes, p.Exit)
	default:
		r.ignored(p)
	}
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
