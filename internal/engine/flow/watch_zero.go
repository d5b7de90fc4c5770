package flow

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// zeroOf returns what a value of type t is when f makes it zero, false, nil or empty.
func zeroOf(f *fact, t types.Type) *fact {
	zero := tagged(f.tags&(missed|oneSided|spent), summary.Unsure).from(f.origin)
	if ssa.Nillable(t) {
		return zero.saying(summary.False)
	}
	return zero.being(ssa.Zero(t))
}

// unsure returns the fact of a value that is computed from f in a way that is not followed.
func unsure(f *fact) *fact {
	if f = f.find(payload); f == nil {
		return nil
	}
	return tagged(payload|spent, summary.Unsure).from(f.origin)
}

// being returns f with a constant value, which may be nil.
func (f *fact) being(value constant.Value) *fact {
	c := f.clone()
	c.constant, c.truth, c.usual = value, summary.Unsure, summary.Unsure
	if isBool(value) {
		c.constant, c.truth = nil, summary.TruthOf(constant.BoolVal(value))
	}
	return c
}

// widened forgets the numbers and texts computed so far, or a loop that counts would never settle.
func (f *fact) widened() *fact {
	if !f.has(spent) {
		return f
	}
	c := f.clone()
	c.constant = nil
	for _, p := range f.parts {
		c = c.with(p.step, p.fact.widened())
	}
	return c
}

// leaning returns the fact of a Boolean that f tips towards the truth without deciding it.
func leaning(f *fact, truth summary.Truth) *fact {
	c := f.being(nil).plus(spent)
	c.usual = -truth
	return c
}

func (f *fact) isZero() bool {
	return f.is(missed) && (f.truth == summary.False || f.constant != nil && (&ssa.Value{Constant: f.constant}).IsZero())
}

// projectWatched returns the fact of the part v of a value whose fact is f.
func (r *run) projectWatched(f *fact, v *ssa.Value) *fact {
	switch {
	case f.at(v.Index) != nil:
		return f.at(v.Index)
	case f.is(holds) && v.Object != nil:
		return r.readMissing(v.Object.Name(), v, v.Type)
	case f.is(holds):
		return f // through a pointer
	case f.is(payload) && !f.is(chosen):
		return unsure(f)
	}
	return nil
}

// readMissing returns the fact of a field or method result of the missing value.
func (r *run) readMissing(name string, read *ssa.Value, t types.Type) *fact {
	m, zero := r.source.Model, tagged(payload, summary.Unsure).from(read)
	switch reply := m.States[r.source.State].Answer(name); {
	case slices.Contains(m.Neutral, name):
		return nil
	case reply != summary.Unsure && reply == m.States[0].Answer(name):
		return tagged(0, reply)
	case reply != summary.Unsure:
		return tagged(presence, reply).from(read)
	case r.Index.Model(t) != nil && !types.IsInterface(t):
		return tagged(holds, summary.Unsure)
	}
	if pointer, ok := t.(*types.Pointer); ok && ssa.Zero(pointer.Elem()) != nil {
		return zeroOf(zero, pointer.Elem()).within([]int{summary.Pointee}).saying(summary.True)
	}
	return zeroOf(zero, t)
}

// computeWatched returns the fact of an instruction that has no effect but its result.
func (r *run) computeWatched(s *state, v *ssa.Value) *fact {
	if !slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return r.fact(s, arg) != nil }) {
		return nil
	}
	x := r.fact(s, v.Args[0])
	switch v.Op {
	case ssa.Ref:
		if index.Fields(v.Type) == nil {
			return x.within([]int{summary.Pointee})
		}
		return x
	case ssa.Mutated:
		if overwrites(v) {
			return nil
		}
		return x
	case ssa.Update:
		if v.Index == ssa.Whole {
			return r.fact(s, v.Args[1])
		} else if !x.is(holds) {
			return x.with(v.Index, r.fact(s, v.Args[1]))
		}
	case ssa.Insert, ssa.Concat:
		added := r.fact(s, v.Args[1])
		if v.Op == ssa.Concat {
			added = added.at(summary.Member)
		}
		if added.has(holds | payload) {
			return join(x.at(summary.Member), added).within([]int{summary.Member})
		} else if !x.isZero() {
			return x
		}
	case ssa.Elem, ssa.Next:
		return r.memberWatched(s, v, x)
	case ssa.Slice:
		return x
	case ssa.Assert:
		return assertWatched(v, x)
	case ssa.Len, ssa.Convert:
		return convertWatched(v, x)
	case ssa.Not:
		negated := x.saying(-x.says()).clone()
		negated.usual = -negated.usual
		return negated
	case ssa.Binary:
		if v.IsComparison() {
			return r.compareWatched(s, v)
		}
		return r.foldWatched(s, v)
	}
	return nil
}

func assertWatched(v *ssa.Value, x *fact) *fact {
	_, commaOK := v.Type.(*types.Tuple)
	switch {
	case !commaOK:
		return x
	case x.isZero():
		return zeroOf(x, types.Typ[types.Bool]).within([]int{1})
	}
	return x.within([]int{0})
}

func convertWatched(v *ssa.Value, x *fact) *fact {
	switch {
	case x.is(holds) && v.Op == ssa.Convert:
		return x
	case x.isZero() && v.Op == ssa.Len:
		return zeroOf(x, v.Type).plus(spent)
	case x.isZero():
		return zeroOf(x, v.Type)
	case !x.is(missed):
		return nil
	case v.Op == ssa.Convert && index.IsBasic(v.Type, types.IsNumeric) && index.IsBasic(v.Args[0].Type, types.IsNumeric), x.usual != summary.Unsure:
		return x
	}
	return unsure(x)
}

func (r *run) memberWatched(s *state, v *ssa.Value, container *fact) *fact {
	pair, _ := v.Type.(*types.Tuple)
	var key *fact
	if v.Op == ssa.Elem {
		key = r.fact(s, v.Args[1])
	}
	_, isMap := v.Args[0].Type.Underlying().(*types.Map)
	member := container.at(summary.Member)
	switch {
	case v.Op == ssa.Next && pair != nil:
		return member.within([]int{pair.Len() - 1})
	case container.isZero():
		key = container
	case !key.isZero() || !isMap:
		if member == nil {
			member = unsure(key)
		}
		if pair != nil {
			return member.within([]int{0}).with(1, unsure(key))
		}
		return member
	case r.isInserted(v.Args[1]):
		return unsure(key) // two missing values are duplicates of each other
	}
	// A map seldom has the empty key.
	if pair != nil {
		return zeroOf(key.plus(spent), types.Typ[types.Bool]).within([]int{1})
	}
	return zeroOf(key.plus(spent), v.Type)
}

func (r *run) isInserted(key *ssa.Value) bool {
	return slices.ContainsFunc(r.Func.Values, func(v *ssa.Value) bool { return v.Op == ssa.Insert && len(v.Args) > 2 && ssa.Equal(v.Args[2], key) })
}

func (r *run) compareWatched(s *state, v *ssa.Value) *fact {
	i := slices.IndexFunc(v.Args, func(arg *ssa.Value) bool { return r.fact(s, arg).is(holds | missed) })
	if i < 0 {
		return nil
	}
	f, other := r.fact(s, v.Args[i]), v.Args[1-i]
	if f.is(holds) {
		return r.compareMissing(v, other)
	}
	x, y := r.constantOf(s, v.Args[i]), r.constantOf(s, other)
	result := tagged(f.tags&(missed|oneSided)|spent, summary.Unsure).from(f.origin)
	switch zero := constant.MakeInt64(0); {
	case x != nil && y != nil && ssa.Comparable(x, y):
		return result.saying(holdsFor(v, i, x, y))
	case v.NilTest() != nil && f.truth != summary.Unsure:
		return result.saying(-f.truth)
	case f.usual != summary.Unsure && y != nil && ssa.Comparable(y, zero):
		// A count that the missing value has raised or lowered tips the comparison one way.
		low, high := holdsFor(v, i, zero, y), holdsFor(v, i, constant.BinaryOp(y, token.ADD, constant.MakeInt64(1)), y)
		if low != high {
			return leaning(result, low*f.usual)
		}
		return result
	case !f.is(payload) || f.is(chosen):
		return nil
	case v.Token != token.EQL || !index.IsBasic(other.Type, types.IsString) && !isEnum(v.Args[i].Type):
	case y != nil:
		return result.saying(summary.TruthOf(other.IsZero())) // what is made from an empty name is taken to be empty
	case f.isZero() && (other.Root().Op == ssa.Next || other.Op == ssa.Elem):
		return leaning(result, summary.False) // a list of names seldom has the empty one
	}
	return result
}

func isEnum(t types.Type) bool {
	return !index.Is(t, "time", "Duration") && len(index.Constants(t)) > 0
}

// compareMissing returns the fact of a comparison of the missing value as a whole.
func (r *run) compareMissing(v, other *ssa.Value) *fact {
	m := r.source.Model
	switch {
	case v.NilTest() != nil && m.NilAbstains:
		return tagged(presence, summary.True).from(v)
	case v.NilTest() != nil:
		return tagged(0, summary.False)
	case m.IsEnum() && other.Value() != nil:
		return r.testedAgainst(v, other.Value().ExactString())
	case m.IsEnum() || r.Index.Says(other) == summary.True:
		return nil
	}
	return tagged(payload|spent, summary.False).from(v)
}

// testedAgainst returns the fact of a test of whether the missing value is a constant.
func (r *run) testedAgainst(test *ssa.Value, value string) *fact {
	f := tagged(presence, summary.TruthOf(value == r.source.Model.States[r.source.State].Constant)).from(test)
	for _, w := range r.Index.PresetWatches(r.source.Model) {
		if w.Against == value {
			return f.plus(oneSided)
		}
	}
	return f
}

// holdsFor evaluates a comparison whose operand i is x and whose other operand is y.
func holdsFor(v *ssa.Value, i int, x, y constant.Value) summary.Truth {
	if i == 1 {
		x, y = y, x
	}
	return summary.TruthOf(constant.Compare(x, v.Token, y))
}

func (r *run) foldWatched(s *state, v *ssa.Value) *fact {
	left, right := r.fact(s, v.Args[0]), r.fact(s, v.Args[1])
	if left.is(missed) && left.usual != summary.Unsure && index.IsIncrement(v) {
		return left
	}
	f := unsure(join(left, right))
	x, y := r.constantOf(s, v.Args[0]), r.constantOf(s, v.Args[1])
	switch scales := slices.Contains([]token.Token{token.MUL, token.AND}, v.Token); {
	case f == nil:
	case left.isZero() && (scales || v.Token == token.QUO || v.Token == token.REM), right.isZero() && scales:
		return zeroOf(f, v.Type)
	case x != nil && y != nil && ssa.Comparable(x, y) && (v.Token == token.ADD || v.Token == token.SUB):
		return f.being(constant.BinaryOp(x, v.Token, y))
	}
	return f
}
