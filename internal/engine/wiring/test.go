package wiring

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// A Test asks about a constant: a key, an argument, or a property of a value.
type Test struct {
	Property Property
	Against  []string // it holds if the constant stands in the relation to one of these
	Order    int      // the relation, as [cmp.Compare] gives it; 0 asks for equality
	Negated  bool

	// And is a further test of the same constant, or nil.
	And *Test
}

// Truth returns the test of whether a Boolean has this value.
func Truth(value bool) Test { return Test{Against: []string{"true"}, Negated: !value} }

// Passes says whether a constant may pass the test, which may be nil.
func (t *Test) Passes(constant string) bool {
	if t == nil {
		return true
	}
	n, err := strconv.Atoi(constant)
	if t.Order != 0 && err != nil {
		return true
	}
	holds := slices.ContainsFunc(t.Against, func(other string) bool {
		if t.Order == 0 {
			return constant == other
		}
		bound, _ := strconv.Atoi(other) // only an integer is taken for a bound
		return cmp.Compare(n, bound) == t.Order
	})
	return holds != t.Negated && t.And.Passes(constant)
}

// A Property is something constant about a value. One of its first five fields is set.
type Property struct {
	Method  string   // t.ReadOnly()
	Func    Name     // isReadOnly(t)
	Field   Name     // t.ReadOnly
	Type    Name     // whether t.(*Bank) succeeds
	Methods []string // whether t.(interface{ Undo() }) succeeds

	// Then holds the fields that are selected from that, as in t.Info().ReadOnly.
	Then []Selected
}

// A Selected field of a record has the constant Zero where a literal leaves it out.
type Selected struct {
	Name Name
	Zero string
}

// ZeroRecord is the constant for a record that a literal leaves out.
const ZeroRecord = "{}"

// String tells one property from another.
func (p Property) String() string {
	if p.Type == "" && p.Methods == nil && p.Then == nil {
		return p.Method + string(p.Func) + string(p.Field)
	}
	return fmt.Sprint(p.Method, p.Func, p.Field, p.Type, p.Methods, p.Then)
}

// A Probe is a place where a function reads a property of one of its variables.
type Probe struct {
	Site     Pos // the end of the expression
	Subject  Var
	Property Property
}
