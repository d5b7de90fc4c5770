package flow

import (
	"go/constant"
	"go/token"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// assumptionLimit bounds what a state remembers of other conditions. The oldest goes first.
const assumptionLimit = 48

// subject strips negations and comparisons with nil, true or false. The result is
// the value whose truth decides v, and True if the two agree or False if they are opposite.
func subject(v *ssa.Value) (*ssa.Value, summary.Truth) {
	for sign := summary.True; ; {
		switch {
		case v.Op == ssa.Not:
			v, sign = v.Args[0], -sign
		case v.NilTest() != nil:
			v, sign = v.NilTest(), -sign
		case v.IsComparison() && v.Token == token.EQL && isBool(v.Args[1].Value()):
			v, sign = v.Args[0], sign*summary.TruthOf(constant.BoolVal(v.Args[1].Value()))
		case v.Callee().Has(summary.KeepsNil):
			v = v.Args[0]
		default:
			return v, sign
		}
	}
}

func isBool(c constant.Value) bool { return c != nil && c.Kind() == constant.Bool }

// truth says whether v is true or non-nil on the paths of s. An outcome is "true" if it abstains.
func (r *run) truth(s *state, v *ssa.Value) summary.Truth {
	if truth := r.fact(s, v).says(); truth != summary.Unsure {
		return truth
	}
	if r.fact(s, v).is(holds) && r.kind(v) == index.Outcome && !isPointer(v.Type) {
		return summary.True
	}
	v, sign := subject(v)
	if truth := r.fact(s, v).says(); truth != summary.Unsure {
		return sign * truth
	}
	if c := v.Value(); isBool(c) {
		return sign * summary.TruthOf(constant.BoolVal(c))
	}
	for _, a := range s.assumed {
		if a.value == v.Same {
			return sign * a.truth
		}
	}
	if kind := r.kind(v); v.Op != ssa.Phi && (kind == index.Error || kind == index.Abstention || v.Op == ssa.Const && ssa.Nillable(v.Type)) {
		if truth := r.Index.Says(v); truth != summary.Unsure {
			return sign * truth
		}
	}
	if s.rewound && !stable(v, outermost(r.source.Root.Block)) {
		return summary.Unsure
	}
	return sign * r.truthAtSource(v)
}

// truthAtSource looks for a branch on v that every path to the source has taken.
func (r *run) truthAtSource(v *ssa.Value) summary.Truth {
	if r.branches == nil {
		r.branches = map[*ssa.Value][]*ssa.Block{}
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
				return sign * summary.TruthOf(i == 0)
			}
		}
	}
	return summary.Unsure
}

func outermost(b *ssa.Block) *ssa.Block {
	for loop := b.Loop; loop != nil; loop = loop.Parent {
		b = loop.Header
	}
	return b
}

// stable says whether v keeps its value when a loop goes round to header. Shared memory may change at any time.
func stable(v *ssa.Value, header *ssa.Block) bool {
	switch v.Op {
	case ssa.Const:
		return true
	case ssa.Outer, ssa.Len:
		return false
	case ssa.Field:
		return !isPointer(v.Args[0].Type) && stable(v.Args[0], header)
	case ssa.Binary, ssa.Not:
		return (v.Op == ssa.Not || v.IsComparison()) && !slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return !stable(arg, header) })
	}
	return v.Block.Order < header.Order
}

// assume notes the truth of v, if a block after at may ask.
func (s *state) assume(v *ssa.Value, truth summary.Truth, at int) {
	v, sign := subject(v)
	if truth == summary.Unsure || v.Same.LastUse < at || v.Op == ssa.Const {
		return
	}
	kept := s.assumed[max(0, len(s.assumed)+1-assumptionLimit):]
	s.assumed = append(slices.Clip(kept), assumption{v.Same, sign * truth})
}
