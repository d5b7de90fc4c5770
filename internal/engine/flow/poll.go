package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// again applies the source's own instruction when a loop comes back to it, and says whether s goes on.
func (r *run) again(s *state, v *ssa.Value) bool {
	switch {
	case r.source.world == unknownEffect:
		r.dispatch(s, v)
		return false
	case r.source.world == notArrived && v.Op == ssa.Receive:
		return false
	case !s.is(tested):
	case !r.varies(s):
		s.lapse()
	case s.is(lastResort) && s.region != nil && r.source.world == recorded && r.answers(s.region):
		r.sight(s, Sighting{Kind: SecondSource, Instr: v})
	case r.owes(s) && !s.is(lost) && !s.holding(holds|text):
		r.sight(s, Sighting{Kind: Dropped, Instr: s.test})
		s.flags |= lost
	}
	return true
}

// answers says whether the known side returns what it makes of the payload.
func (r *run) answers(g *region) bool {
	return r.onKnownSide(g, func(v *ssa.Value) bool { return v.Op == ssa.Leave && slices.ContainsFunc(v.Args, r.isDerived) })
}

// varies says whether the loop that has gone round asks the source about something else each time, and is not polling it.
func (r *run) varies(s *state) bool {
	root := r.source.Root
	if root.Op != ssa.Call || s.round == nil {
		return root.Op != ssa.Call && (root.Op != ssa.Receive || !s.is(lastResort))
	}
	retrying := s.is(lastResort) || s.region != nil && s.loop == nil
	args := slices.DeleteFunc(slices.Clone(root.Args), func(arg *ssa.Value) bool { return index.IsContext(arg.Type) })
	if !retrying && (len(args) == 0 || len(args) == 1 && (root.Site.Method || root.Site.Func != nil)) && len(root.Site.Callbacks) == 0 {
		return true
	}
	outside := func(v *ssa.Value) bool {
		return !s.round.Contains(v.Block) && !v.Floats() || v.Op == ssa.Phi && r.isOneObject(v)
	}
	return slices.ContainsFunc(args, func(arg *ssa.Value) bool {
		return ssa.Any(arg.Inputs(outside), func(v *ssa.Value) bool {
			if outside(v) {
				return false
			}
			if v.Op == ssa.Elem {
				return ssa.Any(v.Inputs(outside), func(v *ssa.Value) bool { return !outside(v) && (v.Op == ssa.Phi || v.Op == ssa.Next) })
			}
			return isElement(v) || !retrying && (v.Op == ssa.Phi || v.Op == ssa.Next || v.Op == ssa.Call && index.ReadsStore(v))
		})
	})
}

// isElement says whether v is read from the collection or the queue that a loop works through.
func isElement(v *ssa.Value) bool {
	if v.Op == ssa.Next || v.Op == ssa.Receive {
		return !index.IsBasic(v.Args[0].Type, types.IsInteger) && !expires(v.Args[0])
	}
	return v.Op == ssa.Opaque && v.Item
}

// polls says whether a call asks the source the same question again.
func (r *run) polls(v *ssa.Value) bool {
	root := r.source.Root
	if root.Op != ssa.Call {
		return false
	}
	asked := slices.DeleteFunc(slices.Clone(root.Args), func(arg *ssa.Value) bool { return index.IsContext(arg.Type) })
	if v.Site.Callee != nil && v.Site.Callee == r.Self {
		return !slices.ContainsFunc(asked, func(arg *ssa.Value) bool {
			p := arg.Root()
			return arg.Op != ssa.Const && (p.Op != ssa.Param || p.Index >= v.Site.Written || !sameObject(v.Args[p.Index], p))
		})
	}
	again := slices.DeleteFunc(slices.Clone(v.Args), func(arg *ssa.Value) bool { return index.IsContext(arg.Type) })
	return v.Site.Callee == root.Site.Callee && slices.EqualFunc(asked, again, sameObject)
}
