package audit

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A MethodSet is the methods of an interface or a concrete type.
type MethodSet []Method

// A Method is described without its package's types, which differ between loads.
type Method struct {
	ID        string // its name, qualified if it is not exported
	Signature string // with a wildcard for each type parameter
	Name      string // for messages
	Place     place.Place
	Marks     summary.Mark
	Watched   bool // of an interface: the package declares or calls it
}

// hidden are the properties that a call through an unmarked interface method loses.
const hidden = summary.Carries | summary.Effect | summary.Adverse

type methodReader struct {
	pkg    engine.Package
	result *engine.Result
}

// interfaces gives those that the package declares or calls.
func (r methodReader) interfaces() []MethodSet {
	var order []*types.Interface
	watched := map[*types.Interface][]string{}
	watch := func(t types.Type, method types.Object) {
		if iface, ok := t.Underlying().(*types.Interface); ok && method.Pkg() != nil {
			if watched[iface] == nil {
				order = append(order, iface)
			}
			watched[iface] = append(watched[iface], method.Id())
		}
	}
	for _, file := range r.pkg.Files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.InterfaceType:
				if iface, ok := r.pkg.Info.TypeOf(node).(*types.Interface); ok {
					for method := range iface.ExplicitMethods() {
						watch(iface, method)
					}
				}
			case *ast.SelectorExpr:
				if selection := r.pkg.Info.Selections[node]; selection != nil && selection.Kind() != types.FieldVal {
					watch(selection.Recv(), selection.Obj())
				}
			}
		}
	}
	var sets []MethodSet
	for _, iface := range order {
		set := r.methodSet(iface)
		for i := range set {
			set[i].Watched = slices.Contains(watched[iface], set[i].ID)
		}
		sets = append(sets, set)
	}
	return sets
}

// implementations gives the package's concrete types that have something to hide. Test doubles are left out.
func (r methodReader) implementations() []MethodSet {
	var sets []MethodSet
	scope := r.pkg.Types.Scope()
	for _, name := range scope.Names() {
		obj, ok := scope.Lookup(name).(*types.TypeName)
		if !ok || obj.IsAlias() || types.IsInterface(obj.Type()) || strings.HasSuffix(place.Of(r.pkg.Fset, obj.Pos()).File, "_test.go") {
			continue
		}
		set := r.methodSet(types.NewPointer(obj.Type()))
		if slices.ContainsFunc(set, func(m Method) bool { return m.Marks&hidden != 0 }) {
			sets = append(sets, set)
		}
	}
	return sets
}

func (r methodReader) methodSet(t types.Type) MethodSet {
	var set MethodSet
	for selection := range types.NewMethodSet(t).Methods() {
		fn := selection.Obj().(*types.Func)
		method := Method{ID: fn.Id(), Signature: spell(fn.Type()), Name: nameOf(fn), Place: place.Of(r.pkg.Fset, fn.Pos())}
		c := r.result.Contracts[fn.Origin()]
		if c == nil && fn.Pkg() != nil && fn.Pkg() != r.pkg.Types && r.pkg.Imported != nil {
			c = r.pkg.Imported(fn.Origin())
		}
		if c != nil {
			method.Marks = c.Marks
		}
		set = append(set, method)
	}
	return set
}

// wildcard stands for a type parameter.
const wildcard = "\x00"

// spell gives identical types the same text, whatever their aliases and parameter names.
func spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return wildcard
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		return fmt.Sprint(t.Obj().Pkg(), t.Obj().Name(), spellAll(slices.Collect(t.TypeArgs().Types())))
	case *types.Signature:
		return fmt.Sprint("func", spell(t.Params()), t.Variadic(), spell(t.Results()))
	case *types.Tuple:
		var members []types.Type
		for v := range t.Variables() {
			members = append(members, v.Type())
		}
		return spellAll(members)
	case *types.Map:
		return "map" + spellAll([]types.Type{t.Key(), t.Elem()})
	case *types.Pointer:
		return "*" + spell(t.Elem())
	case *types.Slice:
		return "[]" + spell(t.Elem())
	case *types.Chan:
		return fmt.Sprint("chan", t.Dir(), spell(t.Elem()))
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
	}
	return types.TypeString(t, nil)
}

func spellAll(all []types.Type) string {
	words := make([]string, len(all))
	for i, t := range all {
		words[i] = spell(t)
	}
	return "(" + strings.Join(words, ",") + ")"
}
