package lower

import (
	"go/constant"
	"go/token"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A numbering finds the first of the values that are computed alike from the same operands.
type numbering struct {
	strings      map[string]*ssa.Value // by their text, which saves quoting it
	constants    map[string]*ssa.Value // the others, by their exact spelling, which is empty for a zero of no basic type
	computations map[computation]*ssa.Value
	known        map[*ssa.Value]*ssa.Value
}

type computation struct {
	x, y   *ssa.Value
	token  token.Token
	index  int
	op     ssa.Op
	minMax bool
}

func newNumbering() *numbering {
	return &numbering{
		strings: map[string]*ssa.Value{}, constants: map[string]*ssa.Value{},
		computations: map[computation]*ssa.Value{}, known: map[*ssa.Value]*ssa.Value{},
	}
}

func (n *numbering) of(s *simplifier, v *ssa.Value) *ssa.Value {
	v = s.resolve(v)
	if v.Same != nil {
		return v.Same
	}
	switch v.Op {
	case ssa.Const:
		return n.constant(v)
	case ssa.Field:
		return n.computed(s, v)
	case ssa.Len, ssa.Not, ssa.Binary:
		if n.known[v] == nil {
			n.known[v] = n.computed(s, v)
		}
		return n.known[v]
	}
	return v
}

func (n *numbering) constant(v *ssa.Value) *ssa.Value {
	switch c := v.Value(); {
	case c == nil:
		return first(n.constants, "", v)
	case c.Kind() == constant.String:
		return first(n.strings, constant.StringVal(c), v)
	default:
		return first(n.constants, c.ExactString(), v)
	}
}

func (n *numbering) computed(s *simplifier, v *ssa.Value) *ssa.Value {
	c := computation{x: n.of(s, v.Args[0]), token: v.Token, index: v.Index, op: v.Op, minMax: v.MinMax}
	if v.Op == ssa.Binary {
		c.y = n.of(s, v.Args[1])
	}
	return first(n.computations, c, v)
}

// first returns the value that has a key, which is v if none had it yet.
func first[K comparable](values map[K]*ssa.Value, key K, v *ssa.Value) *ssa.Value {
	if earlier := values[key]; earlier != nil {
		return earlier
	}
	values[key] = v
	return v
}

// number lists the values that are left, and links each to its uses.
func (s *simplifier) number() {
	same := newNumbering()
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
			if n := len(arg.Uses); n == 0 {
				arg.Uses = append(s.newList(2), v) // few values have more uses
			} else if arg.Uses[n-1] != v {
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
