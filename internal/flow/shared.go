package flow

import (
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
)

// isShared says whether a phi merges the contents of a global, or of a field that the function does not own.
func (a *analysis) isShared(phi *ir.Value) bool {
	for ; phi.Whole != nil; phi = phi.Whole {
		if a.isOneObject(phi.Whole) {
			return true
		}
	}
	return ir.IsGlobal(phi.Object)
}

// isOneObject says whether a phi only merges versions of memory that the function does not own.
func (a *analysis) isOneObject(phi *ir.Value) bool {
	if !ir.Nillable(phi.Type) && model.Fields(phi.Type) == nil {
		return false
	}
	one, ok := a.identical[phi]
	if ok {
		return one
	}
	shared := func(v *ir.Value) bool { return v.Via != nil && v.Via.Outlives() != 0 }
	var object *ir.Value
	seen := map[*ir.Value]bool{}
	one = true
	for work := []*ir.Value{phi}; len(work) > 0 && one; a.budget-- {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case seen[v]:
		case v.Op == ir.Phi:
			work = append(work, v.Args...)
		case shared(v), v.Op == ir.Mutated && v.Args[0].Reach() != 0:
			work = append(work, v.Args[0])
		case v.Op == ir.Const:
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
