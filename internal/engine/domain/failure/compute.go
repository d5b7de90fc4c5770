package failure

import (
	"go/constant"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
)

// inherited labels pass to whatever is computed from a value.
const inherited = lost | excess | fallback | followUp

// Part implements [solve.Domain].
func (r *run) Part(whole *value.Value, field *ssa.Value) *value.Value {
	switch part := whole.At(field.Index); {
	case part.Is(replaced):
		return nil
	case part != nil:
		return part
	case whole.Is(status):
		return statusPart(whole, field)
	case whole.Is(zero):
		return value.New(whole.Labels()&(zero|lost), summary.False)
	case whole.Is(failed | detail):
		return value.Of(detail)
	}
	return value.Of(whole.Labels() & (inherited | short))
}

// statusPart reads a field or a getter of a response or an error that holds the failing status.
func statusPart(whole *value.Value, part *ssa.Value) *value.Value {
	if isStatus(part) || index.Fields(part.Type) != nil {
		return value.New(status, summary.True).WithConstant(whole.Constant())
	}
	return value.Of(detail)
}

// compute gives the abstract value of an instruction that is no call and no branch.
func (r *run) compute(p *path, v *ssa.Value) *value.Value {
	if v.Op == ssa.Mutated {
		return r.mutated(p, v)
	}
	if !v.Op.Computes() || !p.AnyRelated(v.Args) {
		return nil
	}
	first := p.Value(v.Args[0])
	switch v.Op {
	case ssa.Not:
		return first.Not()
	case ssa.Ref:
		if index.Fields(v.Type) == nil {
			return first.Within(summary.Pointee).Plus(first.Labels() & inherited)
		}
		return first.WithTruth(summary.True)
	case ssa.Convert, ssa.Slice, ssa.Len:
		if first.Is(detail) && v.Op == ssa.Len {
			return nil
		}
		return first
	case ssa.Update:
		return updated(first, v.Index, p.Value(v.Args[1]))
	case ssa.Insert, ssa.Concat:
		return r.grown(p, v)
	case ssa.Elem:
		return member(first, v)
	case ssa.Next:
		return value.Of(first.Labels() & (excess | fallback | followUp))
	case ssa.Closure:
		return searchIn(p, v)
	case ssa.Assert:
		return asserted(first, v)
	case ssa.Binary:
		if v.IsComparison() {
			return r.compared(p, v)
		}
		return r.combined(p, v)
	}
	return nil
}

// searchIn gives a predicate that looks for its argument in a short collection the truth of its answer.
//
//	func(name string) bool { return wanted[name] }
func searchIn(p *path, closure *ssa.Value) *value.Value {
	if closure.Site == nil {
		return nil
	}
	for _, h := range closure.Site.Summary.Failures().Given {
		if captured := closure.Captured(h.Param); captured != nil && p.Value(captured).Is(zero|short) && len(h.Returns) == 1 && h.Returns[0].Has(absent) {
			return value.New(absent, h.Returns[0].At(0).Says())
		}
	}
	return nil
}

func updated(whole *value.Value, step int, part *value.Value) *value.Value {
	switch {
	case step == ssa.Whole:
		return part
	case part.AllLabels() == detail && whole.At(step) == nil && !whole.Is(zero):
		return whole // a record that notes the error's text here and there would keep every path apart
	case part == nil && whole.Is(zero):
		part = value.Of(replaced)
	}
	return whole.With(step, part)
}

// mutated gives a variable after a call that may have written to it.
func (r *run) mutated(p *path, v *ssa.Value) *value.Value {
	c, old := r.calls[v.Args[1]], p.Value(v.Args[0])
	switch {
	case c == nil:
		return old
	case p.failing && r.source.leavesShort(v):
		return value.Of(short)
	case c == r.source.call && p.failing && r.fills(c, v) && r.source.status == nil:
		if truth := r.truthOf(p, v.Args[0]); truth == summary.True && index.Fields(v.Type) == nil {
			return value.New(lost|tested, truth) // a default stays
		}
		return value.New(zero|lost, summary.TruthOf(index.IsPointer(v.Type) && v.Args[0].Op != ssa.Const))
	case c == r.source.call:
		return old
	case c.Asks && r.fills(c, v):
		return value.Of(r.askedBecause(p, c))
	case isDecoder(c) && r.fills(c, v) && p.AnyHas(c.Written(), zero):
		return theZero
	}
	given := p.Blend(c.Written(), inherited)
	if old.Is(zero|short) && index.Fields(v.Type) != nil && !c.read {
		return value.Of(old.Labels()&lost | short | given.Labels())
	}
	return old.Plus(given.Labels())
}

// grown gives a collection with more members. It is still short of those that the failure kept out.
func (r *run) grown(p *path, v *ssa.Value) *value.Value {
	old, added := p.Value(v.Args[0]), p.Value(v.Args[1])
	labels := p.Blend(v.Args, inherited).Labels()
	switch {
	case old.Is(failed), added.Has(failed):
		return theError
	case old.Is(tested) && old.Truth() == summary.True:
		return old // a list of what has failed
	case old.Is(zero|short|tested) || p.AnyHas(v.Args[1:], zero|short):
		labels |= short
	}
	return value.Of(labels)
}

// member reads an element. The key is supposed to be the one that a short collection lacks, or that a list of failures has.
func member(collection *value.Value, v *ssa.Value) *value.Value {
	var a *value.Value
	_, isMap := v.Args[0].Type.Underlying().(*types.Map)
	switch {
	case !isMap && collection.Is(short):
		return value.Of(collection.Labels() & inherited &^ lost) // the members that it has are whole
	case !isMap || collection == nil:
		return value.Of(collection.Labels() & inherited)
	case collection.Is(failed), collection.Is(tested) && collection.Truth() == summary.True:
		a = collection
	case collection.Is(zero | short | tested):
		a = value.New(zero|absent|collection.Labels()&lost, summary.False)
	default:
		a = value.Of(collection.Labels() & inherited)
	}
	if _, isPair := v.Type.(*types.Tuple); isPair {
		return a.Within(0).With(1, a)
	}
	return a
}

// asserted gives the results of a type assertion. The error is of no type that the code knows, unless the run supposes a status.
func asserted(a *value.Value, v *ssa.Value) *value.Value {
	_, isPair := v.Type.(*types.Tuple)
	switch {
	case !isPair:
		return a
	case a.Is(status):
		return a.Within(0).With(1, matched)
	case a.Is(failed | detail):
		return value.New(detail, summary.False).Within(0).With(1, unmatched)
	}
	return a.Within(0).With(1, a)
}

// combined gives a sum or a joined text. A total that has had zero added is short.
func (r *run) combined(p *path, v *ssa.Value) *value.Value {
	first := p.Value(v.Args[0])
	labels := p.Blend(v.Args, inherited|detail).Labels()
	switch {
	case v.Token != token.ADD || !index.IsBasic(v.Type, types.IsNumeric):
	case first.Is(tested) && first.Truth() == summary.True:
		return first // a count of failures
	case p.AnyHas(v.Args, zero|short) && v.Args[1].Op != ssa.Const:
		labels |= short
	}
	return value.Of(labels)
}

// compared evaluates a comparison.
func (r *run) compared(p *path, v *ssa.Value) *value.Value {
	for i, arg := range v.Args {
		a, other := p.Value(arg), v.Args[1-i]
		if a.Is(caused | detail | status) {
			return compare(v, i, a, other)
		}
	}
	return p.Blend(v.Args, fallback|followUp)
}

// compare evaluates a comparison whose operand i is related to the failure.
func compare(v *ssa.Value, i int, a *value.Value, other *ssa.Value) *value.Value {
	labels, k := reason(a), other.Value()
	switch {
	case v.NilTest() != nil && a.Is(detail):
		return value.New(tested, summary.True)
	case v.NilTest() != nil:
		return value.New(labels, -a.Truth()).WithOtherwise(summary.True)
	case a.Is(status) && !a.Is(failed) && ssa.Comparable(a.Constant(), k):
		truth := v.Holds(i, a.Constant(), k)
		if truth == v.Holds(i, success, k) {
			return value.New(0, truth)
		}
		return value.New(tested, truth)
	case a.Is(absent) && ssa.Comparable(a.Constant(), k):
		return value.New(absent, v.Holds(i, a.Constant(), k))
	case a.Is(failed|detail) && (k == nil || index.Member(v.Args[i].Type) == nil && v.Args[i].Op != ssa.Len):
		return identified(a.Wrapper() != "" && other.IsGlobal() && other.Object.Name() == a.Wrapper())
	case k == nil && a.Truth() == summary.False:
		return compareWithVariable(v, i, labels)
	case k == nil:
		return nil
	case k.Kind() == constant.Bool:
		return value.New(labels, a.Truth()*summary.TruthOf(constant.BoolVal(k)))
	}
	zeroOf := ssa.Zero(v.Args[i].Type)
	if !ssa.Comparable(zeroOf, k) {
		return nil
	}
	ifZero := v.Holds(i, zeroOf, k)
	// "n > 0" and "n >= 1" ask whether there is any. "n > 3" is a threshold, which zero passes like any small number.
	asksIfAny := other.IsZero() && v.Token == token.EQL || k.Kind() != constant.String && ifZero != v.Holds(i, constant.MakeInt64(1), k)
	switch {
	case a.Truth() == summary.False && (asksIfAny || v.Token == token.EQL):
		return value.New(labels, ifZero)
	case a.Truth() == summary.False:
		return value.New(0, ifZero)
	case !asksIfAny:
		return nil
	case a.Truth() == summary.True:
		return value.New(labels, -ifZero)
	}
	return value.Of(labels).WithOtherwise(ifZero)
}

func identified(matches bool) *value.Value {
	if matches {
		return matched
	}
	return unmatched
}

// compareWithVariable compares a zero with something that is taken not to be zero: an identifier, or the index of a loop.
//
//	owner.ID == id
//	i < len(loans)
func compareWithVariable(v *ssa.Value, i int, labels label.Set) *value.Value {
	bounds := v.Args[i].Op == ssa.Len && (v.Token == token.LSS && i == 1 || v.Token == token.GTR && i == 0)
	if v.Token == token.EQL || bounds {
		return value.New(labels, summary.False)
	}
	return nil
}

// reason gives the labels of a Boolean that a value decides.
func reason(a *value.Value) label.Set {
	if a.Is(failed | detail | status) {
		return tested
	}
	return a.Labels() & caused
}

// truthOf is [solve.Env.Truth] that also knows of literals, empty or not.
func (r *run) truthOf(p *path, v *ssa.Value) summary.Truth {
	switch truth := p.Truth(v); {
	case truth != summary.Unsure, p.Value(v) != nil:
		return truth
	case v.Op == ssa.Const:
		return summary.TruthOf(!v.IsZero())
	case v.Op == ssa.Make:
		return summary.False
	case v.Op == ssa.Ref, r.isSurelyError(v):
		return summary.True
	}
	return summary.Unsure
}

// absenceNamedBy returns the name of the "not found" error that v is, or "".
func absenceNamedBy(v *ssa.Value) string {
	if v.IsGlobal() && outside.SaysAbsent(v.Object.Name()) {
		return v.Object.Name()
	}
	return ""
}
