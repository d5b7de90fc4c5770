// Package value holds the abstract values on which the solver runs a function.
package value

import (
	"go/constant"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A Value says how an SSA value, and each part of it, is related to the source of a run.
// It is immutable. The nil *Value says "not at all", and every method accepts it.
type Value struct {
	labels    label.Set
	deep      label.Set // its own labels and those of its parts
	truth     summary.Truth
	otherwise summary.Truth
	size      int32 // how many parts it has, at any depth
	constant  constant.Value
	origin    *ssa.Value
	wrapper   string
	parts     []Part // ordered by step
}

// A Part is a field, a result, the members or the pointee of a value.
type Part struct {
	Step  int // a field's or a result's number, [summary.Member] or [summary.Pointee]
	Value *Value
}

// Of returns a value with these labels.
func Of(labels label.Set) *Value { return New(labels, summary.Unsure) }

// New returns a value with these labels, which is known to be true or false, or is not.
func New(labels label.Set, truth summary.Truth) *Value {
	if labels == 0 && truth == summary.Unsure {
		return nil
	}
	return &Value{labels: labels, deep: labels, truth: truth}
}

// blank is what a nil *Value reads as.
var blank Value

func (a *Value) read() *Value {
	if a == nil {
		return &blank
	}
	return a
}

func (a *Value) clone() *Value {
	c := *a.read()
	return &c
}

// Is says whether the value itself has any of the labels.
func (a *Value) Is(labels label.Set) bool { return a != nil && a.labels&labels != 0 }

// Has says whether the value or any part of it has any of the labels.
func (a *Value) Has(labels label.Set) bool { return a != nil && a.deep&labels != 0 }

// Labels returns the labels of the value itself.
func (a *Value) Labels() label.Set { return a.read().labels }

// AllLabels returns the labels of the value and of its parts.
func (a *Value) AllLabels() label.Set { return a.read().deep }

// Truth says whether the value is true, non-nil, non-empty or positive.
func (a *Value) Truth() summary.Truth { return a.read().truth }

// Otherwise is the truth that the value would have had if the source were known.
// After "ok := true; if abs != nil { ok = fallback() }", it is True for ok.
func (a *Value) Otherwise() summary.Truth { return a.read().otherwise }

// Constant returns the number or string that the value is known to be, or nil.
func (a *Value) Constant() constant.Value { return a.read().constant }

// Origin is what a finding blames: the value that was made up, the phi of an aggregate, or the parameter that was handed in.
func (a *Value) Origin() *ssa.Value { return a.read().origin }

// Wrapper names the error type or variable that wraps the value, such as a retry library's "permanent" error.
func (a *Value) Wrapper() string { return a.read().wrapper }

// Plus adds labels to the value itself.
func (a *Value) Plus(labels label.Set) *Value {
	if labels == 0 {
		return a
	}
	c := a.clone()
	c.labels, c.deep = c.labels|labels, c.deep|labels
	return c
}

// WithTruth sets [Value.Truth].
func (a *Value) WithTruth(truth summary.Truth) *Value {
	if a.Truth() == truth {
		return a
	}
	c := a.clone()
	c.truth = truth
	return c
}

// WithOtherwise sets [Value.Otherwise].
func (a *Value) WithOtherwise(truth summary.Truth) *Value {
	c := a.clone()
	c.otherwise = truth
	return c
}

// WithConstant sets [Value.Constant].
func (a *Value) WithConstant(k constant.Value) *Value {
	c := a.clone()
	c.constant = k
	return c
}

// WithWrapper sets [Value.Wrapper].
func (a *Value) WithWrapper(name string) *Value {
	if a.Wrapper() == name {
		return a
	}
	c := a.clone()
	c.wrapper = name
	return c
}

// From sets [Value.Origin]. Nil stays nil.
func (a *Value) From(origin *ssa.Value) *Value {
	if a == nil || a.origin == origin {
		return a
	}
	c := a.clone()
	c.origin = origin
	return c
}

// Not returns the negation of a Boolean.
func (a *Value) Not() *Value {
	c := a.clone()
	c.constant, c.truth, c.otherwise = nil, -c.truth, -c.otherwise
	return c
}
