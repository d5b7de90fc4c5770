package failure

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
)

// A side is what the other edge of an opening leads to while every call succeeds, until the two meet for certain.
type side struct {
	control.Edge
	blocks *ssa.Set
	sets   []*ssa.Value  // the receivers of the methods that add a member there
	maps   summary.Reach // the parameters that are maps, and get a member there
}

func (s *side) has(b *ssa.Block) bool { return s.blocks.Has(b.Order) }

func (f *function) side(e control.Edge) *side {
	if s := f.sides[e]; s != nil {
		return s
	}
	s := &side{Edge: e, blocks: ssa.NewSet(len(f.Func.Blocks))}
	for work := e.Others(); len(work) > 0; f.Budget-- {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b == e.Block || b == e.Block.Ipdom || !s.blocks.Add(b.Order) {
			continue
		}
		for _, v := range b.Instrs {
			if c := f.calls[v]; c != nil && c.Site.Method && !c.Asks && isSet(v.Args[0].Type) && outside.Gathers.In(c.name) {
				s.sets = append(s.sets, v.Args[0])
			}
			if v.Op == ssa.Insert {
				s.maps |= mapParameter(v.Args[0])
			}
		}
		failing := f.failureEdge(b)
		for i, next := range b.Succs {
			if i != failing && (next.To != e.Target() || !testsSameCall(b, e.Block)) {
				work = append(work, next.To)
			}
		}
	}
	if f.sides == nil {
		f.sides = map[control.Edge]*side{}
	}
	f.sides[e] = s
	return s
}

// testsSameCall says whether two branches ask about the results of one call. The side stands for a call that finds something,
// so it does not follow the second test here into the failure's branch:
//
//	booking, err := diary.Booking(ctx, hall)
//	if err != nil || booking == nil {
func testsSameCall(a, b *ssa.Block) bool {
	if a.Cond() == nil || b.Cond() == nil {
		return false
	}
	isCall := func(v *ssa.Value) bool { return v.Op == ssa.Call }
	return ssa.Any(a.Cond().Inputs(isCall), func(call *ssa.Value) bool {
		return isCall(call) && ssa.Any(b.Cond().Inputs(isCall), func(other *ssa.Value) bool { return other == call })
	})
}

// mapParameter returns the parameter that v is a version of, if that is a map.
func mapParameter(v *ssa.Value) summary.Reach {
	if _, isMap := v.Type.Underlying().(*types.Map); !isMap {
		return 0
	}
	for leaf := range v.Leaves() {
		if leaf.Op == ssa.Param {
			return summary.Param(leaf.Index)
		}
	}
	return 0
}

func isSet(t types.Type) bool {
	return index.HasMember(t, "Has") || index.HasMember(t, "Contains") || index.HasMember(t, "has") || index.HasMember(t, "contains")
}

// operands returns what the side brings to a phi, where that is not arg.
func (s *side) operands(phi, arg *ssa.Value) []*ssa.Value {
	var others []*ssa.Value
	for slot, pred := range phi.Block.Preds {
		direct := pred == s.Block && s.Block.Succs[s.Taken] != ssa.Edge{To: phi.Block, Slot: slot}
		if other := phi.Args[slot]; (direct || s.has(pred)) && !ssa.Equal(other, arg) {
			others = append(others, other)
		}
	}
	return others
}
