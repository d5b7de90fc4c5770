package value

import (
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Abstaining returns a value of the kind that holds the abstention.
func Abstaining(kind index.Kind) *Value {
	switch kind {
	case index.Outcomes, index.Abstentions:
		return New(label.Holds, summary.True).Within(summary.Member).WithTruth(summary.True)
	case index.Error:
		return New(label.Holds|label.Doubtful|label.Mixed, summary.True)
	case index.Errors:
		return Abstaining(index.Error).Within(summary.Member).WithTruth(summary.True)
	case index.Abstention:
		return New(label.Holds, summary.True)
	}
	return Of(label.Holds)
}

// OfShape turns a shape from a callee's summary into the value of a call.
// argument, which may be nil, gives the value of a part that is one of the callee's parameters.
func OfShape(shape *summary.Shape, call *ssa.Value, argument func(*summary.Shape) *Value) *Value {
	if shape == nil {
		return nil
	}
	if shape.Labels&label.Handed != 0 {
		if argument == nil {
			return nil
		}
		return argument(shape)
	}
	a := New(shape.Labels, shape.Truth).WithWrapper(shape.Wrapper)
	if a.Is(label.Tainted | label.Harmful | label.Spent) {
		a = a.From(call)
	}
	for _, part := range shape.Parts {
		a = a.With(part.Step, OfShape(part, call, argument))
	}
	return a
}

// Shape keeps for a summary those of the labels that a caller should see.
// If the abstention is returned beside the value, whatever it has spoilt is payload to the caller:
//
//	return 0, abs.Err() // the 0
func (a *Value) Shape(labels label.Set, beside bool) *summary.Shape {
	if a == nil {
		return nil
	}
	shape := &summary.Shape{Labels: a.labels & labels}
	if labels&label.Dependent != 0 && a.Is(label.Partial|label.Tally|label.Count) {
		shape.Labels |= label.Dependent
	}
	if beside && !a.Has(label.Holds) && a.isPlaceholder() {
		shape.Labels = label.Payload
	}
	if shape.Labels&label.Handed != 0 {
		shape.Param = a.origin.Root().Index
	}
	if a.Has(label.Holds) {
		shape.Truth = a.truth
	}
	for _, p := range a.parts {
		if part := p.Value.Shape(labels, beside); part != nil {
			part.Step = p.Step
			shape.Parts = append(shape.Parts, part)
		}
	}
	if shape.Labels == 0 && shape.Parts == nil {
		return nil
	}
	return shape
}

func (a *Value) isPlaceholder() bool {
	return a.Is(label.StandIn|label.Partial) || a.Is(label.Dependent) && a.origin.IsZero()
}
