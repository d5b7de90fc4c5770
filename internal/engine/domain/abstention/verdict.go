package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// saysUndetermined says whether v is a constant marked sentinel, or is built around one.
// That is no made-up answer, provided that the abstention's record is kept somewhere else.
func (r *run) saysUndetermined(v *ssa.Value) bool {
	return v != nil && r.Source.Recorded() && ssa.Any(index.Members(v), func(member *ssa.Value) bool {
		m := r.Index.Model(member.Type)
		return m != nil && m.IsEnum() && r.Index.Says(member) == summary.True
	})
}

// A heldBack is a sentinel that the path has stored or passed on. It is judged at the end, when the record may have been kept.
type heldBack struct{ instr, operand *ssa.Value }

// invents raises a made-up value that an instruction stores or passes on.
func (r *run) invents(p *path, instr, operand *ssa.Value) {
	if !r.saysUndetermined(operand) || !r.Reports(p) {
		r.Invented(p, instr, operand, nil)
	} else if p.State.sentinel.instr == nil {
		p.State.sentinel = heldBack{instr, operand}
	}
}

// storesMadeUp says whether argument i is a made-up verdict that the callee stores.
func (r *run) storesMadeUp(p *path, call *ssa.Value, i int) bool {
	c, arg := call.Callee(), call.Args[i]
	stores := index.Stores(call, i)
	switch {
	case stores && ssa.Any(index.Members(arg), func(v *ssa.Value) bool { return isVerdict(v) && (c != nil || isEnum(v.Type)) }):
		return true
	case arg.Op != ssa.Const && !ssa.Any(index.Members(arg), isVerdict):
		return false
	}
	// Plain text is a verdict only where the payload would have chosen another, and an unseen callee is taken to store only such a one.
	//
	//	if abs != nil {
	//		ledger.Record(id, Declined)
	//	} else if score > 600 {
	//		ledger.Record(id, Approved)
	//	}
	unseen := c == nil && (isEnum(arg.Type) || call.Site.Dynamic && !index.IsText(arg.Type))
	return (stores || unseen) && r.OtherSideHas(p.Region.Region, func(other *ssa.Value) bool { return r.givesVerdict(p, other, call, i) })
}

// givesVerdict says whether another instruction calls the same function, with an argument i that the payload has chosen.
func (r *run) givesVerdict(p *path, other, call *ssa.Value, i int) bool {
	if other == call || other.Op != ssa.Call || other.Site.Callee != call.Site.Callee || i >= other.Site.Written {
		return false
	}
	if call.Site.Func != nil && !ssa.Equal(call.Site.Func, other.Site.Func) {
		return false
	}
	region := p.Region.Region
	return ssa.Any(index.Members(other.Args[i]), func(given *ssa.Value) bool {
		if given.Op == ssa.Phi {
			return slices.ContainsFunc(given.Block.Preds, func(b *ssa.Block) bool { return r.UnderPayload(region, b) })
		}
		return given.Op == ssa.Const && r.UnderPayload(region, other.Block)
	})
}

// isVerdict says whether v is a number, a Boolean or an enum's constant that the user wrote.
func isVerdict(v *ssa.Value) bool {
	return v.Value() != nil && (!index.IsText(v.Type) || isEnum(v.Type))
}

func isEnum(t types.Type) bool { return len(index.Constants(t)) > 0 }

// isClockReading recognises "s.lastTried = time.Now()", which records when something happened, and says nothing of the input.
func isClockReading(v *ssa.Value) bool {
	return !ssa.Any(v.Inputs(nil), func(v *ssa.Value) bool { return v.Op == ssa.Const })
}
