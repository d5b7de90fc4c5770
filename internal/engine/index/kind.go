package index

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// A Kind says how a type holds an abstention.
type Kind uint8

// The kinds.
const (
	Plain       Kind = iota
	Outcome          // an Outcome, or a pointer to one
	Abstention       // a *Abstention
	Outcomes         // a slice, array or map of outcomes
	Abstentions      // a slice, array or map of abstentions
	Modelled         // a sentinel or declared type
	Error            // an error, which may carry
	Errors           // a slice, array or map of errors
)

// Abstains says whether every type of the kind may abstain, whatever made the value.
func (k Kind) Abstains() bool { return Outcome <= k && k <= Modelled }

// Signals says whether a value of the kind is nil or empty unless something is wrong.
func (k Kind) Signals() bool { return k == Abstention || k == Abstentions || k == Error || k == Errors }

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// Kind classifies a type.
func (x *Index) Kind(t types.Type) Kind {
	switch t.(type) {
	case *types.Basic, *types.Tuple, *types.Signature:
		return Plain
	}
	kind, ok := x.kinds[t]
	if !ok {
		x.kinds[t] = Plain // a type may be a slice of itself
		kind = x.classify(t)
		x.kinds[t] = kind
	}
	return kind
}

func (x *Index) classify(t types.Type) Kind {
	_, pointer := types.Unalias(t).(*types.Pointer)
	if named := Named(t); named != nil {
		if c := x.OfType(t); c != nil && c.Model != nil && (!pointer || !c.Model.IsEnum()) {
			return Modelled
		}
	}
	switch name := x.runtimeStruct(t); {
	case name == "Outcome":
		return Outcome
	case name == "Abstention" && IsPointer(t):
		return Abstention
	}
	if member := Member(t); member != nil {
		switch x.Kind(member) {
		case Outcome:
			return Outcomes
		case Abstention:
			return Abstentions
		case Error:
			return Errors
		}
	}
	if types.Implements(t, errorInterface) {
		return Error
	}
	return Plain
}

// runtimeStruct names the runtime's type that t is, points to, or is defined as. After "type Score Outcome[int]", a Score is an outcome.
func (x *Index) runtimeStruct(t types.Type) string {
	fields := Fields(t)
	if fields == nil || fields.NumFields() == 0 {
		return ""
	}
	field := fields.Field(fields.NumFields() - 1).Origin()
	if field.Pkg() == nil || field.Pkg().Path() != library.Runtime {
		return ""
	}
	return x.Name(field).Object
}

// Member returns the element type of a slice, array or map, or nil.
func Member(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Slice:
		return t.Elem()
	case *types.Array:
		return t.Elem()
	case *types.Map:
		return t.Elem()
	}
	return nil
}

// Fields returns the struct that t is or points to, or nil.
func Fields(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// Model returns the model of a type whose kind is [Modelled], and nil for another.
func (x *Index) Model(t types.Type) *summary.Model {
	if x.Kind(t) != Modelled {
		return nil
	}
	return x.OfType(t).Model
}

// Immutable says whether t is an outcome or an abstention, which no call changes.
func (x *Index) Immutable(t types.Type) bool {
	_, pointer := t.Underlying().(*types.Pointer)
	return x.Kind(t) == Abstention || x.Kind(t) == Outcome && !pointer
}

// IsPointer says whether t's underlying type is a pointer.
func IsPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// IsAny says whether t is the empty interface.
func IsAny(t types.Type) bool {
	i, ok := types.Unalias(t).(*types.Interface)
	return ok && i.Empty()
}

// IsBasic says whether t's underlying type is basic and has any of the properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// IsText says whether t is a string or a slice of bytes.
func IsText(t types.Type) bool {
	slice, ok := t.Underlying().(*types.Slice)
	return IsBasic(t, types.IsString) || ok && types.Identical(slice.Elem(), types.Typ[types.Byte])
}

// IsChannel says whether t is a channel, of any direction.
func IsChannel(t types.Type) bool {
	_, ok := t.Underlying().(*types.Chan)
	return ok
}

// IsContext says whether t is a context.Context.
func IsContext(t types.Type) bool { return library.Context.Is(t) }

// IsMagnitude says whether t is a number that measures something. A pause and an enum do not.
func IsMagnitude(t types.Type) bool {
	return IsBasic(t, types.IsNumeric) && !library.Pause.Is(t) && len(Constants(t)) == 0
}

// Constants lists the constants that are declared with a named type, in its package.
func Constants(t types.Type) []*types.Const {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	var found []*types.Const
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(c.Type(), named) {
			found = append(found, c)
		}
	}
	return found
}

// HasMember says whether t has an exported field or method of this name.
func HasMember(t types.Type, name string) bool {
	member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return member != nil
}

// FieldAt returns the field at the end of a path, or nil.
func FieldAt(t types.Type, path []int) (field *types.Var) {
	for _, step := range path {
		fields := Fields(t)
		if fields == nil || step < 0 || step >= fields.NumFields() {
			return nil
		}
		field = fields.Field(step)
		t = field.Type()
	}
	return field
}
