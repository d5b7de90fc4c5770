package lower

import (
	"go/token"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A numbering finds the first of the values that are computed alike from the same operands.
type numbering struct {
	first map[computation]*ssa.Value
	known map[*ssa.Value]*ssa.Value
}

type computation struct {
	op       ssa.Op
	token    token.Token
	index    int
	minMax   bool
	x, y     *ssa.Value
	constant string
}

func newNumbering(values int) *numbering {
	return &numbering{first: make(map[computation]*ssa.Value, values/3), known: map[*ssa.Value]*ssa.Value{}}
}

func (n *numbering) of(s *simplifier, v *ssa.Value) *ssa.Value {
	v = s.resolve(v)
	switch v.Op {
	case ssa.Const, ssa.Field, ssa.Len, ssa.Not, ssa.Binary:
	default:
		return v
	}
	if v.Same != nil {
		return v.Same
	}
	if first := n.known[v]; first != nil {
		return first
	}
	c := computation{op: v.Op, token: v.Token, index: v.Index, minMax: v.MinMax}
	if v.Op == ssa.Const {
		if c.index = 0; v.Value() != nil {
			c.constant = v.Value().ExactString()
		}
	} else {
		c.x = n.of(s, v.Args[0])
		if v.Op == ssa.Binary {
			c.y = n.of(s, v.Args[1])
		}
	}
	first := n.first[c]
	if first == nil {
		first, n.first[c] = v, v
	}
	if v.Op != ssa.Const && v.Op != ssa.Field {
		n.known[v] = first
	}
	return first
}

// number lists the values that are left, and links each to its uses.
func (s *simplifier) number() {
	same := newNumbering(len(s.values))
	s.fn.Values = make([]*ssa.Value, 0, len(s.values))
	var add func(v *ssa.Value)
	add = func(v *ssa.Value) {
		if v.Same != nil {
			return
		}
		v.ID, v.Same = len(s.fn.Values), same.of(s, v)
		s.fn.Values = append(s.fn.Values, v)
		s.resolveArgs(v)
		if v.Op == ssa.Call && v.Site.Func != nil {
			v.Site.Func = v.Args[len(v.Args)-1]
		}
		if v.Place != nil {
			v.Place.Root = s.resolve(v.Place.Root)
		}
		for _, arg := range v.Args {
			if arg.Floats() {
				add(arg)
			}
			if n := len(arg.Uses); n == 0 || arg.Uses[n-1] != v {
				arg.Uses = append(arg.Uses, v)
			}
		}
	}
	for _, block := range s.fn.Blocks {
		for _, v := range block.Phis {
			add(v)
		}
		for _, v := range block.Instrs {
			add(v)
		}
	}
	for _, v := range slices.Backward(s.fn.Values) {
		for i, arg := range v.Args {
			last := v.Block.Order
			if v.Op == ssa.Phi {
				last = v.Block.Preds[i].Order
			} else if v.Op == ssa.Not || v.IsComparison() {
				last = max(last, v.Same.LastUse)
			}
			arg.Same.LastUse = max(arg.Same.LastUse, last)
		}
	}
}
