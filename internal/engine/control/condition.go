package control

import (
	"go/constant"
	"go/token"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Subject strips negations, and comparisons with nil, true or false. It returns the value whose
// truth decides the condition, and True if the two agree or False if they are opposite.
// The subject of "err == nil" is err, with False.
func Subject(cond *ssa.Value) (*ssa.Value, summary.Truth) {
	for v, sign := cond, summary.True; ; {
		switch {
		case v.Op == ssa.Not:
			v, sign = v.Args[0], -sign
		case v.NilTest() != nil:
			v, sign = v.NilTest(), -sign
		case v.IsComparison() && v.Token == token.EQL && v.Args[1].IsBool():
			v, sign = v.Args[0], sign*summary.TruthOf(constant.BoolVal(v.Args[1].Value()))
		case v.Callee().Has(summary.KeepsNil):
			v = v.Args[0]
		default:
			return v, sign
		}
	}
}

// Asked is [Subject] that also sees through a predicate: "failed(err)" asks about err.
func Asked(cond *ssa.Value) (*ssa.Value, summary.Truth) {
	v, sign := Subject(cond)
	if c := v.Callee(); c.Has(summary.Tests) && len(c.Given) > 0 && c.Given[0].Param < v.Site.Written {
		for _, ending := range c.Given[0].Cases {
			if says := ending.Results.At(0).Says(); ending.Match != summary.Ordinary && says != summary.Unsure {
				return v.Args[c.Given[0].Param], sign * says
			}
		}
	}
	return v, sign
}

// FailureEdge returns the successor that b takes on a non-nil error or an abstention, or -1 if it tests neither.
func (g *Graph) FailureEdge(b *ssa.Block) int {
	if b.Cond() == nil {
		return -1
	}
	v, sign := Asked(b.Cond())
	if kind := g.Kind(v); kind.Signals() || kind.Abstains() && !isNilTest(b.Cond()) {
		return Successor(sign)
	}
	return -1
}

// isNilTest tells "p != nil", for a pointer to an outcome, from a test of the outcome.
func isNilTest(cond *ssa.Value) bool {
	for cond.Op == ssa.Not {
		cond = cond.Args[0]
	}
	return cond.NilTest() != nil
}

// TruthAt looks for a branch on v that every path to the block has taken.
func (g *Graph) TruthAt(block *ssa.Block, v *ssa.Value) summary.Truth {
	if g.branches == nil {
		g.branches = map[*ssa.Value][]*ssa.Block{}
		for _, b := range g.Func.Blocks {
			if cond := b.Cond(); cond != nil {
				decided, _ := Subject(cond)
				g.branches[decided.Same] = append(g.branches[decided.Same], b)
			}
		}
	}
	for _, b := range g.branches[v.Same] {
		for i, e := range b.Succs {
			if len(e.To.Preds) == 1 && e.To.Dominates(block) {
				_, sign := Subject(b.Cond())
				return sign * summary.TruthOf(i == 0)
			}
		}
	}
	return summary.Unsure
}

// Stable says whether v keeps its value when a loop goes round to header. Shared memory may change at any time.
func Stable(v *ssa.Value, header *ssa.Block) bool {
	switch v.Op {
	case ssa.Const:
		return true
	case ssa.Outer, ssa.Len:
		return false
	case ssa.Field:
		return !index.IsPointer(v.Args[0].Type) && Stable(v.Args[0], header)
	case ssa.Binary, ssa.Not:
		return (v.Op == ssa.Not || v.IsComparison()) && !slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return !Stable(arg, header) })
	}
	return v.Block.Order < header.Order
}
