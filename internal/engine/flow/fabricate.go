package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// givesOutcome says whether v returns an outcome from the function or from a callback.
func (a *analysis) givesOutcome(v *ssa.Value) bool {
	return (v.Op == ssa.Return || v.Op == ssa.Yield) && slices.ContainsFunc(v.Args, func(result *ssa.Value) bool { return a.kind(result) == index.Outcome })
}

// expires says whether a channel is a timer's or a context's.
func expires(channel *ssa.Value) bool {
	t, ok := channel.Type.Underlying().(*types.Chan)
	return ok && index.Is(t.Elem(), "time", "Time") || ssa.Any(channel.Leaves(), func(v *ssa.Value) bool { return v.Callee().Plays(summary.Expire) })
}

// fetch adds a call whose error means that an input did not arrive. One that may carry has made its abstention.
func (c *collector) fetch(call *ssa.Value) {
	results := call.Site.Signature.Results()
	last := results.Len() - 1
	if last < 0 || c.Index.Kind(results.At(last).Type()) != index.Error || !index.Fetches(call) || call.Callee().Has(summary.Carries) {
		return
	}
	f := c.beside(tagged(holds, summary.True), call, results, last)
	c.add(&Source{Root: call, Path: resultPath(call, last), value: resultValue(call, last), world: notArrived, kind: index.Error, fact: f})
}

// paces says whether the source is a case of a select that waits for nothing but time.
func (r *run) paces() bool {
	root := r.source.Root
	return r.source.world == notArrived && root.Op == ssa.Receive && !slices.ContainsFunc(root.Block.Preds[0].Succs, func(e ssa.Edge) bool {
		return len(e.To.Instrs) > 0 && (e.To.Instrs[0].Op == ssa.Receive && !expires(e.To.Instrs[0].Args[0]) || e.To.Instrs[0].Op == ssa.Send)
	})
}

// asksAfterPause says whether a call asks for the input once a timer has let it.
func (r *run) asksAfterPause(v *ssa.Value) bool {
	c := v.Callee()
	return r.paces() && len(v.Uses) > 0 && (c == nil || c.Role == summary.Unspecified) && (index.Fetches(v) || r.kind(v) == index.Outcome && c.Result(0) == 0)
}

// judgeFabrication reports a known outcome that stands where the input should have.
func (r *run) judgeFabrication(s *state, v *ssa.Value) {
	if r.anyHas(s, v.Args, holds) || s.is(lapsed) || s.is(failing) {
		return
	}
	for _, result := range v.Args {
		f := r.fact(s, result)
		spoilt := f.has(chosen|presence|partial|count) || f.has(payload) && s.is(tested)
		if r.kind(result) != index.Outcome || !spoilt {
			continue
		}
		seen := Sighting{Kind: Fabricated, Instr: v}
		choice := f.find(chosen)
		if choice != nil {
			seen.Value, seen.At = choice.origin, r.whereChosen(s, choice.origin)
		}
		if f.says() != summary.True && (choice == nil || r.isInvented(choice.origin)) {
			r.sight(s, seen)
		}
	}
}

// isInvented says whether a value that was chosen because the input did not arrive passes for an answer.
func (r *run) isInvented(v *ssa.Value) bool {
	combines := func(v *ssa.Value) bool {
		return v.Op == ssa.Phi || v.Op == ssa.Insert || v.Callee().Plays(summary.Carry) || v.Callee().Plays(summary.Combine)
	}
	switch kind := r.kind(v); {
	case v.Node == nil && v.Type == types.Typ[types.UntypedNil]:
		return false // the result of a callback that did not run
	case kind.Signals():
		return v.IsZero()
	case kind == index.Outcome, kind == index.Outcomes:
		return r.Index.Says(v) != summary.True && ssa.Any(v.Inputs(func(v *ssa.Value) bool { return !combines(v) }), func(v *ssa.Value) bool {
			return r.kind(v) == index.Outcome && (v.Op == ssa.Outer || v.Op != ssa.Phi && r.Index.Says(v) == summary.False && !r.derivesFromInput(v))
		})
	}
	return !r.derivesFromInput(v)
}

// derivesFromInput says whether v is computed from something that did arrive in the source's place.
func (r *run) derivesFromInput(v *ssa.Value) bool {
	root := r.source.Root
	return ssa.Any(v.Inputs(func(v *ssa.Value) bool { return v.Op == ssa.Call && !index.IsPure(v) }), func(v *ssa.Value) bool {
		later := v.Block.Order > root.Block.Order || v.Block == root.Block && v.ID > root.ID
		switch {
		case v == root:
			return root.Op == ssa.Call && root.Block.Loop != nil
		case v.Op == ssa.Receive:
			return !expires(v.Args[0]) && (later || root.Op == ssa.Receive)
		case v.Op == ssa.Call:
			return (later || root.Op == ssa.Receive && v.Block.Loop != nil) && (index.Fetches(v) && !index.IsPure(v) || v.Callee().Plays(summary.Get) ||
				root.Op == ssa.Receive && index.ReadsStore(v))
		}
		return false
	})
}
