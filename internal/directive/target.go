package directive

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/base/suggest"
)

// homes says, for messages, where each kind may stand.
var homes = map[Kind]string{
	Allow:      "a statement or a function",
	Boundary:   "a function or method that has a body",
	Adverse:    "a function, method, constant, package-level variable or field",
	Forecloses: "a function or method that has a body",
	Effect:     "a function, method or interface method",
	Reconciles: "a function, method or interface method",
	Idempotent: "a function, method or interface method",
	Unsent:     "a package-level error variable or an error type",
	Carries:    "an interface method that returns an error, or a field that holds or returns one",
	Sentinel:   "a constant of an enum type that its own package declares",
	Type:       "a struct type",
}

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// Fits returns an error that says why the directive cannot mark obj, or nil.
func (d Directive) Fits(obj types.Object) error {
	if !d.Kind.marks(obj) {
		return fmt.Errorf("%s belongs on %s, not on %s", d.Kind, homes[d.Kind], describe(obj))
	}
	if d.Kind == Type {
		return checkTest(obj, d.Name)
	}
	return nil
}

func (k Kind) marks(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.Func:
		switch k {
		case Adverse, Effect, Reconciles, Idempotent:
			return true
		case Allow, Boundary, Forecloses:
			return !gotypes.IsAbstract(obj)
		case Carries:
			return gotypes.IsAbstract(obj) && yieldsError(obj.Type())
		}
	case *types.Const:
		return k == Adverse || k == Sentinel && isOwnEnum(obj) || k == Unsent && isError(obj.Type())
	case *types.Var:
		if obj.IsField() {
			return k == Adverse || k == Carries && yieldsError(obj.Type())
		}
		return obj.Parent() == obj.Pkg().Scope() && (k == Adverse || k == Unsent && isError(obj.Type()))
	case *types.TypeName:
		_, isStruct := obj.Type().Underlying().(*types.Struct)
		return !obj.IsAlias() &&
			(k == Type && isStruct || k == Unsent && (isError(obj.Type()) || isError(types.NewPointer(obj.Type()))))
	}
	return false
}

func isOwnEnum(c *types.Const) bool {
	named, ok := types.Unalias(c.Type()).(*types.Named)
	return ok && named.Obj().Pkg() == c.Pkg()
}

func isError(t types.Type) bool { return types.Implements(t, errorInterface) }

// yieldsError says whether t is an error, or returns or contains errors.
func yieldsError(t types.Type) bool {
	for range 8 { // type T []T has no end
		if isError(t) {
			return true
		}
		switch u := t.Underlying().(type) {
		case *types.Signature:
			return slices.ContainsFunc(slices.Collect(u.Results().Variables()), func(v *types.Var) bool { return isError(v.Type()) })
		case interface{ Elem() types.Type }:
			t = u.Elem()
		}
	}
	return false
}

func checkTest(obj types.Object, name string) error {
	member := Member(obj, name)
	if member == nil {
		tests := slices.DeleteFunc(Members(obj), func(name string) bool { return !isTest(Member(obj, name)) })
		return fmt.Errorf("%s has no field or method %s%s", obj.Name(), name, suggest.Hint(name, tests))
	}
	if !isTest(member) {
		return fmt.Errorf("%s.%s is neither a Boolean field nor a method that takes nothing and returns a Boolean", obj.Name(), name)
	}
	return nil
}

func isTest(member types.Object) bool {
	t := member.Type()
	if fn, ok := member.(*types.Func); ok {
		if fn.Signature().Params().Len() != 0 || fn.Signature().Results().Len() != 1 {
			return false
		}
		t = fn.Signature().Results().At(0).Type()
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsBoolean != 0
}

// Member returns the field or method of obj's type that has this name, or nil.
func Member(obj types.Object, name string) types.Object {
	member, _, _ := types.LookupFieldOrMethod(obj.Type(), true, obj.Pkg(), name)
	switch member := member.(type) {
	case *types.Func:
		return member.Origin()
	case *types.Var:
		return member.Origin()
	}
	return nil
}

// Members names the fields and methods that obj's type declares.
func Members(obj types.Object) []string {
	var names []string
	t := types.Unalias(obj.Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		for method := range named.Methods() {
			names = append(names, method.Name())
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			names = append(names, field.Name())
		}
	case *types.Interface:
		for method := range t.Methods() {
			names = append(names, method.Name())
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return Member(obj, name) == nil })
}

func describe(obj types.Object) string {
	what := "type"
	switch obj := obj.(type) {
	case *types.Func:
		what = "function"
		if gotypes.IsAbstract(obj) {
			what = "interface method"
		} else if obj.Signature().Recv() != nil {
			what = "method"
		}
	case *types.Const:
		return fmt.Sprintf("the constant %s of type %s", obj.Name(), types.TypeString(obj.Type(), types.RelativeTo(obj.Pkg())))
	case *types.Var:
		what = "local variable"
		if obj.IsField() {
			what = "field"
		} else if obj.Parent() == obj.Pkg().Scope() {
			what = "variable"
		}
	case *types.TypeName:
		if obj.IsAlias() {
			what = "alias"
		}
	case *types.PkgName:
		what = "package"
	}
	return fmt.Sprintf("the %s %s", what, obj.Name())
}
