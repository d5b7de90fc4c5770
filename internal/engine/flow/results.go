package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// judgeResults applies the laws to the results of a function or a callback, and says whether they carry.
func (r *run) judgeResults(s *state, v *ssa.Value, declared *types.Tuple) bool {
	switch r.source.world {
	case notArrived:
		r.judgeFabrication(s, v)
		return true
	case unknownEffect:
		return true
	}
	results := v.Args
	carries := r.anyHas(s, results, holds|exempt) || r.rendersOut(s, results, declared)
	for _, result := range results {
		if f := r.fact(s, result); !carries && f.has(payload|handed) {
			r.use(s, v, result, rule.Substitute)
		}
		if r.reports(s) {
			r.judgeAlways(s, v, result)
		} else if r.fact(s, result).has(harmful) {
			s.flags |= harmed
		}
	}
	if carries || !r.reports(s) || r.anyHas(s, results, earlier) {
		return carries
	}
	r.judgeMadeUp(s, v, declared)
	return !s.is(tested) && slices.ContainsFunc(results, func(result *ssa.Value) bool {
		return r.fact(s, result).has(text) && r.kind(result) == index.Plain
	})
}

// rendersOut says whether the results are a text that renders the abstention, and at most an error.
func (r *run) rendersOut(s *state, results []*ssa.Value, declared *types.Tuple) bool {
	if len(results) == 0 || len(results) > 2 || len(results) == 2 && r.Index.Kind(declared.At(1).Type()) != index.Error {
		return false
	}
	t := declared.At(0).Type()
	return r.fact(s, results[0]).has(text) && (index.IsText(t) || index.Is(t, "log/slog", "Value"))
}

// judgeMadeUp names the fault of results that depend on the abstention, none of which carries it.
func (r *run) judgeMadeUp(s *state, v *ssa.Value, declared *types.Tuple) {
	var invented []int
	var replaced, cleared *fact
	onlyZeros := true
	_, isClosure := r.Func.Node.(*ast.FuncLit)
	for i, result := range v.Args {
		f, t := r.fact(s, result), declared.At(i).Type()
		switch kind, choice := r.Index.Kind(t), f.find(chosen); {
		case r.source.param >= 0 && r.source.kind == index.Abstention && len(r.source.Path) == 0 && index.IsMagnitude(t) && f.has(tainted|detail):
			r.sight(s, Sighting{Kind: Quantified, Instr: v, At: r.functionName(), Value: r.source.Root})
		case index.IsChannel(t):
		case f.has(partial), f.has(tally) && !kind.Signals():
			r.sight(s, Sighting{Kind: PartialUsed, Instr: v, Value: result, At: r.whereYielded(s, v)})
		case f.has(count) && choice == nil:
			r.sight(s, Sighting{Kind: CountUsed, Instr: v, Value: result, At: r.whereYielded(s, v)})
		case choice == nil:
		case f.has(count | laundered):
			invented, onlyZeros = append(invented, i), false
		case kind.Signals() && (choice.truth == summary.False || choice.origin.IsZero()):
			cleared = choice
		case kind.Signals(), r.isReplacement(choice.origin):
			replaced = choice
		default:
			invented, onlyZeros = append(invented, i), onlyZeros && ssa.All(choice.origin.Leaves(), (*ssa.Value).IsZero)
		}
	}
	switch {
	case replaced != nil && onlyZeros:
		r.sight(s, Sighting{Kind: Replaced, Instr: v, Value: replaced.origin, At: r.whereChosen(s, replaced.origin)})
	case len(invented) > 0:
		for _, i := range invented {
			r.sightMadeUp(s, v, v.Args[i], r.fact(s, v.Args[i]))
		}
	case cleared != nil:
		r.sight(s, Sighting{Kind: NilError, Instr: v, At: r.whereChosen(s, cleared.origin)})
	case s.is(ownReturn) && v.Op == ssa.Return && !isClosure && !ssa.Nillable(declared.At(0).Type()) && !r.anyHas(s, v.Args, tainted):
		r.sightMadeUp(s, v, v.Args[0], nil)
	}
}

func (r *run) whereYielded(s *state, v *ssa.Value) ast.Node {
	if v.Op == ssa.Yield {
		return v.Node
	}
	return r.locate(s, v)
}

func (r *run) functionName() ast.Node {
	if decl, ok := r.Func.Node.(*ast.FuncDecl); ok {
		return decl.Name
	}
	return r.Func.Node
}

// isReplacement says whether v is, or is built around, an abstention or an error of its own.
func (r *run) isReplacement(v *ssa.Value) bool {
	return v != nil && ssa.All(v.Leaves(), func(v *ssa.Value) bool {
		return r.kind(v) != index.Modelled && r.carriesNoValue(v) && (r.kind(v) != index.Plain || !ssa.Any(v.Inputs(nil), func(part *ssa.Value) bool {
			return r.kind(part) == index.Modelled
		}))
	})
}
