package track

import (
	"go/constant"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

func (r *Run[S]) compare(p *Path[S], v *ssa.Value) *value.Value {
	if operand := v.NilTest(); operand != nil {
		return r.compareWithNil(p, v, operand)
	}
	for i, operand := range v.Args {
		a, other := p.Value(operand), v.Args[1-i]
		switch m := r.Index.Model(operand.Type); {
		case a.Is(label.Holds) && m != nil && (m.Lenient || !m.IsEnum() || v.IsEqualityWith(other)):
			return r.domain.CompareDeclared(p, v, operand, other)
		case a.Has(label.Holds) && r.Kind(operand) == index.Error:
			return r.identify(p, v, a, other.Object, nil)
		case a.Is(label.Detail) && v.Token == token.EQL && r.Index.OfType(operand.Type).Has(summary.ErrorCode):
			if other.IsZero() {
				return value.New(label.Presence, summary.False) // status.Code(err) == codes.OK
			}
			return r.identify(p, v, value.Abstaining(index.Error), other.Object, nil)
		case a.Has(label.Holds) && r.Source.Recorded():
			r.Raise(p, event.Inspect{Instr: v, Operand: operand, By: event.Comparison})
			return nil
		case a.Is(label.Text) && index.IsText(operand.Type):
			r.Raise(p, event.Inspect{Instr: v, Operand: operand, By: event.Parsing})
			return nil
		case isPositive(operand, a):
			if truth := comparePositive(v, i, other.Value()); truth != summary.Unsure && a.Is(label.Count) {
				return value.New(label.Presence, truth) // len(abstentions) > 0
			} else if truth != summary.Unsure {
				return value.New(0, truth)
			}
		}
	}
	a := r.useAll(p, v, v.Args, summary.Compared)
	x, y := p.Constant(v.Args[0]), p.Constant(v.Args[1])
	if a != nil && ssa.Comparable(x, y) {
		return a.WithTruth(v.Holds(0, x, y))
	}
	return a
}

// isPositive says whether all that is known of a number is that it is at least 1.
func isPositive(v *ssa.Value, a *value.Value) bool {
	return a.Truth() == summary.True && index.IsBasic(v.Type, types.IsNumeric) && a.Constant() == nil && !a.Is(label.StandIn)
}

// comparePositive evaluates a comparison whose operand i is at least 1, and whose other operand is the limit.
func comparePositive(v *ssa.Value, i int, limit constant.Value) summary.Truth {
	one := constant.MakeInt64(1)
	if !ssa.Comparable(limit, one) || constant.Compare(limit, token.GTR, one) {
		return summary.Unsure
	}
	if truth := v.Holds(i, one, limit); truth == v.Holds(i, constant.MakeInt64(2), limit) {
		return truth
	}
	return summary.Unsure
}

func (r *Run[S]) compareWithNil(p *Path[S], v, operand *ssa.Value) *value.Value {
	switch a, kind := p.Value(operand), r.Kind(operand); {
	case a == nil:
		return nil
	case a.Is(label.Holds) && kind == index.Modelled && r.Index.Model(operand.Type).NilAbstains:
		return value.New(label.Presence, summary.True)
	case a.Is(label.Unguarded):
		return r.domain.Use(p, v, operand, summary.Compared)
	case !a.Has(label.Holds):
		return value.New(a.Labels()&label.Inherited, -a.Truth()).From(a.Origin())
	case kind.Signals():
		return value.New(label.Presence|a.Labels()&label.Answer, summary.False)
	case r.Source.SummaryOnly && index.IsAny(operand.Type):
		return value.New(0, summary.False)
	case operand.Op == ssa.Phi && kind == index.Plain:
		return value.New(label.Presence, summary.False) // a pointer to something built around it
	}
	return nil
}

// order applies a call that compares its arguments, such as cmp.Less or slices.Max.
func (r *Run[S]) order(p *Path[S], v *ssa.Value) *value.Value {
	holds := p.AnyHas(v.Args, label.Holds)
	switch {
	case r.RanksEnums(v) && p.Value(v.Args[0]).Has(label.Holds):
		return r.domain.CompareDeclared(p, v, v.Args[0], nil)
	case !holds && p.AnyHas(v.Args, label.Text):
		return r.examine(p, v, summary.Parse)
	case holds && r.Source.Recorded() && index.IsBasic(v.Type, types.IsBoolean|types.IsInteger):
		r.Raise(p, event.Inspect{Instr: v, Operand: v.Args[len(v.Args)-1], By: event.Comparison})
		return nil
	}
	return r.useAll(p, v, v.Args, summary.Compared)
}
