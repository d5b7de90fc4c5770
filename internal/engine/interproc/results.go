package interproc

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// closureDepth bounds the nesting of summaries, which a function that returns itself would grow without end.
const closureDepth = 3

func (s *builder) results() {
	declared := s.body.Signature.Results()
	if s.body.Return == nil {
		// One that has results and only panics is a stub, whose callers must still be checked.
		if declared.Len() == 0 && slices.ContainsFunc(s.body.Values, func(v *ssa.Value) bool { return v.Op == ssa.Panic }) {
			s.Marks |= summary.NoReturn
		}
		return
	}
	for i, v := range s.body.Return.Args {
		s.yields(v)
		t := declared.At(i).Type()
		var result summary.Result
		switch kind := s.index.Kind(t); {
		case kind == index.Plain:
			if ssa.Nillable(t) && !types.IsInterface(t) && v.Reach() == 0 {
				result = summary.Fresh
			}
			switch {
			case s.index.HasOptions(t):
				s.Options = new(s.index.Options(v))
			case index.IsBasic(t, types.IsBoolean) && heedsStop(v):
				s.Options = new(summary.Choose(summary.HeedsStop))
			case library.IsRequest(t):
				s.Requests.Makes = new(index.MethodOf(v))
			}
		case s.index.Says(v) == summary.True:
			result = summary.Absent
		case s.index.Says(v) == summary.False:
			result = summary.Known
		case kind.Abstains() && (kind != index.Modelled || !s.index.Model(t).Lenient) && s.borrows(v, i):
			result = summary.Borrowed
		}
		if s.index.Kind(t) == index.Error {
			for input := range v.Inputs(passesError) {
				if input.Op == ssa.Call {
					s.noteFetch(input)
				}
			}
		}
		if s.index.Kind(t) == index.Error && i == declared.Len()-1 && s.body.Signature.Recv() != nil && ssa.Any(v.Inputs(passesError), s.isKeptError) {
			s.Marks |= summary.Collects
		}
		if ssa.Any(v.Leaves(), func(v *ssa.Value) bool { return v.Site != nil && v.Site.Summary.Has(summary.Yields) }) {
			s.Marks |= summary.Yields
		}
		if (v.Op == ssa.Closure && v.Object == nil || v.Op == ssa.FuncRef && v.Site.Summary.Has(summary.Inferred)) && declared.Len() == 1 && v.Site.Summary.Depth() < closureDepth {
			s.Closure = v.Site.Summary
		}
		if result != 0 {
			s.Results = append(s.Results, make([]summary.Result, i+1-len(s.Results))...)
			s.Results[i] = result
		}
	}
}

// heedsStop says whether v is true only where a retry library has said that the error may be retried.
func heedsStop(v *ssa.Value) bool {
	heeds := func(v *ssa.Value) bool { return v != nil && index.HeedsStop(v.Callee()) }
	return !v.IsZero() && ssa.All(v.Leaves(), func(leaf *ssa.Value) bool {
		for b := leaf.Block; b != nil; b = b.Idom {
			if heeds(b.Cond()) && b.Succs[0].To.Dominates(leaf.Block) && len(b.Succs[0].To.Preds) == 1 {
				return true
			}
		}
		return leaf.IsZero() || heeds(leaf)
	})
}

// isKeptError says whether v is a field of the receiver that holds errors.
func (s *builder) isKeptError(v *ssa.Value) bool {
	kind := s.index.Kind(v.Type)
	return v.Op == ssa.Field && v.Root() == s.body.Params[0] && (kind == index.Error || kind == index.Errors)
}

func passesError(v *ssa.Value) bool {
	return v.Op != ssa.Phi && v.Op != ssa.Field && !v.Callee().Plays(summary.Errorf) && !v.Callee().Plays(summary.Carry)
}

// borrows says whether result i abstains only if a parameter does, and the summary shows how.
func (s *builder) borrows(result *ssa.Value, i int) bool {
	passes := func(v *ssa.Value) bool {
		c := v.Callee()
		return v.Op == ssa.Phi || v.Op == ssa.Field && v.Args[0].Callee().Plays(summary.Get) || c.Plays(summary.Get) || c.Plays(summary.Carry) && c.Callbacks == nil
	}
	return ssa.All(result.Inputs(func(v *ssa.Value) bool { return !passes(v) || s.index.Kind(v.Type) == index.Plain && v.Op != ssa.Call }), func(v *ssa.Value) bool {
		if passes(v) || s.index.Kind(v.Type) == index.Plain || s.index.Says(v) == summary.False {
			return true
		}
		return v.Root().Op == ssa.Param && slices.ContainsFunc(s.Given, func(g summary.Given) bool {
			return g.Param == v.Root().Index && slices.Equal(g.Path, v.Path()) &&
				slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return c.Results.At(i).Has(label.Holds) })
		}) && s.index.Kind(v.Type).Abstains()
	})
}

// wrapsErrorf says whether the function only passes its format and its operands on to fmt.Errorf.
func (s *builder) wrapsErrorf() bool {
	if !s.Has(summary.Pure) || s.body.Return == nil || len(s.body.Return.Args) != 1 || len(s.body.Params) != 2 {
		return false
	}
	call := s.body.Return.Args[0]
	return call.Callee().Plays(summary.Errorf) && call.Site.Spread && call.Args[1] == s.body.Params[1] &&
		ssa.Any(call.Args[0].Inputs(nil), func(v *ssa.Value) bool { return v == s.body.Params[0] })
}
