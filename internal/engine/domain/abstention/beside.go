package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// payloadField adds the field whose payload v is, if the program fills the two from one call:
//
//	out <- result{units: n, err: err} // in a worker
//	...
//	r := <-out
//	total += r.units // r.err may carry, whether or not this function reads it
func (c *collector) payloadField(v *ssa.Value) {
	if v.Op != ssa.Field || v.Object == nil || !v.IsLoaded() {
		return
	}
	holder := v.Args[0]
	fields := index.Fields(holder.Type)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		signal := c.Index.Of(fields.Field(i).Origin())
		if signal == nil || !slices.Contains(signal.Beside, v.Index) || c.isGiven(holder, fields.Field(i).Type()) {
			continue
		}
		s := c.holder(holder.Root(), append(holder.Path(), i), fields.Field(i).Type(), nil)
		s.start = value.Join(s.start, value.Of(label.Payload).Within(v.Path()...))
	}
}

// writtenBeside lists the payloads that a call writes together with v, if that is a field which it fills with an abstention:
//
//	measure(&r)
//	total += r.units // r.err may carry
func (r *run) writtenBeside(v *ssa.Value) []*ssa.Value {
	signal := r.Index.Of(v.Object)
	if v.Op != ssa.Mutated || signal == nil {
		return nil
	}
	return solve.Without(v.Args[1].Uses, func(other *ssa.Value) bool {
		return other.Op != ssa.Mutated || other.Index != v.Index || !slices.ContainsFunc(other.Uses, func(update *ssa.Value) bool {
			return update.Op == ssa.Update && update.Args[1] == other && slices.Contains(signal.Beside, update.Index) &&
				index.Fields(update.Type) != nil && slices.Contains(slices.Collect(index.Fields(update.Type).Fields()), v.Object.(*types.Var))
		})
	})
}

// isGiven says whether a struct around an abstention is a parameter. Its callers know the payload, and answer for its use.
func (c *collector) isGiven(holder *ssa.Value, signal types.Type) bool {
	return holder.Op == ssa.Param && c.Index.Kind(signal) == index.Abstention
}
