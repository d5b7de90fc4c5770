package zero

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// Part implements [solve.Domain].
func (r *run) Part(whole *value.Value, v *ssa.Value) *value.Value {
	switch {
	case whole.At(v.Index) != nil:
		return whole.At(v.Index)
	case whole.Is(label.Holds) && v.Object != nil:
		return r.readMissing(v.Object.Name(), v, v.Type)
	case whole.Is(label.Holds):
		return whole // through a pointer
	case whole.Is(label.Payload) && !whole.Is(label.Dependent):
		return unsure(whole)
	}
	return nil
}

// readMissing returns the value of a field or a method's result, for the missing value.
func (r *run) readMissing(name string, read *ssa.Value, t types.Type) *value.Value {
	m := r.source.Model
	switch reply := m.States[r.source.State].Answer(name); {
	case slices.Contains(m.Neutral, name):
		return nil
	case reply != summary.Unsure && reply == m.States[0].Answer(name):
		return value.New(0, reply) // IsNull is false for an unknown value too, so it is no test
	case reply != summary.Unsure:
		return value.New(label.Presence, reply).From(read)
	case r.Index.Model(t) != nil && !types.IsInterface(t):
		return value.Of(label.Holds)
	}
	payload := value.Of(label.Payload).From(read)
	if pointer, ok := t.(*types.Pointer); ok && ssa.Zero(pointer.Elem()) != nil {
		return zeroOf(payload, pointer.Elem()).Within(summary.Pointee).WithTruth(summary.True)
	}
	return zeroOf(payload, t)
}

// compute returns the value of an instruction that has no effect but its result.
func (r *run) compute(p *path, v *ssa.Value) *value.Value {
	if v.Op == ssa.Mutated && v.Index > 0 && has(v.Args[1], preset.Unpacks) {
		return r.unpacked(p, v)
	}
	if r.isConversion(v) {
		return p.Value(v.Args[1].Args[1])
	}
	if !p.AnyRelated(v.Args) {
		return nil
	}
	x := p.Value(v.Args[0])
	switch v.Op {
	case ssa.Ref:
		if index.Fields(v.Type) == nil {
			return x.Within(summary.Pointee)
		}
		return x
	case ssa.Mutated:
		if !overwrites(v) {
			return x
		}
	case ssa.Update:
		if v.Index == ssa.Whole {
			return p.Value(v.Args[1])
		} else if !x.Is(label.Holds) {
			return x.With(v.Index, p.Value(v.Args[1]))
		}
	case ssa.Insert, ssa.Concat:
		return insert(v, x, p.Value(v.Args[1]))
	case ssa.Elem, ssa.Next:
		return r.member(p, v, x)
	case ssa.Slice:
		return x
	case ssa.Assert:
		return assert(v, x)
	case ssa.Len, ssa.Convert:
		return convert(v, x)
	case ssa.Not:
		return x.Not().WithConstant(x.Constant())
	case ssa.Binary:
		if v.IsComparison() {
			return r.compare(p, v)
		}
		return fold(p, v)
	}
	return nil
}

func insert(v *ssa.Value, list, added *value.Value) *value.Value {
	if v.Op == ssa.Concat {
		added = added.At(summary.Member)
	}
	switch {
	case added.Has(label.Holds | label.Payload):
		return value.Join(list.At(summary.Member), added).Within(summary.Member)
	case isZero(list):
		return nil
	}
	return list
}

func assert(v *ssa.Value, x *value.Value) *value.Value {
	switch _, commaOK := v.Type.(*types.Tuple); {
	case !commaOK:
		return x
	case isZero(x):
		return zeroOf(x, types.Typ[types.Bool]).Within(1)
	}
	return x.Within(0)
}

func convert(v *ssa.Value, x *value.Value) *value.Value {
	keepsNumber := v.Op == ssa.Convert && index.IsBasic(v.Type, types.IsNumeric) && index.IsBasic(v.Args[0].Type, types.IsNumeric)
	switch {
	case x.Is(label.Holds) && v.Op == ssa.Convert:
		return x
	case isZero(x) && v.Op == ssa.Len:
		return zeroOf(x, v.Type).Plus(label.Spent)
	case isZero(x):
		return zeroOf(x, v.Type)
	case !x.Is(missed):
		return nil
	case keepsNumber, x.Otherwise() != summary.Unsure:
		return x
	}
	return unsure(x)
}

func (r *run) member(p *path, v *ssa.Value, container *value.Value) *value.Value {
	_, commaOK := v.Type.(*types.Tuple)
	member := container.At(summary.Member)
	if v.Op == ssa.Next {
		return member.Within(v.MemberPath()...)
	}
	key := p.Value(v.Args[1])
	switch _, isMap := v.Args[0].Type.Underlying().(*types.Map); {
	case isZero(container):
		key = container
	case !isZero(key) || !isMap:
		if member = cmp.Or(member, unsure(key)); commaOK {
			return member.Within(0).With(1, unsure(key))
		}
		return member
	case r.isInserted(v.Args[1]):
		return unsure(key) // two missing values are duplicates of each other
	}
	// A map seldom has the empty key.
	if commaOK {
		return zeroOf(key.Plus(label.Spent), types.Typ[types.Bool]).Within(1)
	}
	return zeroOf(key.Plus(label.Spent), v.Type)
}

func (r *run) isInserted(key *ssa.Value) bool {
	return slices.ContainsFunc(r.Func.Values, func(v *ssa.Value) bool { return v.Op == ssa.Insert && len(v.Args) > 2 && ssa.Equal(v.Args[2], key) })
}

// fold returns the value of an arithmetic operation.
func fold(p *path, v *ssa.Value) *value.Value {
	left, right := p.Value(v.Args[0]), p.Value(v.Args[1])
	if left.Is(missed) && left.Otherwise() != summary.Unsure && index.IsIncrement(v) {
		return left
	}
	a := unsure(value.Join(left, right))
	x, y := p.Constant(v.Args[0]), p.Constant(v.Args[1])
	switch scales := v.Token == token.MUL || v.Token == token.AND; {
	case a == nil:
	case isZero(left) && (scales || v.Token == token.QUO || v.Token == token.REM), isZero(right) && scales:
		return zeroOf(a, v.Type)
	case ssa.Comparable(x, y) && (v.Token == token.ADD || v.Token == token.SUB):
		return being(a, constant.BinaryOp(x, v.Token, y))
	}
	return a
}
