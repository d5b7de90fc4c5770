package ssa

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// ResultPath is the path from a call, or a step of a range, to its result i.
func (v *Value) ResultPath(i int) []int {
	if v.Op == Call && v.Site.Signature.Results().Len() == 1 {
		return nil
	}
	return []int{i}
}

// Result returns result i of a call if it is used, or nil.
func (v *Value) Result(i int) *Value {
	if v.ResultPath(i) == nil {
		return v
	}
	for _, use := range v.Uses {
		if use.Op == Field && use.Index == i {
			return use
		}
	}
	return nil
}

// IsRead says whether anything uses the results of a call.
func (v *Value) IsRead() bool {
	return slices.ContainsFunc(v.Uses, func(use *Value) bool { return use.Op != Mutated })
}

// IsLoaded says whether a field or an element is used other than as the old value of a store.
func (v *Value) IsLoaded() bool {
	onlyReplaced := len(v.Uses) == 1 && v.Uses[0].Op == Store && v.Uses[0].Args[1] != v
	return len(v.Uses) > 0 && !onlyReplaced
}

// CalledParam returns the parameter that a call calls, or -1.
func (v *Value) CalledParam() int {
	if fn := v.Site.Func; fn != nil && fn.Op == Param {
		return fn.Index
	}
	return -1
}

// WritesShared says whether v is a version of a variable that a write to someone else's memory made.
func (v *Value) WritesShared() bool { return v.Via != nil && v.Via.Outlives() != 0 }

// IsBool says whether v is the constant true or false.
func (v *Value) IsBool() bool { return v.Value() != nil && v.Value().Kind() == constant.Bool }

// IsConstant says whether v is the constant that [constant.Value.ExactString] spells so.
func (v *Value) IsConstant(exact string) bool {
	return v.Value() != nil && v.Value().ExactString() == exact
}

// Target names the variable or field that a Store writes, or gives "".
func (v *Value) Target() string {
	if n := len(v.Place.Objects); n > 0 {
		return v.Place.Objects[n-1].Name()
	}
	return ""
}

// MemberPath is the path from an Elem, Next or Receive to the member that it reads, which may be one of a pair.
func (v *Value) MemberPath() []int {
	switch pair, ok := v.Type.(*types.Tuple); {
	case !ok:
		return nil
	case v.Op == Next:
		return []int{pair.Len() - 1}
	}
	return []int{0}
}

// ArgsFor returns the arguments of a call that go to one parameter. A variadic one may have several, or none.
func (v *Value) ArgsFor(param int) []*Value {
	var found []*Value
	for i, arg := range v.Written() {
		if p, _ := v.Site.Param(i); p == param {
			found = append(found, arg)
		}
	}
	return found
}

// Captured returns what a Closure captures as one of its parameters, or nil for a parameter that it declares.
func (v *Value) Captured(param int) *Value {
	if i := param - v.Type.Underlying().(*types.Signature).Params().Len(); i >= 0 {
		return v.Args[i]
	}
	return nil
}

// ComesFrom says whether v is computed from the source.
func (v *Value) ComesFrom(source *Value) bool {
	return Any(v.Inputs(nil), func(input *Value) bool { return input == source })
}

// IsEqualityWith says whether v is "x == k" for this constant k.
func (v *Value) IsEqualityWith(k *Value) bool { return v.Token == token.EQL && k.Op == Const }

// Holds evaluates a comparison whose operand i is x and whose other operand is y.
func (v *Value) Holds(i int, x, y constant.Value) summary.Truth {
	if i == 1 {
		x, y = y, x
	}
	return summary.TruthOf(constant.Compare(x, v.Token, y))
}
