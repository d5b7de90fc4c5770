package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
)

// givesOutcome says whether v returns an outcome from the function or from a callback.
func (a *analysis) givesOutcome(v *ir.Value) bool {
	return (v.Op == ir.Return || v.Op == ir.Yield) && slices.ContainsFunc(v.Args, func(result *ir.Value) bool { return a.kind(result) == model.Outcome })
}

// expires says whether a channel is a timer's or a context's.
func expires(channel *ir.Value) bool {
	t, ok := channel.Type.Underlying().(*types.Chan)
	return ok && model.Is(t.Elem(), "time", "Time") || ir.Any(channel.Leaves(), func(v *ir.Value) bool { return v.Callee().Plays(contract.Expire) })
}

// fetch adds a call whose error means that an input did not arrive. One that may carry has made its abstention.
func (c *collector) fetch(call *ir.Value) {
	results := call.Site.Signature.Results()
	last := results.Len() - 1
	if last < 0 || c.Index.Kind(results.At(last).Type()) != model.Error || !model.Fetches(call) || call.Callee().Has(contract.Carries) {
		return
	}
	f := c.beside(tagged(holds, contract.True), call, results, last)
	c.add(&Source{Root: call, Path: resultPath(call, last), value: resultValue(call, last), world: notArrived, kind: model.Error, fact: f})
}

// paces says whether the source is a case of a select that waits for nothing but time.
func (r *run) paces() bool {
	root := r.source.Root
	return r.source.world == notArrived && root.Op == ir.Receive && !slices.ContainsFunc(root.Block.Preds[0].Succs, func(e ir.Edge) bool {
		return len(e.To.Instrs) > 0 && (e.To.Instrs[0].Op == ir.Receive && !expires(e.To.Instrs[0].Args[0]) || e.To.Instrs[0].Op == ir.Send)
	})
}

// asksAfterPause says whether a call asks for the input once a timer has let it.
func (r *run) asksAfterPause(v *ir.Value) bool {
	c := v.Callee()
	return r.paces() && len(v.Uses) > 0 && (c == nil || c.Role == contract.Unspecified) && (model.Fetches(v) || r.kind(v) == model.Outcome && c.Result(0) == 0)
}

// judgeFabrication reports a known outcome that stands where the input should have.
func (r *run) judgeFabrication(s *state, v *ir.Value) {
	if r.anyHas(s, v.Args, holds) || s.is(lapsed) || s.is(failing) {
		return
	}
	for _, result := range v.Args {
		f := r.fact(s, result)
		spoilt := f.has(chosen|presence|partial|count) || f.has(payload) && s.is(tested)
		if r.kind(result) != model.Outcome || !spoilt {
			continue
		}
		seen := Sighting{Kind: Fabricated, Instr: v}
		choice := f.find(chosen)
		if choice != nil {
			seen.Value, seen.At = choice.origin, r.whereChosen(s, choice.origin)
		}
		if f.says() != contract.True && (choice == nil || r.isInvented(choice.origin)) {
			r.sight(s, seen)
		}
	}
}

// isInvented says whether a value that was chosen because the input did not arrive passes for an answer.
func (r *run) isInvented(v *ir.Value) bool {
	combines := func(v *ir.Value) bool {
		return v.Op == ir.Phi || v.Op == ir.Insert || v.Callee().Plays(contract.Carry) || v.Callee().Plays(contract.Combine)
	}
	switch kind := r.kind(v); {
	case v.Node == nil && v.Type == types.Typ[types.UntypedNil]:
		return false // the result of a callback that did not run
	case kind.Signals():
		return v.IsZero()
	case kind == model.Outcome, kind == model.Outcomes:
		return r.Index.Says(v) != contract.True && ir.Any(v.Inputs(func(v *ir.Value) bool { return !combines(v) }), func(v *ir.Value) bool {
			return r.kind(v) == model.Outcome && (v.Op == ir.Outer || v.Op != ir.Phi && r.Index.Says(v) == contract.False && !r.derivesFromInput(v))
		})
	}
	return !r.derivesFromInput(v)
}

// derivesFromInput says whether v is computed from something that did arrive in the source's place.
func (r *run) derivesFromInput(v *ir.Value) bool {
	root := r.source.Root
	return ir.Any(v.Inputs(func(v *ir.Value) bool { return v.Op == ir.Call && !model.IsPure(v) }), func(v *ir.Value) bool {
		later := v.Block.Order > root.Block.Order || v.Block == root.Block && v.ID > root.ID
		switch {
		case v == root:
			return root.Op == ir.Call && root.Block.Loop != nil
		case v.Op == ir.Receive:
			return !expires(v.Args[0]) && (later || root.Op == ir.Receive)
		case v.Op == ir.Call:
			return (later || root.Op == ir.Receive && v.Block.Loop != nil) && (model.Fetches(v) && !model.IsPure(v) || v.Callee().Plays(contract.Get) ||
				root.Op == ir.Receive && model.ReadsStore(v))
		}
		return false
	})
}
