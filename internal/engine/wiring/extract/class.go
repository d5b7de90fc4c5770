package extract

import (
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// A class says why the values of a type are followed.
type class uint8

const (
	plain      class = iota // they are not
	record                  // a struct of scalars, such as a tool's description: followed like one
	scalar                  // a string, Boolean, int or enum: followed only where it tells members apart
	failure                 // an error
	callable                // a function
	abstract                // an interface or a type parameter
	collection              // a map, slice, array or channel of values that are followed
	object                  // a struct with a function, an interface or an error in it, or a pointer to one
)

// isConstant says whether such a value is followed only as far as it is a constant.
func (c class) isConstant() bool { return c == scalar || c == record }

// flows says whether every assignment of such a value is recorded.
func (c class) flows() bool { return c > scalar }

// returns says whether a result of the class goes back to the caller. An error does not: the callee's summary says whether it carries.
func (c class) returns() bool { return c > failure }

func (e *extractor) class(t types.Type) class {
	switch t := t.(type) {
	case nil, *types.Tuple:
		return plain
	case *types.Basic:
		if t.Info()&(types.IsString|types.IsBoolean) != 0 || t.Kind() == types.Int {
			return scalar
		}
		return plain
	}
	c, ok := e.classes[t]
	if !ok {
		e.classes[t] = plain // a type may be a slice of itself
		c = e.classify(t)
		e.classes[t] = c
	}
	return c
}

func (e *extractor) classify(t types.Type) class {
	kind := e.Index.Kind(t)
	if kind.Abstains() || index.IsContext(t) {
		return plain
	}
	switch u := core(t).(type) {
	case *types.Basic:
		if u.Info()&(types.IsString|types.IsBoolean) != 0 || u.Info()&types.IsInteger != 0 && !library.Pause.Is(t) {
			return scalar
		}
	case *types.Signature:
		return callable
	case *types.Interface:
		if kind == index.Error {
			return failure
		}
		return abstract
	case *types.Pointer:
		if c := e.class(u.Elem()); c.flows() || c == record {
			return c
		}
	case *types.Struct:
		// Registry[Tool] and the Registry[T] of its methods must agree.
		if named, ok := types.Unalias(t).(*types.Named); ok {
			u = named.Origin().Underlying().(*types.Struct)
		}
		if kind != index.Error && !library.IsUbiquitous(t) && slices.ContainsFunc(slices.Collect(u.Fields()), e.makesObject) {
			return object
		}
		if kind == index.Plain && slices.ContainsFunc(slices.Collect(u.Fields()), e.makesRecord) {
			return record
		}
	default:
		if e.class(memberOf(t)).flows() {
			return collection
		}
	}
	return plain
}

// makesObject says whether a field is worth telling the values of its struct apart for.
// It looks at no other struct, so that the answer does not depend on where a cycle of types is entered.
func (e *extractor) makesObject(field *types.Var) bool {
	t := field.Type()
	for range containerDepth {
		if member := memberOf(t); member != nil {
			t = member
		}
	}
	switch u := core(t).(type) {
	case *types.Signature:
		return true
	case *types.Interface:
		return (!u.Empty() || gotypes.Is[*types.TypeParam](t)) && !index.IsContext(t)
	}
	return false
}

// makesRecord says whether a field of a struct could tell one tool from another.
func (e *extractor) makesRecord(field *types.Var) bool {
	return gotypes.Is[*types.Basic](field.Type().Underlying()) && e.class(field.Type()) == scalar
}

// containerDepth is how many maps, slices and channels may lie between a struct and the functions that it holds.
const containerDepth = 2

// holdsTargets says whether a value of the type is, or directly holds, something that can be called.
func (e *extractor) holdsTargets(t types.Type) bool {
	if e.class(t) == collection {
		t = memberOf(t)
	}
	return e.class(t) == callable || e.class(t) == abstract && (!index.IsAny(t) || gotypes.Is[*types.TypeParam](t)) || e.class(t) == object
}

// isDecorator says whether a function gives back the kind of thing that it is given.
func (e *extractor) isDecorator(signature *types.Signature) bool {
	if signature.Results().Len() == 0 {
		return false
	}
	result := signature.Results().At(0).Type()
	if receiver := signature.Recv(); receiver != nil && e.class(result) == callable && types.Identical(receiver.Type(), result) {
		return true // func (t Tool) Retried() Tool
	}
	for param := range signature.Params().Variables() {
		t := param.Type()
		switch class := e.class(t); {
		case class == callable && types.Identical(t.Underlying(), result.Underlying()):
			return true
		case class == abstract && !index.IsAny(t) && (types.Identical(t, result) || hasMethodsOf(result, t)):
			return true
		}
	}
	return false
}

// hasMethodsOf says whether t has a method for each of an interface's. For a generic type it goes by their names.
func hasMethodsOf(t, iface types.Type) bool {
	methods, ok := iface.Underlying().(*types.Interface)
	if !ok || methods.NumMethods() == 0 {
		return false
	}
	if named := index.Named(t); named == nil || named.TypeParams().Len() == 0 {
		return types.Implements(t, methods)
	}
	for method := range methods.Methods() {
		if found, _, _ := types.LookupFieldOrMethod(t, true, method.Pkg(), method.Name()); !gotypes.Is[*types.Func](found) {
			return false
		}
	}
	return true
}

// core returns the underlying type, or for a type parameter that of its constraint's only term.
func core(t types.Type) types.Type {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		for embedded := range param.Underlying().(*types.Interface).EmbeddedTypes() {
			if union, ok := embedded.(*types.Union); ok {
				return union.Term(0).Type().Underlying()
			}
			if !types.IsInterface(embedded) {
				return embedded.Underlying()
			}
		}
	}
	return t.Underlying()
}

// memberOf returns the element type of a map, slice, array or channel, or nil.
func memberOf(t types.Type) types.Type {
	switch t := core(t).(type) {
	case *types.Pointer:
		if array, ok := core(t.Elem()).(*types.Array); ok {
			return array.Elem()
		}
	case interface{ Elem() types.Type }:
		return t.Elem()
	}
	return nil
}

func (e *extractor) name(object types.Object) wiring.Name {
	name, ok := e.names[object]
	if !ok {
		name = wiring.Name(e.Index.Name(object).String())
		e.names[object] = name
	}
	return name
}

func (e *extractor) title(fn *types.Func) string {
	name := e.Index.Name(fn)
	return strings.TrimPrefix(strings.Trim(fn.Pkg().Name()+"."+name.Object+"."+name.Member, "."), "main.")
}

// typeName names t or what it points to. The instances of a generic type share a name.
func (e *extractor) typeName(t types.Type) wiring.Name {
	if name, ok := e.typeNames.At(t).(wiring.Name); ok {
		return name
	}
	var name wiring.Name
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		name = e.typeName(pointer.Elem())
	} else if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		name = wiring.Name(param.Obj().Pkg().Path() + "[" + param.Obj().Name() + " " + param.Constraint().String() + "]")
	} else if named := index.Named(t); named != nil && named.Obj().Pkg() != nil {
		name = wiring.Name(named.Obj().Pkg().Path() + "." + named.Obj().Name())
	} else {
		name = wiring.Name(t.String())
	}
	e.typeNames.Set(t, name)
	return name
}

// objectType names t if its values are objects, and is empty otherwise.
func (e *extractor) objectType(t types.Type) wiring.Name {
	if e.class(t) != object {
		return ""
	}
	return e.typeName(t)
}

// describe lists a concrete type in the unit, and returns its name.
func (e *extractor) describe(t types.Type) wiring.Name {
	name := e.typeName(t)
	if e.described[name] {
		return name
	}
	e.described[name] = true
	if !gotypes.Is[*types.Pointer](types.Unalias(t)) {
		t = types.NewPointer(t)
	}
	described := &wiring.Type{Name: name}
	for selection := range types.NewMethodSet(t).Methods() {
		fn, path := selection.Obj().(*types.Func), selection.Index()
		method := wiring.Method{Name: fn.Name(), Via: e.fieldsAlong(t, path[:len(path)-1])}
		if !gotypes.IsAbstract(fn) {
			method.Func = e.reference(fn)
		}
		described.Methods = append(described.Methods, method)
	}
	if fields := index.Fields(t); fields != nil {
		described.Decorator = slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
			return e.class(field.Type()) == abstract && hasMethodsOf(t, field.Type())
		})
	}
	e.unit.Types = append(e.unit.Types, described)
	return name
}

func (e *extractor) fieldsAlong(t types.Type, path []int) []wiring.Field {
	var fields []wiring.Field
	for _, i := range path {
		field := index.Fields(t).Field(i)
		fields = append(fields, wiring.Field{Name: e.name(field.Origin()), Object: e.objectType(t)})
		t = field.Type()
	}
	return fields
}

// isRead says whether the body of a function has been read, here or in another package.
func (e *extractor) isRead(fn *types.Func) bool {
	c := e.Index.Of(fn.Origin())
	return c.Has(summary.Inferred) || fn.Pkg() == e.Index.Package && (c == nil || c.Role == summary.Unspecified)
}

// reference names a function that is used as a value, and lists it if it has no body to look for.
func (e *extractor) reference(fn *types.Func) wiring.Name {
	name := e.name(fn.Origin())
	if c := e.Index.Of(fn.Origin()); c != nil && (gotypes.IsAbstract(fn) || !e.isRead(fn)) && !e.described[name] {
		e.described[name] = true
		e.unit.Foreign = append(e.unit.Foreign, wiring.Foreign{Name: name, Summary: c})
	}
	return name
}

// hasOwnMethods says whether a type is declared by code that is read, and has methods.
func (e *extractor) hasOwnMethods(t types.Type) bool {
	named := index.Named(t)
	if named == nil {
		return false
	}
	for method := range named.Methods() {
		if e.isRead(method) || e.Index.Of(method.Origin()).Has(harmingMarks) {
			return true
		}
	}
	return false
}
