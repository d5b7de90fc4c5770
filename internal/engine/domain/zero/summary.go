package zero

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// results describes what a path returns. A result that is missed and not spent is zero.
func results(p *path, ret *ssa.Value) *summary.Shape {
	all := &summary.Shape{}
	for i, result := range ret.Args {
		a := p.Value(result)
		shape := &summary.Shape{Step: i, Labels: a.Labels() & (label.Holds | missed | oneSided), Truth: p.Truth(result)}
		if shape.Truth == summary.Unsure && index.IsBasic(result.Type, types.IsBoolean) {
			shape.Truth = -a.Otherwise()
		}
		switch {
		case a.Is(label.Harmful), a.Is(label.Presence) && !isZero(a) && shape.Truth == summary.Unsure:
			shape.Labels = 0
		case a.Is(missed) && !isZero(a):
			shape.Labels |= label.Spent
		}
		if target := a.At(summary.Pointee); isZero(target) && target.Is(label.Payload) && !target.Is(label.Dependent) {
			shape.Parts = []*summary.Shape{{Step: summary.Pointee, Labels: label.Payload}}
		}
		if shape.Parts != nil || shape.Labels != 0 || shape.Truth != summary.Unsure {
			all.Parts = append(all.Parts, shape)
		}
	}
	return all
}

// noteEnding records how a path ends: with results, or with a consequence that their labels have opened.
func (r *run) noteEnding(c summary.Case) {
	if r.source.Param >= 0 {
		r.cases = domain.AddCase(r.cases, c)
	}
}

// summarise adds to the summary what becomes of a missing value in a parameter, unless that is nothing.
func (r *run) summarise() {
	tells := r.mayBeGuarded || slices.ContainsFunc(r.cases, func(c summary.Case) bool { return c.Harms || c.Results.Parts != nil })
	if s := r.source; tells && s.Param >= 0 && !r.Boundary && !s.isForCallback() {
		r.Summary.Given = append(r.Summary.Given, summary.Given{Param: s.Param, Path: s.Path, State: s.State, Cases: r.cases})
	}
}

// summariseConsequences marks a function that always does what a preset watches for, such as a helper that adds an error.
func summariseConsequences(unit *domain.Unit) {
	for b := unit.Func.Blocks[0]; b != nil; b = b.Ipdom {
		for _, v := range b.Instrs {
			unit.Summary.Marks |= consequenceOf(v)
		}
	}
}

// summariseHabits marks a predicate by how deep it looks for unknown values, and a function that only takes an address.
func (f *function) summariseHabits() {
	results := f.Func.Signature.Results()
	if f.vetted && results.Len() > 0 && index.IsBasic(results.At(0).Type(), types.IsBoolean) {
		f.Summary.Marks |= summary.Vets
	}
	if f.isShallow() {
		f.Summary.Marks |= summary.Shallow
	}
	if ret := f.Func.Return; ret != nil && len(ret.Args) == 1 && ret.Args[0].Op == ssa.Ref && ret.Args[0].Args[0].Op == ssa.Param {
		f.Summary.Marks |= summary.Boxes
	}
}

// isShallow says whether all the function's calls are tests of a preset's values, and it has some.
//
//	func known(v attr.Value) bool { return !v.IsNull() && !v.IsUnknown() }
func (f *function) isShallow() bool {
	tests := false
	for _, v := range f.Func.Values {
		if v.Op != ssa.Call {
			continue
		}
		if tests = isMethodCall(v) && f.IsTestMember(v) || v.Callee().Has(summary.Shallow); !tests {
			return false
		}
	}
	return tests
}
