package ssa

import (
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Root returns the value of which v is a part, or v.
func (v *Value) Root() *Value {
	for v.Op == Field {
		v = v.Args[0]
	}
	return v
}

// Path returns the steps from v's root to v.
func (v *Value) Path() []int {
	var path []int
	for ; v.Op == Field; v = v.Args[0] {
		path = append(path, v.Index)
	}
	slices.Reverse(path)
	return path
}

// IsZero says whether v is nil or another zero constant.
func (v *Value) IsZero() bool {
	if v.Op != Const {
		return false
	}
	if v.Constant == nil {
		return true
	}
	switch v.Constant.Kind() {
	case constant.Bool:
		return !constant.BoolVal(v.Constant)
	case constant.String:
		return constant.StringVal(v.Constant) == ""
	default:
		return constant.Sign(v.Constant) == 0
	}
}

// Value returns the constant that v is, if it is one of a basic type.
func (v *Value) Value() constant.Value {
	if v.Op != Const {
		return nil
	}
	if v.Constant != nil {
		return v.Constant
	}
	return Zero(v.Type)
}

// Zero returns the zero of a basic type, and nil for another type.
func Zero(t types.Type) constant.Value {
	basic, _ := t.Underlying().(*types.Basic)
	switch {
	case basic == nil:
		return nil
	case basic.Info()&types.IsBoolean != 0:
		return constant.MakeBool(false)
	case basic.Info()&types.IsString != 0:
		return constant.MakeString("")
	case basic.Info()&types.IsNumeric != 0:
		return constant.MakeInt64(0)
	}
	return nil
}

// Leaves yields the values that v may be, looking through phis.
func (v *Value) Leaves() iter.Seq[*Value] {
	return v.walk(func(v *Value) ([]*Value, bool) {
		if v.Op == Phi {
			return v.Args, false
		}
		return nil, true
	})
}

// Inputs yields v and all that it is computed from. It does not look behind a value that stop accepts.
func (v *Value) Inputs(stop func(*Value) bool) iter.Seq[*Value] {
	return v.walk(func(v *Value) ([]*Value, bool) {
		if stop != nil && stop(v) {
			return nil, true
		}
		return v.Args, true
	})
}

// Objects yields the values that v may be a version of, looking through phis and writes.
func (v *Value) Objects() iter.Seq[*Value] {
	return v.walk(func(v *Value) ([]*Value, bool) {
		switch v.Op {
		case Phi:
			return v.Args, false
		case Update, Insert, Concat, Slice, Mutated:
			return v.Args[:1], false
		}
		return nil, true
	})
}

func (v *Value) walk(expand func(*Value) (next []*Value, emit bool)) iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		next, emit := expand(v)
		if emit && !yield(v) || len(next) == 0 {
			return
		}
		seen := map[*Value]bool{v: true}
		for work := slices.Clone(next); len(work) > 0; {
			v := work[len(work)-1]
			work = work[:len(work)-1]
			if seen[v] {
				continue
			}
			seen[v] = true
			next, emit := expand(v)
			if emit && !yield(v) {
				return
			}
			work = append(work, next...)
		}
	}
}

// Any says whether some value passes the test.
func Any(values iter.Seq[*Value], test func(*Value) bool) bool {
	for v := range values {
		if test(v) {
			return true
		}
	}
	return false
}

// All says whether every value passes the test.
func All(values iter.Seq[*Value], test func(*Value) bool) bool {
	return !Any(values, func(v *Value) bool { return !test(v) })
}

// ResultOf returns the call of which v is a result, and which result; or nil.
func (v *Value) ResultOf() (*Value, int) {
	if v.Op == Call {
		return v, 0
	}
	if v.Op == Field && v.Args[0].Op == Call && v.Args[0].Site.Signature.Results().Len() > 1 {
		return v.Args[0], v.Index
	}
	return nil, 0
}

// Reach says whose memory v points to. It is empty for memory that the function made itself.
func (v *Value) Reach() summary.Reach {
	if v.reach != nil {
		return *v.reach
	}
	type item struct {
		value   *Value
		members bool // what matters is what its members point to
	}
	var reach summary.Reach
	seen := map[item]bool{}
	for work := []item{{value: v}}; len(work) > 0; {
		it := work[len(work)-1]
		work = work[:len(work)-1]
		if seen[it] {
			continue
		}
		seen[it] = true
		object := it.value
		push := func(members bool, values ...*Value) {
			for _, next := range values {
				work = append(work, item{next, members})
			}
		}
		switch call, i := object.ResultOf(); {
		case object.reach != nil && !it.members:
			reach |= *object.reach
		case object.Op == Const, object.Op == Make, object.Op == Ref && object.Place == nil:
		case object.Op == Param:
			reach |= summary.Param(object.Index)
		case object.Op == Phi:
			push(it.members, object.Args...)
		case it.members && (object.Op == Insert || object.Op == Concat):
			push(true, object.Args[:2]...)
		case object.Op == Update, object.Op == Insert, object.Op == Concat, object.Op == Slice, object.Op == Mutated:
			push(it.members, object.Args[0])
		case object.Op == Ref:
			push(it.members, object.Args[1])
		case call.fresh(i) && !it.members:
		case call != nil && call.Callee().Plays(summary.View):
			push(it.members, call.Args[0])
		case call == nil && (object.Op == Field || object.Op == Elem || object.Op == Next):
			push(it.members || object.Op != Field, object.Args[0])
		default:
			reach |= summary.Elsewhere
		}
	}
	v.reach = &reach
	return reach
}

func (v *Value) fresh(result int) bool {
	return v != nil && v.Callee().Result(result)&summary.Fresh != 0
}

// Outlives says whose memory a Store writes.
func (v *Value) Outlives() summary.Reach {
	if v.Place.Outer {
		return summary.Elsewhere
	}
	return v.Args[0].Reach()
}

// Equal says whether two values are the same, or are computed alike from the same values.
func Equal(a, b *Value) bool {
	var c comparison
	return c.equal(a, b, 0)
}

// A comparison remembers the pairs that it has met deep down, since expressions that share operands would take exponential time.
type comparison struct{ met map[[2]*Value]bool }

const shallow = 6

func (c *comparison) equal(a, b *Value, depth int) bool {
	if a == b || a.Same == b.Same {
		return true
	}
	if a.Op != b.Op || len(a.Args) != len(b.Args) || a.Token != b.Token {
		return false
	}
	if depth >= shallow {
		if c.met[[2]*Value{a, b}] {
			return true // had they differed, the comparison would have ended
		}
		if c.met == nil {
			c.met = map[[2]*Value]bool{}
		}
		c.met[[2]*Value{a, b}] = true
	}
	switch a.Op {
	case Const:
		x, y := a.Value(), b.Value()
		if x == nil || y == nil {
			return a.IsZero() && b.IsZero()
		}
		return Comparable(x, y) && constant.Compare(x, token.EQL, y)
	case FuncRef:
		return a.Object == b.Object
	case Field, Update:
		if a.Index != b.Index {
			return false
		}
	case Call:
		if a.Site.Callee != b.Site.Callee {
			return false
		}
	case Make, Ref, Elem, Insert, Concat, Slice, Len, Not, Binary, Convert:
	default:
		return false
	}
	for i := range a.Args {
		if !c.equal(a.Args[i], b.Args[i], depth+1) {
			return false
		}
	}
	return true
}

// Comparable says whether [constant.Compare] accepts the two, which may be nil.
func Comparable(x, y constant.Value) bool {
	if x == nil || y == nil {
		return false
	}
	numeric := func(c constant.Value) bool { return c.Kind() == constant.Int || c.Kind() == constant.Float }
	return x.Kind() == y.Kind() && x.Kind() != constant.Unknown || numeric(x) && numeric(y)
}

// IsComparison says whether v is ==, < or one of their kin. There is no !=: it is lowered as Not of ==.
func (v *Value) IsComparison() bool {
	return v.Op == Binary && v.Token.Precedence() == token.EQL.Precedence() && !v.MinMax
}

// NilTest returns the value that v compares with nil, or nil.
func (v *Value) NilTest() *Value {
	if !v.IsComparison() {
		return nil
	}
	for i, arg := range v.Args {
		if arg.Op == Const && arg.Value() == nil && Nillable(arg.Type) {
			return v.Args[1-i]
		}
	}
	return nil
}

// Nillable says whether nil is a value of t.
func Nillable(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.UntypedNil
	case *types.Struct, *types.Array, *types.Tuple:
		return false
	}
	return true
}

// Part returns what step of v was last set to, if the writes that made v show it.
// Otherwise it returns nil and the version of v that the part must be read from.
func (v *Value) Part(step int) (part, base *Value) {
	for {
		switch {
		case v.Op == Update && v.Index == step:
			return v.Args[1], nil
		case v.Op == Update && v.Index == Whole:
			v = v.Args[1]
		case v.Op == Update, v.Op == Ref && step != summary.Pointee:
			v = v.Args[0]
		case v.Op == Ref:
			return v.Args[0], nil
		default:
			return nil, v
		}
	}
}

// IsGlobal says whether an object, which may be nil, is declared at the top level of a package.
func IsGlobal(object types.Object) bool {
	return object != nil && object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}
