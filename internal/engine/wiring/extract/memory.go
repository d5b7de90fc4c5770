package extract

import (
	"go/ast"
	"go/types"
	"strconv"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// zero makes the zero value of a type, if that is memory which can be written to.
func (f *function) zero(t types.Type, node ast.Node) wiring.Var {
	switch {
	case f.class(t) == object && !ssa.Nillable(t):
		v := f.define(wiring.Op{Kind: wiring.Object, Name: f.describe(t)}, node)
		f.zeroFields(v, t, nil)
		return v
	case f.class(t) == collection && gotypes.Is[*types.Array](core(t)):
		return f.unordered(node)
	}
	return 0
}

// zeroFields records the properties that a literal leaves out, as ReadOnly in Tool{Run: refund}.
func (f *function) zeroFields(v wiring.Var, t types.Type, set map[*types.Var]bool) {
	for field := range core(t).(*types.Struct).Fields() {
		if f.class(field.Type()).isConstant() && !set[field] {
			value := f.define(wiring.Op{Kind: wiring.Constant, Text: zeroOf(field.Type())}, nil)
			f.emit(wiring.Op{Kind: wiring.Store, X: v, Name: f.name(field.Origin()), Type: f.typeName(t), Y: value})
		}
	}
}

func (f *function) composite(lit *ast.CompositeLit) wiring.Var {
	t := f.Info.TypeOf(lit)
	if pointer, ok := core(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named := index.Named(t); named != nil {
		f.typeArguments(named.TypeArgs(), named.TypeParams(), lit)
	}
	if fields, ok := core(t).(*types.Struct); ok {
		return f.structure(lit, t, fields)
	}
	var v wiring.Var
	listed := !gotypes.Is[*types.Map](core(t)) && (len(lit.Elts) == 0 || !gotypes.Is[*ast.KeyValueExpr](lit.Elts[0]))
	switch {
	case f.class(t) != collection:
	case listed:
		v = f.define(wiring.Op{Kind: wiring.Collection, N: len(lit.Elts)}, lit)
	default:
		v = f.unordered(lit)
	}
	for i, element := range lit.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			f.assignMember(v, pair.Key, f.converted(pair.Value, memberOf(t)), pair.Value)
		} else {
			f.putAt(v, i, f.converted(element, memberOf(t)))
		}
	}
	return v
}

func (f *function) structure(lit *ast.CompositeLit, t types.Type, fields *types.Struct) wiring.Var {
	var v wiring.Var
	if f.class(t) == object {
		v = f.define(wiring.Op{Kind: wiring.Object, Name: f.describe(t)}, lit)
	}
	set := map[*types.Var]bool{}
	for i, element := range lit.Elts {
		field := fields.Field(i)
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			field, element = fieldNamed(fields, pair.Key.(*ast.Ident).Name), pair.Value
		}
		set[field] = true
		f.store(v, t, field, f.converted(element, field.Origin().Type()), element)
		f.fill(fields, field, element)
	}
	if v != 0 {
		f.zeroFields(v, t, set)
	}
	return v
}

func fieldNamed(fields *types.Struct, name string) *types.Var {
	for field := range fields.Fields() {
		if field.Name() == name {
			return field
		}
	}
	return nil
}

func (f *function) load(base wiring.Var, holder types.Type, field *types.Var) wiring.Var {
	class := f.class(field.Type())
	if f.Index.Kind(field.Type()) == index.Abstention && field.Pkg() != nil {
		f.emit(wiring.Op{Kind: wiring.ReadField, Name: f.name(field.Origin())})
	}
	// The cause in an error type is read by its own methods, and they decide nothing.
	if !class.flows() || class == failure && f.Index.Kind(holder) == index.Error {
		return 0
	}
	op := wiring.Op{Kind: wiring.Load, Name: f.name(field.Origin()), Type: f.objectType(holder)}
	if op.Type != "" {
		op.X = f.orNothing(base)
	}
	if index.IsChannel(field.Type()) {
		op.N = wiring.Channel
	}
	v := f.define(op, nil)
	if class == failure {
		f.emit(wiring.Op{Kind: wiring.ReadField, X: v, Name: op.Name})
	} else if f.Index.Kind(field.Type()) == index.Errors && f.Index.Kind(holder) != index.Error {
		f.emit(wiring.Op{Kind: wiring.ReadField, X: f.define(wiring.Op{Kind: wiring.Member, X: v}, nil), Name: op.Name})
	}
	return v
}

// loadSignals reads the errors and abstentions of a struct that the function uses, since it may have forgotten to.
func (f *function) loadSignals(base wiring.Var, holder types.Type) {
	fields := index.Fields(holder)
	if fields == nil {
		return
	}
	for field := range fields.Fields() {
		if kind := f.Index.Kind(field.Type()); kind == index.Abstention || kind == index.Error && f.class(holder) == object {
			f.load(base, holder, field)
		}
	}
}

// orNothing gives a value that is not followed an empty variable, which the solver may fill with a guess.
func (f *function) orNothing(v wiring.Var) wiring.Var {
	if v == 0 {
		return f.newVar()
	}
	return v
}

func (f *function) store(base wiring.Var, holder types.Type, field *types.Var, value wiring.Var, from ast.Expr) {
	op := wiring.Op{Kind: wiring.Store, Type: f.objectType(holder), Y: value}
	if op.Type != "" && f.class(field.Type()).isConstant() {
		op.Y = f.scalarOrUnknown(from)
	}
	if op.Y == 0 {
		return
	}
	if op.Name = f.name(field.Origin()); op.Type != "" {
		op.X = f.orNothing(base)
	}
	f.emit(op)
}

func (f *function) assignMember(container wiring.Var, key ast.Expr, value wiring.Var, from ast.Expr) {
	if f.expr(key); container == 0 || value == 0 {
		return
	}
	// tools[tool.Name()] = tool keeps each tool under its own name, however many pass this way.
	if subject, property := f.property(f.unnamed(key)); subject != 0 && from != nil && f.localNamed(from) != nil && f.localNamed(from).version(f) == subject {
		f.emit(wiring.Op{Kind: wiring.PutNamed, X: container, Y: value, Test: &wiring.Test{Property: property}})
		return
	}
	f.put(container, f.scalar(key), value)
}

func (f *function) put(container, key, value wiring.Var) {
	if container != 0 && value != 0 {
		f.emit(wiring.Op{Kind: wiring.Put, X: container, Key: key, Y: value})
	}
}

func (f *function) putAt(list wiring.Var, i int, value wiring.Var) {
	if list != 0 && value != 0 {
		f.put(list, f.define(wiring.Op{Kind: wiring.Constant, Text: strconv.Itoa(i)}, nil), value)
	}
}

// unordered makes a new collection with the members of others. It is 0 if there is one other, and that is 0.
func (f *function) unordered(node ast.Node, others ...wiring.Var) wiring.Var {
	if len(others) == 1 && others[0] == 0 {
		return 0
	}
	v := f.define(wiring.Op{Kind: wiring.Collection, N: wiring.Unordered}, node)
	for _, other := range others {
		f.putAll(v, other)
	}
	return v
}

func (f *function) putAll(dst, src wiring.Var) {
	if dst != 0 && src != 0 {
		f.put(dst, 0, f.define(wiring.Op{Kind: wiring.Member, X: src}, nil))
	}
}
