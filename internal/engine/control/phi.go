package control

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// operandLimit bounds the operands that are looked at to name a fault. One is enough to find it.
const operandLimit = 16

// OtherOperands returns the operands that the other side of a region brings to a phi, where they differ from arg.
// If there are any, the branch decides the phi's value.
func (g *Graph) OtherOperands(region *Region, phi, arg *ssa.Value) []*ssa.Value {
	var others []*ssa.Value
	g.Budget -= len(phi.Args) / 16
	for slot, other := range phi.Args {
		if other != arg && g.fromOtherSide(region, phi.Block, slot) && g.differs(region, other, arg, nil) {
			if others = append(others, other); len(others) == operandLimit {
				break
			}
		}
	}
	return others
}

// fromOtherSide says whether the other side enters b from its predecessor number slot.
func (g *Graph) fromOtherSide(region *Region, b *ssa.Block, slot int) bool {
	if pred := b.Preds[slot]; pred != region.Block {
		return g.OnOtherSide(region, pred)
	}
	return region.Block.Succs[region.Taken] != ssa.Edge{To: b, Slot: slot}
}

// differs says whether the other side can make v anything but arg. Past the limit it is taken to.
func (g *Graph) differs(region *Region, v, arg *ssa.Value, within []*ssa.Value) bool {
	g.Budget--
	if ssa.Equal(v, arg) || slices.Contains(within, v) {
		return false
	}
	mergesOtherSide := v.Op == ssa.Phi && v.Block.Order > region.Block.Order && g.OnOtherSide(region, v.Block)
	if !mergesOtherSide || len(within) == operandLimit {
		return true
	}
	for slot, other := range v.Args {
		if g.fromOtherSide(region, v.Block, slot) && g.differs(region, other, arg, append(within, v)) {
			return true
		}
	}
	return false
}

// IsShared says whether a phi merges the contents of a global, or of a field that the function does not own.
func (g *Graph) IsShared(phi *ssa.Value) bool {
	for ; phi.Whole != nil; phi = phi.Whole {
		if g.IsOneObject(phi.Whole) {
			return true
		}
	}
	return ssa.IsGlobal(phi.Object)
}

// IsOneObject says whether a phi only merges versions of memory that the function does not own.
// After "if c { s.n = 1 }" the parameter s has two versions, and is still the same pointer.
func (g *Graph) IsOneObject(phi *ssa.Value) bool {
	if !ssa.Nillable(phi.Type) && index.Fields(phi.Type) == nil {
		return false
	}
	one, ok := g.oneObject[phi]
	if ok {
		return one
	}
	var object *ssa.Value
	seen := map[*ssa.Value]bool{}
	one = true
	for work := []*ssa.Value{phi}; len(work) > 0 && one; g.Budget-- {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case seen[v]:
		case v.Op == ssa.Phi:
			work = append(work, v.Args...)
		case v.WritesShared(), v.Op == ssa.Mutated && v.Args[0].Reach() != 0:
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
	if g.oneObject == nil {
		g.oneObject = map[*ssa.Value]bool{}
	}
	g.oneObject[phi] = one
	return one
}

// SameObject says whether two values are equal, or are versions of one pointer, map or channel.
func SameObject(v, w *ssa.Value) bool {
	if ssa.Equal(v, w) {
		return true
	}
	if isAddressOfPlace(v) && isAddressOfPlace(w) {
		return slices.Equal(v.Place.Objects, w.Place.Objects)
	}
	return ssa.Nillable(v.Type) && ssa.Any(v.Objects(), func(x *ssa.Value) bool {
		return ssa.Any(w.Objects(), func(y *ssa.Value) bool { return x.Same == y.Same })
	})
}

func isAddressOfPlace(v *ssa.Value) bool { return v.Op == ssa.Ref && v.Place != nil }
