package track

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Step applies what an instruction does to values. Stores, sends and exits are for each domain to judge.
func (r *Run[S]) Step(p *Path[S], v *ssa.Value) bool {
	switch v.Op {
	case ssa.Param, ssa.Outer, ssa.Store, ssa.Send:
	case ssa.Mutated:
		p.Bind(v, r.Mutated(p, v))
	case ssa.Call:
		return r.call(p, v)
	case ssa.Closure:
		r.capture(p, v)
	case ssa.Leave:
		r.leave(p, v)
	case ssa.Yield:
		r.HandsBack(p, v)
	case ssa.Gather:
		if p.AnyHas(v.Args, label.Holds) {
			r.domain.Handled(p, v, Released)
		}
	case ssa.Return, ssa.Panic:
		return false
	case ssa.If:
		r.branch(p, v)
		return false
	case ssa.Range:
		r.iterate(p, v)
		return false
	case ssa.Retry:
		r.Follow(p, 1) // only an effect cares that a callback runs again
		return false
	default:
		if a := r.notify(p, v, r.Compute(p, v)); a != nil {
			p.Bind(v, a)
		}
	}
	return true
}

// Arrive closes the branches that end at the edge's target. It ends a path that has nothing left to follow.
func (r *Run[S]) Arrive(p *Path[S], e control.Edge) *ssa.Block {
	r.CloseBranches(p, e)
	if p.Empty() && p.Undecided() {
		return nil
	}
	return e.Target()
}

// CloseBranches applies an edge to the path's open region and tainted branch.
func (r *Run[S]) CloseBranches(p *Path[S], e control.Edge) {
	to := e.Target()
	if e.GoesBack() && to.IsHeader() {
		r.goRound(p, to.Loop)
	}
	if p.Region.IsOpen() && p.Region.Until == to {
		p.Region.close()
	}
	if p.Branch.If != nil && p.Branch.If.Block.Ipdom == to {
		p.Branch = TaintedBranch{}
	}
}

// leave notes a return statement of the function itself.
func (r *Run[S]) leave(p *Path[S], v *ssa.Value) {
	if v.Inlined {
		return
	}
	p.Exit = v
	p.Failing = p.Failing || slices.ContainsFunc(v.Args, func(result *ssa.Value) bool {
		kind := r.Kind(result)
		return kind.Signals() && p.Truth(result) == summary.True || kind.Abstains() && r.Index.Says(result) == summary.True
	})
}

// HandsBack applies the return of a closure, and says whether it gives its caller an abstention that it has tested.
// The caller must then test it again, as it would a function's result.
func (r *Run[S]) HandsBack(p *Path[S], yield *ssa.Value) bool {
	if !Encloses(yield, p.Test) || !p.AnyHas(yield.Args, label.Holds) {
		return false
	}
	p.Tested = false
	return true
}

// Encloses says whether v, which may be nil, stands in the closure that a Yield ends.
func Encloses(yield, v *ssa.Value) bool {
	return v != nil && yield.Node.Pos() <= v.Pos() && v.Pos() < yield.Node.End()
}
