package extract

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// keyLimit is the length past which a string is a message, and tells no members apart.
const keyLimit = 64

// constant spells a constant that can tell members apart.
func (f *function) constant(x ast.Expr) (string, bool) {
	value := f.Info.Types[x].Value
	if value == nil || value.Kind() == constant.String && len(constant.StringVal(value)) > keyLimit {
		return "", false
	}
	return value.ExactString(), true
}

// scalar returns a variable for a constant, a parameter or a property, and 0 for anything else. It evaluates no operand.
func (f *function) scalar(x ast.Expr) wiring.Var {
	if x == nil {
		return 0
	}
	x = f.unnamed(x)
	if text, ok := f.constant(x); ok {
		return f.define(wiring.Op{Kind: wiring.Constant, Text: text}, nil)
	}
	if l := f.localNamed(x); l.isFixedParameter() && f.class(f.Info.TypeOf(x)).isConstant() {
		return l.current
	} else if l != nil && l.among != nil && f.class(f.Info.TypeOf(x)) == scalar {
		v := f.newVar()
		for _, member := range l.among {
			f.copy(v, f.scalarOrUnknown(member))
		}
		return v
	}
	if address, ok := x.(*ast.UnaryExpr); ok && address.Op == token.AND {
		x = ast.Unparen(address.X)
	}
	if lit, ok := x.(*ast.CompositeLit); ok {
		return f.record(lit)
	}
	if call, ok := x.(*ast.CallExpr); ok && f.Info.Types[call.Fun].IsType() && f.class(f.Info.TypeOf(call.Args[0])) == scalar {
		return f.scalar(call.Args[0])
	}
	return f.propertyValue(x)
}

// propertyValue reads tool.name, tool.Name(), info.Name or d.next.Name().
func (f *function) propertyValue(x ast.Expr) wiring.Var {
	call, called := x.(*ast.CallExpr)
	if called {
		x = ast.Unparen(call.Fun)
	}
	selector, _ := x.(*ast.SelectorExpr)
	selection := f.Info.Selections[selector]
	if selection != nil && !called && len(selection.Index()) == 1 && f.class(selection.Recv()) == record {
		field, ok := selection.Obj().(*types.Var)
		if base := f.scalar(selector.X); ok && base != 0 && f.class(field.Type()).isConstant() {
			return f.define(wiring.Op{Kind: wiring.Select, X: base, Name: f.name(field.Origin()), Text: zeroOf(field.Type())}, nil)
		}
		return 0
	}
	if selection == nil || !isPath(selector.X) {
		return 0
	}
	if !called && selection.Kind() == types.FieldVal {
		if base, holder, field := f.fieldOwner(selector, selection); base != 0 && f.class(holder) == object && f.class(field.Type()).isConstant() {
			return f.define(wiring.Op{Kind: wiring.Load, X: base, Name: f.name(field.Origin()), Type: f.typeName(holder)}, nil)
		}
	} else if called && len(call.Args) == 0 && selection.Kind() == types.MethodVal && f.class(f.Info.TypeOf(call)).isConstant() {
		if base := f.expr(selector.X); base != 0 {
			result := f.newVar()
			f.emit(wiring.Op{Kind: wiring.Invoke, X: base, Text: selector.Sel.Name, Call: &wiring.Call{Results: []wiring.Var{result}}})
			return result
		}
	}
	return 0
}

func (f *function) scalarOrUnknown(x ast.Expr) wiring.Var {
	if v := f.scalar(x); v != 0 {
		return v
	}
	return f.define(wiring.Op{Kind: wiring.Unknown}, nil)
}

// zeroOf spells the zero of a scalar or a record.
func zeroOf(t types.Type) string {
	if zero := ssa.Zero(t); zero != nil {
		return zero.ExactString()
	}
	return wiring.ZeroRecord
}

// ofParameter is [function.scalar] for a parameter or a field of one that is a record, and 0 for anything else.
func (f *function) ofParameter(x ast.Expr) wiring.Var {
	root := f.unnamed(x)
	for gotypes.Is[*ast.SelectorExpr](root) {
		root = ast.Unparen(root.(*ast.SelectorExpr).X)
	}
	if !f.localNamed(root).isFixedParameter() || !f.class(f.Info.TypeOf(root)).isConstant() {
		return 0
	}
	return f.scalar(x)
}

// record reads the constants in a literal such as Info{Name: "search", ReadOnly: true}.
func (f *function) record(lit *ast.CompositeLit) wiring.Var {
	t := f.Info.TypeOf(lit)
	fields, ok := core(t).(*types.Struct)
	if !ok || f.class(t) != record {
		return 0
	}
	v, set := f.define(wiring.Op{Kind: wiring.Record, Name: f.typeName(t)}, lit), map[*types.Var]bool{}
	for i, element := range lit.Elts {
		field := fields.Field(i)
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			field, element = fieldNamed(fields, pair.Key.(*ast.Ident).Name), pair.Value
		}
		if set[field] = true; f.class(field.Type()).isConstant() {
			f.emit(wiring.Op{Kind: wiring.Store, X: v, Name: f.name(field.Origin()), Type: f.typeName(t), Y: f.scalarOrUnknown(element)})
		}
	}
	f.zeroFields(v, t, set)
	return v
}

// computed is [function.scalarOrUnknown] for the result of a property, which may be worked out from others:
//
//	func (s Spec) Retriable() bool { return s.Kind == Read && !s.Streams }
func (f *function) computed(x ast.Expr) wiring.Var {
	truth := func(value bool) wiring.Var {
		return f.define(wiring.Op{Kind: wiring.Constant, Text: strconv.FormatBool(value)}, nil)
	}
	choose := func(key wiring.Var, test wiring.Test, passed, failed wiring.Var) wiring.Var {
		opposite := test
		opposite.Negated = !test.Negated
		v := f.define(wiring.Op{Kind: wiring.When, X: passed, Key: key, Test: &test}, nil)
		f.emit(wiring.Op{Kind: wiring.When, Dst: v, X: failed, Key: key, Test: &opposite})
		return v
	}
	switch x := f.unnamed(x).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			return choose(f.computed(x.X), wiring.Truth(true), truth(false), truth(true))
		}
	case *ast.BinaryExpr:
		if x.Op == token.LAND || x.Op == token.LOR {
			return choose(f.computed(x.X), wiring.Truth(x.Op == token.LAND), f.computed(x.Y), truth(x.Op == token.LOR))
		}
		test, compares := relation(x.Op, true)
		if test, ok := f.against(test, x.Y); ok && compares {
			return choose(f.scalarOrUnknown(x.X), test, truth(true), truth(false))
		}
	}
	return f.scalarOrUnknown(x)
}

// reached returns a property's result as far as the guards on its owner let this place be reached:
//
//	switch s.Kind {
//	case Read, List:
//		return true
func (f *function) reached(result wiring.Var) wiring.Var {
	for _, g := range f.guards[max(0, len(f.guards)-guardLimit):] {
		if p := g.test.Property; g.subject != 0 && g.subject == f.Params[0] && g.against == 0 && p.Field != "" && p.Then == nil {
			key := f.define(wiring.Op{Kind: wiring.Load, X: g.subject, Name: p.Field, Type: f.typeName(f.firstParameter().Type())}, nil)
			result = f.define(wiring.Op{Kind: wiring.When, X: result, Key: key, Test: &g.test}, nil)
		}
	}
	return result
}

func (f *function) firstParameter() *types.Var {
	if receiver := f.signature.Recv(); receiver != nil {
		return receiver
	}
	return f.signature.Params().At(0)
}
