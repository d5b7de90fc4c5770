// Package schema reads the schemas that a package declares for terraform-plugin-framework.
// A schema says which attributes can be unknown, and when.
package schema

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
)

// An Attribute is an attribute, a block or a whole schema. A nil one stands for one of which nothing is known.
type Attribute struct {
	// Settable is set if a configuration can give it a value that another resource supplies.
	Settable bool

	// Optional is set if a configuration can leave it out.
	Optional bool

	// Block is set for a nested block. Its elements are written out in the configuration, so none is unknown as a whole.
	Block bool

	// LeftOpenOnCreate and LeftOpenOnUpdate are set if the plan has it unknown whenever the configuration leaves it out:
	//
	//	"floor": schema.Int64Attribute{Optional: true, Computed: true},
	LeftOpenOnCreate, LeftOpenOnUpdate bool

	nested map[string]*Attribute
}

// At returns a nested attribute, or nil. The path has names only: it passes through lists, sets and maps.
func (a *Attribute) At(path ...string) *Attribute {
	for _, name := range path {
		if a == nil {
			return nil
		}
		a = a.nested[name]
	}
	return a
}

// A Set holds the schemas of one package.
type Set struct {
	all     []*Attribute
	byOwner map[*types.TypeName]*Attribute
}

// Read finds the schemas in a package.
func Read(files []*ast.File, info *types.Info) *Set {
	r, set := newReader(files, info), &Set{byOwner: map[*types.TypeName]*Attribute{}}
	for _, lit := range r.schemas {
		set.all = append(set.all, r.attribute(lit))
	}
	for fn, decl := range r.functions {
		if fn.Name() == "Schema" && ownerOf(fn) != nil {
			set.byOwner[ownerOf(fn)] = r.assignedSchema(decl)
		}
	}
	for fn, decl := range r.functions {
		if fn.Name() == "ModifyPlan" {
			set.byOwner[ownerOf(fn)].mayBeFilledBy(decl, info)
		}
	}
	return set
}

// Of returns the schema that a method works with, or nil. That is the one which its receiver's Schema method gives.
// Failing that it is the only one that fits the model, since the framework demands a field for every attribute.
// Both arguments may be nil.
func (s *Set) Of(method *types.Func, model *types.Struct) *Attribute {
	if method != nil && s.byOwner[ownerOf(method)] != nil {
		return s.byOwner[ownerOf(method)]
	}
	names := fieldNames(model)
	fitting := slices.DeleteFunc(slices.Clone(s.all), func(a *Attribute) bool {
		for name := range a.nested {
			if !slices.Contains(names, name) {
				return true
			}
		}
		return 2*len(a.nested) <= len(names) // too little of it could be read to tell
	})
	if len(fitting) != 1 {
		return nil
	}
	return fitting[0]
}

// FieldName returns the attribute that field i of a model holds, or "".
func FieldName(model *types.Struct, i int) string {
	if name := reflect.StructTag(model.Tag(i)).Get("tfsdk"); name != "-" {
		return name
	}
	return ""
}

func fieldNames(model *types.Struct) []string {
	if model == nil {
		return nil
	}
	var names []string
	for i := range model.NumFields() {
		if name := FieldName(model, i); name != "" {
			names = append(names, name)
		} else if embedded, ok := model.Field(i).Type().Underlying().(*types.Struct); ok && model.Field(i).Embedded() {
			names = append(names, fieldNames(embedded)...)
		}
	}
	return names
}

func ownerOf(method *types.Func) *types.TypeName {
	receiver := method.Signature().Recv()
	if receiver == nil {
		return nil
	}
	t := types.Unalias(receiver.Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Origin().Obj()
	}
	return nil
}
