package track

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// Compute returns the value of an instruction that has no effect but its result.
func (r *Run[S]) Compute(p *Path[S], v *ssa.Value) *value.Value {
	if !p.AnyRelated(v.Args) {
		return nil
	}
	x := p.Value(v.Args[0])
	switch v.Op {
	case ssa.Ref:
		return r.address(v, x)
	case ssa.Update:
		return r.update(p, v, x)
	case ssa.Insert, ssa.Concat:
		return r.insert(p, v, x)
	case ssa.Elem, ssa.Next, ssa.Receive:
		return r.member(p, v, x)
	case ssa.Slice:
		r.useAll(p, v, v.Args[1:], summary.Computed)
		if cut, ok := v.Node.(*ast.SliceExpr); ok && cut.Low == nil && cut.High != nil && v.Args[1].IsZero() {
			return nil // list[:0]
		}
		return x
	case ssa.Make:
		r.useAll(p, v, v.Args, summary.Computed)
	case ssa.Len:
		return r.length(v, x)
	case ssa.Not:
		if x.Is(label.Payload | label.Handed) {
			return r.domain.Use(p, v, v.Args[0], summary.Condition)
		}
		return x.Not()
	case ssa.Binary:
		if v.IsComparison() {
			return r.compare(p, v)
		}
		return r.arithmetic(p, v)
	case ssa.Convert:
		if index.IsText(v.Type) && index.IsText(v.Args[0].Type) && x.Is(label.Payload|label.Handed) {
			return x // string(data) is only a copy
		}
		return r.arithmetic(p, v)
	case ssa.Unsafe:
		if x.Has(label.Holds) && r.Source.Recorded() {
			r.Raise(p, event.Inspect{Instr: v, Operand: v.Args[0], By: event.UnsafePointer})
			return nil
		}
		return r.useAll(p, v, v.Args, summary.Consumed)
	case ssa.Opaque:
		return get(x).At(0)
	case ssa.Assert:
		return r.assert(p, v, x)
	}
	return nil
}

func (r *Run[S]) useAll(p *Path[S], v *ssa.Value, operands []*ssa.Value, as summary.Usage) *value.Value {
	var a *value.Value
	for _, operand := range operands {
		a = value.Join(a, r.domain.Use(p, v, operand, as))
	}
	return a
}

// Part returns the value of the field v, given that of its struct.
func (r *Run[S]) Part(whole *value.Value, v *ssa.Value) *value.Value {
	if part := whole.At(v.Index); part != nil {
		return part
	}
	base := v.Args[0]
	switch m := r.Index.Model(base.Type); {
	case whole.Is(label.Holds) && m != nil && v.Object != nil:
		return r.memberOf(m, v.Object.Name())
	case whole.Is(label.Handed):
		if v.Root().Op == ssa.Param {
			return whole.From(v)
		}
		return whole
	case whole.Is(label.Payload) && r.Source.Recorded() && index.IsPointer(base.Type):
		return value.Of(label.Payload | label.Spent) // it is nil, so this panics
	case whole.Is(label.Holds) && r.Kind(v) != index.Plain:
		return value.Abstaining(r.Kind(v))
	case whole.Is(label.Holds) && whole.Is(label.Collapsed) && r.Index.Watches(v.Type):
		return whole
	case whole.Is(label.Partial|label.Tally) && r.Kind(base) == index.Plain && base.Op == ssa.Phi:
		return nil // a field that was written has a phi of its own
	}
	return value.Of(whole.Labels() & (label.Inherited | label.Unguarded | label.Text)).From(whole.Origin())
}

func (r *Run[S]) address(v *ssa.Value, x *value.Value) *value.Value {
	switch {
	case index.Fields(v.Type) == nil:
		return x.Within(summary.Pointee)
	case x.Has(label.Holds) && r.Kind(v) == index.Error && r.Kind(v.Args[0]) != index.Error:
		return r.errorAround(v, x) // &LookupError{Cause: abs.Err()}
	}
	return x
}

func (r *Run[S]) update(p *Path[S], v *ssa.Value, base *value.Value) *value.Value {
	part := p.Value(v.Args[1])
	if v.Index == ssa.Whole {
		if r.Kind(v) == index.Abstention {
			return base // "*abs = *other" is a fault on every path, and needs no run
		}
		return part
	}
	if m := r.Index.Model(v.Type); m != nil && v.Object != nil && m.IsTest(v.Object.Name()) {
		// In Null{Valid: n.Valid} the test takes the value's presence with it. Anything else overrules it.
		if part.Is(label.Presence|label.Dependent) && part.Truth() == r.StateOf(m).Answer(v.Object.Name()) && r.Source.Recordless() {
			return value.Of(label.Holds)
		}
		if base.Is(label.Holds) {
			base = nil
		}
	} else if m != nil && base.Is(label.Holds) {
		return base
	}
	if v.WritesShared() && !part.Has(label.Holds|label.Payload) {
		part = nil // the store has been judged
	}
	a := base.With(v.Index, part)
	if a.Has(label.Holds) && r.Kind(v) == index.Error {
		return r.errorAround(v, a)
	}
	return a
}

func (r *Run[S]) arithmetic(p *Path[S], v *ssa.Value) *value.Value {
	as := summary.Computed
	if v.MinMax {
		as = summary.Compared
	}
	switch a := r.useAll(p, v, v.Args, as); {
	case index.IsText(v.Type) && p.AnyHas(v.Args, label.Text):
		return a.Flat(^label.Tainted).Plus(label.Text)
	case !a.Is(label.Count):
		return a
	case v.Token == token.MUL || v.Token == token.SHL || p.AnyHas(v.Args, label.Spent):
		return a.Plus(label.Spent)
	case index.IsIncrement(v) || v.Op == ssa.Convert:
		return a.WithTruth(p.Value(v.Args[0]).Truth())
	default:
		return a
	}
}

func (r *Run[S]) assert(p *Path[S], v *ssa.Value, x *value.Value) *value.Value {
	_, commaOK := v.Type.(*types.Tuple)
	result := func(narrowed, ok *value.Value) *value.Value {
		if commaOK {
			return narrowed.Within(0).With(1, ok)
		}
		return narrowed
	}
	switch {
	case x.Is(label.Unguarded):
		return r.domain.Use(p, v, v.Args[0], summary.Consumed)
	case !x.Has(label.Holds):
		return result(x.Flat(label.Inherited|label.Text), nil)
	case r.Kind(v.Args[0]) == index.Error:
		return r.identify(p, v, x, nil, v.Asserted)
	case types.Identical(v.Args[0].Type, v.Asserted):
		return result(x, value.New(0, summary.True))
	case r.Index.Watches(v.Asserted) || types.IsInterface(v.Asserted):
		return result(x, nil)
	case !r.Source.Recorded():
		return nil
	case !commaOK:
		r.Raise(p, event.Inspect{Instr: v, Operand: v.Args[0], By: event.Assertion})
		return nil
	}
	// In "n, ok := any(o).(int)", n is a payload and ok a presence test.
	return result(value.Of(label.Payload|label.Laundered), value.New(label.Presence|label.Laundered, summary.False))
}
