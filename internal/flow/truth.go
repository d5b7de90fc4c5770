package flow

import (
	"go/constant"
	"go/token"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
)

// assumptionLimit bounds what a state remembers of other conditions. The oldest goes first.
const assumptionLimit = 48

// subject strips negations and comparisons with nil, true or false. The result is
// the value whose truth decides v, and True if the two agree or False if they are opposite.
func subject(v *ir.Value) (*ir.Value, contract.Truth) {
	for sign := contract.True; ; {
		switch {
		case v.Op == ir.Not:
			v, sign = v.Args[0], -sign
		case v.NilTest() != nil:
			v, sign = v.NilTest(), -sign
		case v.IsComparison() && v.Token == token.EQL && isBool(v.Args[1].Value()):
			v, sign = v.Args[0], sign*contract.TruthOf(constant.BoolVal(v.Args[1].Value()))
		case v.Callee().Has(contract.KeepsNil):
			v = v.Args[0]
		default:
			return v, sign
		}
	}
}

func isBool(c constant.Value) bool { return c != nil && c.Kind() == constant.Bool }

// truth says whether v is true or non-nil on the paths of s. An outcome is "true" if it abstains.
func (r *run) truth(s *state, v *ir.Value) contract.Truth {
	if truth := r.fact(s, v).says(); truth != contract.Unsure {
		return truth
	}
	if r.fact(s, v).is(holds) && r.kind(v) == model.Outcome && !isPointer(v.Type) {
		return contract.True
	}
	v, sign := subject(v)
	if truth := r.fact(s, v).says(); truth != contract.Unsure {
		return sign * truth
	}
	if c := v.Value(); isBool(c) {
		return sign * contract.TruthOf(constant.BoolVal(c))
	}
	for _, a := range s.assumed {
		if a.value == v.Same {
			return sign * a.truth
		}
	}
	if kind := r.kind(v); v.Op != ir.Phi && (kind == model.Error || kind == model.Abstention || v.Op == ir.Const && ir.Nillable(v.Type)) {
		if truth := r.Index.Says(v); truth != contract.Unsure {
			return sign * truth
		}
	}
	if s.rewound && !stable(v, outermost(r.source.Root.Block)) {
		return contract.Unsure
	}
	return sign * r.truthAtSource(v)
}

// truthAtSource looks for a branch on v that every path to the source has taken.
func (r *run) truthAtSource(v *ir.Value) contract.Truth {
	if r.branches == nil {
		r.branches = map[*ir.Value][]*ir.Block{}
		for _, b := range r.Func.Blocks {
			if cond := b.Cond(); cond != nil {
				decided, _ := subject(cond)
				r.branches[decided.Same] = append(r.branches[decided.Same], b)
			}
		}
	}
	for _, b := range r.branches[v.Same] {
		for i, e := range b.Succs {
			if len(e.To.Preds) == 1 && e.To.Dominates(r.source.Root.Block) {
				_, sign := subject(b.Cond())
				return sign * contract.TruthOf(i == 0)
			}
		}
	}
	return contract.Unsure
}

func outermost(b *ir.Block) *ir.Block {
	for loop := b.Loop; loop != nil; loop = loop.Parent {
		b = loop.Header
	}
	return b
}

// stable says whether v keeps its value when a loop goes round to header. Shared memory may change at any time.
func stable(v *ir.Value, header *ir.Block) bool {
	switch v.Op {
	case ir.Const:
		return true
	case ir.Outer, ir.Len:
		return false
	case ir.Field:
		return !isPointer(v.Args[0].Type) && stable(v.Args[0], header)
	case ir.Binary, ir.Not:
		return (v.Op == ir.Not || v.IsComparison()) && !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return !stable(arg, header) })
	}
	return v.Block.Order < header.Order
}

// assume notes the truth of v, if a block after at may ask.
func (s *state) assume(v *ir.Value, truth contract.Truth, at int) {
	v, sign := subject(v)
	if truth == contract.Unsure || v.Same.LastUse < at || v.Op == ir.Const {
		return
	}
	kept := s.assumed[max(0, len(s.assumed)+1-assumptionLimit):]
	s.assumed = append(slices.Clip(kept), assumption{v.Same, sign * truth})
}
