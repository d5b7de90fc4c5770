package flow

import (
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// isShared says whether a phi merges the contents of a global, or of a field that the function does not own.
func (a *analysis) isShared(phi *ssa.Value) bool {
	for ; phi.Whole != nil; phi = phi.Whole {
		if a.isOneObject(phi.Whole) {
			return true
		}
	}
	return ssa.IsGlobal(phi.Object)
}

// isOneObject says whether a phi only merges versions of memory that the function does not own.
func (a *analysis) isOneObject(phi *ssa.Value) bool {
	if !ssa.Nillable(phi.Type) && index.Fields(phi.Type) == nil {
		return false
	}
	one, ok := a.identical[phi]
	if ok {
		return one
	}
	shared := func(v *ssa.Value) bool { return v.Via != nil && v.Via.Outlives() != 0 }
	var object *ssa.Value
	seen := map[*ssa.Value]bool{}
	one = true
	for work := []*ssa.Value{phi}; len(work) > 0 && one; a.budget-- {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case seen[v]:
		case v.Op == ssa.Phi:
			work = append(work, v.Args...)
		case shared(v), v.Op == ssa.Mutated && v.Args[0].Reach() != 0:
			work = append(work, v.Args[0])
		case v.Op == ssa.Const:
			one = false
		case object == nil:
			object = v
		default:
			one = object.Same == v.Same
		}
		seen[v] = true
	}
	a.identical[phi] = one
	return one
}
