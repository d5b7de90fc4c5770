package zero

import (
	"go/constant"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// zeroOf returns what a value of type t is when a makes it zero, false, nil or empty.
func zeroOf(a *value.Value, t types.Type) *value.Value {
	zero := value.Of(a.Labels() & (missed | oneSided | label.Spent)).From(a.Origin())
	if ssa.Nillable(t) {
		return zero.WithTruth(summary.False)
	}
	return being(zero, ssa.Zero(t))
}

// unsure returns a value that is computed from a in a way that is not followed.
func unsure(a *value.Value) *value.Value {
	if a = a.Find(label.Payload); a == nil {
		return nil
	}
	return value.Of(label.Payload | label.Spent).From(a.Origin())
}

// being returns a with a constant value, which may be nil.
func being(a *value.Value, k constant.Value) *value.Value {
	truth := summary.Unsure
	if k != nil && k.Kind() == constant.Bool {
		k, truth = nil, summary.TruthOf(constant.BoolVal(k))
	}
	return a.WithConstant(k).WithOtherwise(summary.Unsure).WithTruth(truth)
}

// leaning returns a Boolean that a tips towards the truth without deciding it.
func leaning(a *value.Value, truth summary.Truth) *value.Value {
	return being(a, nil).Plus(label.Spent).WithOtherwise(-truth)
}

// withoutConstants forgets the numbers and texts computed so far, or a loop that counts would never settle.
func withoutConstants(a *value.Value) *value.Value {
	if !a.Has(label.Spent) {
		return a
	}
	widened := a.WithConstant(nil)
	for _, part := range a.Parts() {
		widened = widened.With(part.Step, withoutConstants(part.Value))
	}
	return widened
}

func isZero(a *value.Value) bool {
	return a.Is(missed) && (a.Truth() == summary.False || a.Constant() != nil && (&ssa.Value{Constant: a.Constant()}).IsZero())
}
