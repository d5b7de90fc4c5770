package track

import (
	"cmp"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// get returns the two results of Outcome.Get.
func get(outcome *value.Value) *value.Value {
	var payload, abstention *value.Value
	switch {
	case outcome.Is(label.Holds):
		payload, abstention = value.Of(label.Payload), value.Abstaining(index.Abstention)
	case outcome != nil:
		payload = value.Join(outcome.At(summary.Member), value.Of(outcome.Labels()&label.Inherited).From(outcome.Origin()))
		abstention = value.New(0, outcome.Truth())
	}
	return payload.Within(0).With(1, abstention)
}

// known applies Known(x).
func (r *Run[S]) known(p *Path[S], v *ssa.Value) *value.Value {
	a := p.Value(v.Args[0])
	if a.Has(label.Unguarded) && !a.Has(label.Holds) {
		a = r.domain.Use(p, v, v.Args[0], summary.Consumed)
	}
	if a == nil {
		return nil
	}
	return a.Within(summary.Member).WithTruth(summary.False)
}

// wrap returns the value of a result that carries whatever the operands carry, as those of Join and fmt.Errorf do.
func (r *Run[S]) wrap(p *Path[S], v *ssa.Value, operands []*ssa.Value) *value.Value {
	if !p.AnyHas(operands, label.Holds) {
		return r.wrapOthers(p, v, operands)
	}
	a := p.Blend(operands, label.Holds|label.Harmful|label.Answer|label.Doubtful|label.Mixed).From(nil)
	r.domain.Handled(p, v, Wrapped)
	if r.joinsSeveral(operands) {
		r.domain.Handled(p, v, Collected)
		a = a.Plus(label.Mixed)
	}
	if r.Kind(v) != index.Error {
		a = a.Flat(label.Holds | label.Harmful | label.Answer)
	}
	if r.Kind(v).Signals() {
		a = a.WithTruth(summary.True)
	}
	if v.Callee().Plays(summary.Combine) && !p.Tested {
		r.domain.Handled(p, v, Delegated)
	}
	for _, operand := range operands {
		a = a.WithWrapper(cmp.Or(p.Value(operand).Wrapper(), a.Wrapper()))
	}
	return a
}

// wrapOthers is wrap for operands none of which holds the abstention.
func (r *Run[S]) wrapOthers(p *Path[S], v *ssa.Value, operands []*ssa.Value) *value.Value {
	a := r.useAll(p, v, operands, summary.Consumed)
	if r.Kind(v) == index.Error {
		a = value.Join(a, p.Blend(operands, label.Text))
	}
	c, fails := v.Callee(), r.anyFails(p, operands)
	nilIfAllAre := !c.Plays(summary.Errorf) && !c.Plays(summary.Combine) && c.Callbacks == nil && c.Result(0) == 0
	if nilIfAllAre || r.Kind(v) == index.Outcome && fails == summary.True {
		return a.WithTruth(fails)
	}
	return a
}

func (r *Run[S]) joinsSeveral(operands []*ssa.Value) bool {
	signals := 0
	for _, operand := range operands {
		if kind := r.Kind(operand); kind == index.Errors {
			return true
		} else if kind.Signals() {
			signals++
		}
	}
	return signals > 1
}

// anyFails says whether any of the operands is an error or an abstention, as far as the path knows.
func (r *Run[S]) anyFails(p *Path[S], operands []*ssa.Value) summary.Truth {
	verdict := summary.False
	for _, operand := range operands {
		switch r.Kind(operand) {
		case index.Plain:
		case index.Outcomes, index.Abstentions, index.Errors:
			verdict = max(verdict, summary.Unsure)
		default:
			verdict = max(verdict, p.Truth(operand))
		}
	}
	return verdict
}

// detail applies a call such as abs.Class() or abs.Has(class).
func (r *Run[S]) detail(p *Path[S], v *ssa.Value, role summary.Role) *value.Value {
	a := r.useAll(p, v, v.Args[1:], summary.Consumed)
	switch of := p.Value(v.Args[0]); {
	case of.Truth() == summary.False && index.IsBasic(v.Type, types.IsBoolean):
		return value.New(0, summary.False)
	case !of.Is(label.Holds):
		return a
	case role == summary.Label:
		return a.Plus(label.Detail | label.Category)
	}
	return a.Plus(label.Detail)
}
