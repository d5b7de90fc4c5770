package infer

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
)

// closureDepth bounds the nesting of contracts, which a function that returns itself would grow without end.
const closureDepth = 3

func (s *summary) results() {
	declared := s.body.Signature.Results()
	if s.body.Return == nil {
		// One that has results and only panics is a stub, whose callers must still be checked.
		if declared.Len() == 0 && slices.ContainsFunc(s.body.Values, func(v *ir.Value) bool { return v.Op == ir.Panic }) {
			s.Marks |= contract.NoReturn
		}
		return
	}
	for i, v := range s.body.Return.Args {
		s.yields(v)
		t := declared.At(i).Type()
		var result contract.Result
		switch kind := s.index.Kind(t); {
		case kind == model.Plain:
			if ir.Nillable(t) && !types.IsInterface(t) && v.Reach() == 0 {
				result = contract.Fresh
			}
			if model.HasOptions(t) {
				s.Marks |= s.index.Options(v)
			}
			if model.IsBasic(t, types.IsBoolean) && heedsStop(v) {
				s.Marks |= contract.HeedsStop
			}
		case s.index.Says(v) == contract.True:
			result = contract.Absent
		case s.index.Says(v) == contract.False:
			result = contract.Known
		case kind.Abstains() && (kind != model.Modelled || !s.index.Model(t).Lenient) && s.borrows(v, i):
			result = contract.Borrowed
		}
		if s.index.Kind(t) == model.Error && ir.Any(v.Inputs(passesError), func(v *ir.Value) bool { return v.Op == ir.Call && !model.IsPure(v) && model.Fetches(v) }) {
			s.Marks |= contract.Fetches
		}
		if s.index.Kind(t) == model.Error && i == declared.Len()-1 && s.body.Signature.Recv() != nil && ir.Any(v.Inputs(passesError), s.isKeptError) {
			s.Marks |= contract.Collects
		}
		if ir.Any(v.Leaves(), func(v *ir.Value) bool { return v.Site != nil && v.Site.Contract.Has(contract.Yields) }) {
			s.Marks |= contract.Yields
		}
		if (v.Op == ir.Closure && v.Object == nil || v.Op == ir.FuncRef && v.Site.Contract.Has(contract.Inferred)) && declared.Len() == 1 && v.Site.Contract.Depth() < closureDepth {
			s.Closure = v.Site.Contract
		}
		if result != 0 {
			s.Results = append(s.Results, make([]contract.Result, i+1-len(s.Results))...)
			s.Results[i] = result
		}
	}
}

// heedsStop says whether v is true only where a retry library has said that the error may be retried.
func heedsStop(v *ir.Value) bool {
	heeds := func(v *ir.Value) bool { return v != nil && v.Callee().Has(contract.HeedsStop) }
	return !v.IsZero() && ir.All(v.Leaves(), func(leaf *ir.Value) bool {
		for b := leaf.Block; b != nil; b = b.Idom {
			if heeds(b.Cond()) && b.Succs[0].To.Dominates(leaf.Block) && len(b.Succs[0].To.Preds) == 1 {
				return true
			}
		}
		return leaf.IsZero() || heeds(leaf)
	})
}

// isKeptError says whether v is a field of the receiver that holds errors.
func (s *summary) isKeptError(v *ir.Value) bool {
	kind := s.index.Kind(v.Type)
	return v.Op == ir.Field && v.Root() == s.body.Params[0] && (kind == model.Error || kind == model.Errors)
}

func passesError(v *ir.Value) bool {
	return v.Op != ir.Phi && v.Op != ir.Field && !v.Callee().Plays(contract.Errorf) && !v.Callee().Plays(contract.Carry)
}

// borrows says whether result i abstains only if a parameter does, and the contract shows how.
func (s *summary) borrows(result *ir.Value, i int) bool {
	passes := func(v *ir.Value) bool {
		c := v.Callee()
		return v.Op == ir.Phi || v.Op == ir.Field && v.Args[0].Callee().Plays(contract.Get) || c.Plays(contract.Get) || c.Plays(contract.Carry) && c.Callbacks == nil
	}
	return ir.All(result.Inputs(func(v *ir.Value) bool { return !passes(v) || s.index.Kind(v.Type) == model.Plain && v.Op != ir.Call }), func(v *ir.Value) bool {
		if passes(v) || s.index.Kind(v.Type) == model.Plain || s.index.Says(v) == contract.False {
			return true
		}
		return v.Root().Op == ir.Param && slices.ContainsFunc(s.Given, func(g contract.Given) bool {
			return g.Param == v.Root().Index && slices.Equal(g.Path, v.Path()) &&
				slices.ContainsFunc(g.Cases, func(c contract.Case) bool { return c.Results.At(i).Has(contract.Holds) })
		}) && s.index.Kind(v.Type).Abstains()
	})
}

// wrapsErrorf says whether the function only passes its format and its operands on to fmt.Errorf.
func (s *summary) wrapsErrorf() bool {
	if !s.Has(contract.Pure) || s.body.Return == nil || len(s.body.Return.Args) != 1 || len(s.body.Params) != 2 {
		return false
	}
	call := s.body.Return.Args[0]
	return call.Callee().Plays(contract.Errorf) && call.Site.Spread && call.Args[1] == s.body.Params[1] &&
		ir.Any(call.Args[0].Inputs(nil), func(v *ir.Value) bool { return v == s.body.Params[0] })
}
