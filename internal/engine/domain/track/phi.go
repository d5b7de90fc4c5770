package track

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// Phi labels a phi that takes the operand arg. Inside a region its value is control-dependent
// if the other side of the test would have brought another:
//
//	limit := 100
//	if abs != nil {
//		limit = 5
//	}
//	return limit
func (r *Run[S]) Phi(p *Path[S], phi, arg *ssa.Value) *value.Value {
	return r.Select(p, p.Value(arg), phi, arg, true)
}

// Select is [Run.Phi] for an operand that has the value a. Without byRegion, only a tainted branch labels the result.
func (r *Run[S]) Select(p *Path[S], a *value.Value, phi, arg *ssa.Value, byRegion bool) *value.Value {
	if p.Undecided() || r.IsOneObject(phi) {
		return a
	}
	if p.Branch.If != nil && !a.Has(label.Holds) {
		a = r.underTaintedBranch(p, a, phi, arg)
	}
	if byRegion && p.Region.IsOpen() && !p.Region.suspended(phi.Block) && !r.stepsOnBothSides(p, phi, arg) {
		a = r.underTest(p, a, phi, arg)
	}
	return a
}

// stepsOnBothSides recognises the i++ of a loop that goes round whatever the test says. An outer loop may bring i another value, but no abstention is counted.
func (r *Run[S]) stepsOnBothSides(p *Path[S], phi, arg *ssa.Value) bool {
	return phi.Block.IsHeader() && isInduction(phi) && index.IsIncrement(arg) && arg.Args[0] == phi &&
		arg.Block == r.Block() && r.OtherSideContinues(p.Region.Region, phi.Block.Loop) && r.OnOtherSide(p.Region.Region, arg.Block)
}

// underTaintedBranch passes the labels of the branch's condition to what the branch selects.
func (r *Run[S]) underTaintedBranch(p *Path[S], a *value.Value, phi, arg *ssa.Value) *value.Value {
	labels := p.Branch.Labels
	if !index.IsBasic(phi.Type, types.IsNumeric) {
		labels &^= label.Detail
	}
	if p.Branch.If.Block.IsHeader() && (r.Kind(phi).Signals() || isInduction(phi)) {
		labels &= label.Answer
	}
	if labels == 0 || !slices.ContainsFunc(phi.Args, func(other *ssa.Value) bool { return !ssa.Equal(other, arg) }) {
		return a
	}
	if a = a.Plus(labels); a.Origin() == nil && labels&label.Dependent != 0 {
		return a.From(arg)
	}
	return a
}

func (r *Run[S]) underTest(p *Path[S], a *value.Value, phi, arg *ssa.Value) *value.Value {
	region, plain := p.Region.Region, r.Kind(phi) == index.Plain
	adverse := r.Index.Harm(arg, r.Foreclosed) != nil
	carries := a.Has(label.Text) && plain || a.Has(label.Holds) && !adverse && (!plain || index.Fields(phi.Type) == nil)
	if carries || a.Is(label.Payload|label.Exempt|label.Earlier) {
		return a
	}
	others := r.OtherOperands(region, phi, arg)
	if movesForEachAbstention(region, phi, arg) {
		return value.Of(label.Count).From(arg)
	}
	if adverse && (len(others) > 0 || !r.OnOtherSide(region, phi.Block) && phi.Block != region.Until) {
		a = a.Plus(label.Harmful).From(arg)
	}
	if len(others) == 0 {
		if r.claimsSuccess(p, phi, arg) && !a.Has(label.Holds) && (!r.Source.Recordless() || !r.saysNoValue(p, phi, arg)) {
			return r.dependent(p, a, arg, nil)
		}
		// If the other side never returns, every result depends on the test.
		if phi.Block.Last() != r.Func.Return || region.Until != nil || r.Func.Return == nil {
			return a
		}
	}
	switch {
	case r.IsShared(phi) && !slices.ContainsFunc(others, r.IsDerived):
		return a // what is written there has been judged as a store
	case a.Has(label.Holds):
		return r.unfilled(a, arg, others)
	case (r.Source.Recordless() || p.Region.ByCount) && r.saysNoValue(p, phi, arg):
		return value.Abstaining(min(r.Kind(phi), index.Modelled)).WithTruth(p.Truth(arg))
	case a.Has(label.Partial | label.Tally | label.Count):
		return a
	case p.Region.Searching:
		return a.Plus(label.Partial).From(phi)
	}
	if labels := r.omission(region, phi, arg, others); labels != 0 && !isHiddenFlag(phi) {
		truth := summary.Unsure
		if arg.Op == ssa.Const {
			truth = p.Truth(arg)
		}
		return a.Plus(labels).From(phi).WithTruth(truth)
	}
	return r.dependent(p, a, arg, others)
}

// movesForEachAbstention recognises a number that a loop over abstentions changes:
//
//	for range abstentions {
//		score -= 10
//	}
func movesForEachAbstention(region *control.Region, phi, arg *ssa.Value) bool {
	return phi.Block == region.Block && phi.Block.Last().Op == ssa.Range && arg != phi && index.IsMagnitude(phi.Type)
}

// claimsSuccess says whether the abstaining side has a return of its own that says what the other side says.
// That misleads if it is a nil error, or if the other side does work first:
//
//	if abs != nil {
//		return nil
//	}
//	store.Save(n)
//	return nil
//
// A closure may do it once it has put the abstention aside.
func (r *Run[S]) claimsSuccess(p *Path[S], phi, arg *ssa.Value) bool {
	from, kind := r.Block(), r.Kind(phi)
	if from.Last() == nil || from.Last().Op != ssa.Leave || !r.LeavesApart(p, from) {
		return false
	}
	if kind == index.Plain && (r.Func.IsClosure() || ssa.Nillable(phi.Type)) || kind.Signals() && !arg.IsZero() {
		return false
	}
	judged := func(use *ssa.Value) bool { return use.Op == ssa.Yield && (use.Inlined || r.traits.JudgesCallbacks) }
	returned := slices.Contains(from.Last().Args, arg) || slices.ContainsFunc(phi.Uses, judged) && !p.holdsIn(phi.Block)
	return returned && (kind.Signals() || r.SkipsWork())
}

// holdsIn says whether a value that holds the abstention is still needed in the block.
func (p *Path[S]) holdsIn(block *ssa.Block) bool {
	for v, a := range p.Live() {
		if a.Has(label.Holds) && v.LiveIn(block) {
			return true
		}
	}
	return false
}

// dependent labels an operand that the test has chosen over the others.
func (r *Run[S]) dependent(p *Path[S], a *value.Value, arg *ssa.Value, others []*ssa.Value) *value.Value {
	if r.Kind(arg) == index.Outcomes && (arg.Op == ssa.Slice || arg.Op == ssa.Concat || arg.Callee().Plays(summary.Compute)) {
		return a.Plus(label.Partial) // the member has been taken out
	}
	labels, boolean := label.Dependent, index.IsBasic(arg.Type, types.IsBoolean)
	if slices.ContainsFunc(others, r.IsDerived) && !boolean && r.Kind(arg) == index.Plain && r.Source.Domain == event.Abstention {
		labels |= label.StandIn
	} else if index.IsIncrement(arg) && arg.Block.Order > p.Region.Block.Order {
		return value.New(label.Count, summary.True).From(arg)
	}
	if p.ByAssertion {
		labels |= label.Laundered
	}
	if p.Region.ByCount {
		labels |= label.Count
	}
	chosen := a.Plus(labels)
	if !a.Is(label.Dependent) {
		chosen = chosen.From(arg).WithConstant(arg.Value())
	}
	truth := p.Truth(arg)
	if arg.Op == ssa.Insert {
		truth = summary.True
	}
	if boolean && truth == summary.Unsure && oneConstant(others) {
		chosen = chosen.WithOtherwise(p.Truth(others[0]))
	}
	return chosen.WithTruth(truth)
}

func oneConstant(values []*ssa.Value) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(v *ssa.Value) bool { return v.Op != ssa.Const || !ssa.Equal(v, values[0]) })
}

// saysNoValue says whether arg is enough to carry an abstention that has no record: an error, a sentinel or a nil.
func (r *Run[S]) saysNoValue(p *Path[S], phi, arg *ssa.Value) bool {
	if kind := r.Kind(phi); kind == index.Error || kind == index.Abstention {
		return p.Truth(arg) != summary.False
	}
	m := r.Index.Model(phi.Type)
	if m != nil && arg.Op == ssa.Const && m.IsEnum() {
		return index.IsSentinel(m, arg.Value())
	}
	return m != nil && m.NilAbstains && arg.IsZero() || r.Index.CarriesNoValue(arg)
}

// unfilled labels as payload the fields of a struct around the abstention that only the other side fills:
//
//	if abs != nil {
//		return Result{Abs: abs} // Score is a payload
//	}
//	return Result{Score: n}
func (r *Run[S]) unfilled(a *value.Value, arg *ssa.Value, others []*ssa.Value) *value.Value {
	fields := index.Fields(arg.Type)
	if fields == nil || r.Kind(arg) != index.Plain {
		return a
	}
	for i := range fields.NumFields() {
		own, base := arg.Part(i)
		empty := own != nil && own.IsZero() || own == nil && base.Op == ssa.Const
		if empty && a.At(i) == nil && r.Index.Kind(fields.Field(i).Type()) == index.Plain && anyFills(others, i) {
			a = a.With(i, value.Of(label.Payload))
		}
	}
	return a
}

func anyFills(structs []*ssa.Value, field int) bool {
	return slices.ContainsFunc(structs, func(v *ssa.Value) bool {
		return ssa.Any(v.Leaves(), func(v *ssa.Value) bool {
			part, _ := v.Part(field)
			return part != nil && !part.IsZero()
		})
	})
}
