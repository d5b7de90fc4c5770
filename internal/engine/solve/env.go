package solve

import (
	"go/constant"
	"go/types"
	"iter"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// An Env is what a path knows of the function's values. It is copied by assignment, and its slices are never changed in place.
type Env struct {
	*scope
	bindings []binding // ordered by ID

	// These do not keep paths apart: where two meet, only what both know is kept.
	assumed []assumption
	rewound bool // a loop has gone round
	trail   *Trail
}

// A scope is what all the paths of a run share.
type scope struct {
	graph *control.Graph
	start *ssa.Value
	parts interface {
		Part(whole *value.Value, field *ssa.Value) *value.Value
	}
}

type binding struct {
	name  *ssa.Value
	value *value.Value
}

// Value returns the abstract value of v.
func (e *Env) Value(v *ssa.Value) *value.Value {
	if e.Empty() {
		return nil
	}
	switch v.Op {
	case ssa.Const, ssa.FuncRef:
		return nil
	case ssa.Field:
		if whole := e.Value(v.Args[0]); whole != nil {
			return e.parts.Part(whole, v)
		}
		return nil
	}
	return e.bound(v)
}

func (e *Env) bound(v *ssa.Value) *value.Value {
	if i, ok := e.find(v); ok {
		return e.bindings[i].value
	}
	return nil
}

func (e *Env) find(v *ssa.Value) (int, bool) {
	return slices.BinarySearchFunc(e.bindings, v.ID, func(b binding, id int) int { return b.name.ID - id })
}

// Bind sets the abstract value of v.
func (e *Env) Bind(v *ssa.Value, a *value.Value) {
	switch i, bound := e.find(v); {
	case a == nil && bound:
		e.bindings = slices.Concat(e.bindings[:i], e.bindings[i+1:])
	case bound:
		e.bindings = slices.Clone(e.bindings)
		e.bindings[i].value = a
	case a != nil:
		e.bindings = slices.Concat(e.bindings[:i], []binding{{v, a}}, e.bindings[i:])
	}
}

// Kill forgets the abstract values that pass the test.
func (e *Env) Kill(test func(*value.Value) bool) {
	e.bindings = Without(e.bindings, func(b binding) bool { return test(b.value) })
}

// Empty says whether no live value is related to the source.
func (e *Env) Empty() bool { return len(e.bindings) == 0 }

// Live yields the values that are related to the source.
func (e *Env) Live() iter.Seq2[*ssa.Value, *value.Value] {
	return func(yield func(*ssa.Value, *value.Value) bool) {
		for _, b := range e.bindings {
			if !yield(b.name, b.value) {
				return
			}
		}
	}
}

// Holding says whether any live value has one of the labels.
func (e *Env) Holding(labels label.Set) bool {
	return slices.ContainsFunc(e.bindings, func(b binding) bool { return b.value.Has(labels) })
}

// AnyRelated says whether any of the values is related to the source.
func (e *Env) AnyRelated(values []*ssa.Value) bool {
	return !e.Empty() && slices.ContainsFunc(values, func(v *ssa.Value) bool { return e.Value(v) != nil })
}

// AnyHas says whether any of the values has one of the labels.
func (e *Env) AnyHas(values []*ssa.Value, labels label.Set) bool {
	return slices.ContainsFunc(values, func(v *ssa.Value) bool { return e.Value(v).Has(labels) })
}

// Blend returns what a value that is computed from all the values gets of the labels.
func (e *Env) Blend(values []*ssa.Value, labels label.Set) *value.Value {
	var blended *value.Value
	for _, v := range values {
		blended = value.Join(blended, e.Value(v).Flat(labels))
	}
	return blended
}

// Constant returns the constant that v is on this path, or nil.
func (e *Env) Constant(v *ssa.Value) constant.Value {
	switch a := e.Value(v); {
	case a == nil:
		return v.Value()
	case a.Truth() != summary.Unsure && index.IsBasic(v.Type, types.IsBoolean):
		return constant.MakeBool(a.Truth() == summary.True)
	default:
		return a.Constant()
	}
}

// prune forgets the values, the results of calls and the assumptions that nothing uses from the block on.
func (e *Env) prune(block *ssa.Block) {
	e.assumed = Without(e.assumed, func(a assumption) bool { return a.value.LastUse < block.Order })
	e.bindings = Without(e.bindings, func(b binding) bool { return !b.name.LiveIn(block) })
	for _, b := range e.bindings {
		if _, isTuple := b.name.Type.(*types.Tuple); !isTuple {
			continue
		}
		kept := b.value
		for _, part := range b.value.Parts() {
			if !resultIsLive(b.name, part.Step, block) {
				kept = kept.With(part.Step, nil)
			}
		}
		if kept != b.value {
			e.Bind(b.name, kept)
		}
	}
}

func resultIsLive(tuple *ssa.Value, result int, block *ssa.Block) bool {
	return slices.ContainsFunc(tuple.Uses, func(use *ssa.Value) bool {
		if use.Op != ssa.Field {
			return use.Op != ssa.Mutated
		}
		return use.Index == result && (use.Block != tuple.Block || use.LiveIn(block))
	})
}

// Without is [slices.DeleteFunc] that leaves its argument alone.
func Without[T any](all []T, drop func(T) bool) []T {
	if !slices.ContainsFunc(all, drop) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), drop)
}
