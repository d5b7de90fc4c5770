package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// judgeResults applies the laws to the results of a function or a callback, and says whether they carry.
func (r *run) judgeResults(p *path, v *ssa.Value, declared *types.Tuple) bool {
	results := v.Args
	carries := p.AnyHas(results, label.Holds|label.Exempt) || r.returnsText(p, results, declared)
	for _, result := range results {
		if !carries && p.Value(result).Has(label.Payload|label.Handed) {
			r.Use(p, v, result, summary.Consumed)
		}
		if r.Reports(p) {
			r.Escape(p, v, result)
		} else if p.Value(result).Has(label.Harmful) {
			p.State.summary.harms = true
		}
	}
	if !r.Reports(p) {
		return carries
	}
	answered := carries || p.AnyHas(results, label.Earlier)
	r.Raise(p, event.Exit{Instr: v, Declared: declared, Carries: answered})
	if answered {
		return carries
	}
	r.judgeDivergence(p, v, declared)
	return !p.Tested && slices.ContainsFunc(results, func(result *ssa.Value) bool {
		return p.Value(result).Has(label.Text) && r.Kind(result) == index.Plain
	})
}

// returnsText says whether the results are a text that renders the abstention, and at most an error, as those of a String method are.
func (r *run) returnsText(p *path, results []*ssa.Value, declared *types.Tuple) bool {
	if len(results) != 1 && (len(results) != 2 || r.Index.Kind(declared.At(1).Type()) != index.Error) {
		return false
	}
	t := declared.At(0).Type()
	return p.Value(results[0]).Has(label.Text) && (index.IsText(t) || library.LogValue.Is(t))
}

// judgeDivergence says how results that do not carry the abstention depend on it. They are judged together:
// "return 0, errMissing" replaces the abstention, and its 0 is not made up, while the 650 of "return 650, errMissing" is.
func (r *run) judgeDivergence(p *path, v *ssa.Value, declared *types.Tuple) {
	var invented []*ssa.Value
	var replacement, success *ssa.Value
	onlyZeros, undetermined := true, false
	for i, result := range v.Args {
		a, t := p.Value(result), declared.At(i).Type()
		switch kind, chosen := r.Index.Kind(t), a.Find(label.Dependent); {
		case index.IsChannel(t):
		case a.Has(label.Partial), a.Has(label.Tally) && !kind.Signals():
			r.Raise(p, event.Diverge{Instr: v, Operand: result, How: event.Omits})
		case chosen == nil:
			if a.Has(label.Count) {
				r.Raise(p, event.Diverge{Instr: v, Operand: result, How: event.Counts})
			}
		case a.Has(label.Count | label.Laundered):
			invented, onlyZeros = append(invented, result), false
		case kind.Signals() && (chosen.Truth() == summary.False || chosen.Origin().IsZero()):
			success = chosen.Origin()
		case r.IsKept(p) && r.saysUndetermined(chosen.Origin()):
			undetermined = true
		case kind.Signals(), r.isReplacement(chosen.Origin()):
			replacement = chosen.Origin()
		default:
			invented, onlyZeros = append(invented, result), onlyZeros && ssa.All(chosen.Origin().Leaves(), (*ssa.Value).IsZero)
		}
	}
	switch {
	case undetermined && onlyZeros:
	case replacement != nil && onlyZeros:
		r.Raise(p, event.Diverge{Instr: v, Operand: replacement, How: event.Replaces, At: event.WhereMade(p.Test, replacement)})
	case len(invented) > 0:
		r.returnsDefault = true
		for _, result := range invented {
			r.Invented(p, v, result, p.Value(result))
		}
	case success != nil:
		r.Raise(p, event.Diverge{Instr: v, How: event.Succeeds, At: event.WhereMade(p.Test, success)})
	case r.hidesSkippedWork(p, v, declared):
		r.Invented(p, v, v.Args[0], nil)
	}
}

// hidesSkippedWork recognises a return that says what the other side says, although it has passed over that side's work:
//
//	if abs != nil {
//		return id
//	}
//	store.Save(id, n)
//	return id
func (r *run) hidesSkippedWork(p *path, v *ssa.Value, declared *types.Tuple) bool {
	if !p.State.ownReturn || v.Op != ssa.Return || r.Func.IsClosure() {
		return false
	}
	return !ssa.Nillable(declared.At(0).Type()) && !p.AnyHas(v.Args, label.Tainted)
}

// isReplacement says whether v is, or is built around, an abstention or an error of its own. A sentinel is none.
func (r *run) isReplacement(v *ssa.Value) bool {
	modelled := func(v *ssa.Value) bool { return r.Kind(v) == index.Modelled }
	return v != nil && ssa.All(v.Leaves(), func(v *ssa.Value) bool {
		return !modelled(v) && r.Index.CarriesNoValue(v) && (r.Kind(v) != index.Plain || !ssa.Any(v.Inputs(nil), modelled))
	})
}
