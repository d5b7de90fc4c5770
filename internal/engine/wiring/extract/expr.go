package extract

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// expr reads an expression, and returns the variable that holds its value if that is followed.
func (f *function) expr(x ast.Expr) wiring.Var {
	if values := f.values(x); len(values) > 0 {
		return values[0]
	}
	return 0
}

// values reads an expression that may have several values.
func (f *function) values(x ast.Expr) []wiring.Var {
	if call, ok := ast.Unparen(x).(*ast.CallExpr); ok {
		return f.call(call)
	}
	if v := f.evaluate(ast.Unparen(x)); v != 0 {
		return []wiring.Var{v}
	}
	return nil
}

func (f *function) evaluate(x ast.Expr) wiring.Var {
	switch x := x.(type) {
	case *ast.Ident:
		return f.identifier(x, x)
	case *ast.SelectorExpr:
		return f.guardedPath(f.selector(x), x)
	case *ast.FuncLit:
		return f.conditional(f.literal(x))
	case *ast.CompositeLit:
		return f.composite(x)
	case *ast.IndexExpr:
		return f.guardedPath(f.element(x), x)
	case *ast.IndexListExpr:
		return f.expr(x.X)
	case *ast.SliceExpr:
		f.each(x.Low, x.High, x.Max)
		return f.unordered(x, f.expr(x.X))
	case *ast.StarExpr:
		return f.expr(x.X)
	case *ast.TypeAssertExpr:
		return f.assert(f.expr(x.X), x.X, f.Info.TypeOf(x.Type))
	case *ast.UnaryExpr:
		if t := f.Info.TypeOf(x.X); x.Op == token.AND && isPath(x.X) && f.isWrittenThrough(t) {
			f.assign(x.X, f.define(wiring.Op{Kind: wiring.LoadGlobal, Name: "*" + f.typeName(t)}, nil), nil)
		}
		operand := f.expr(x.X)
		if x.Op == token.ARROW {
			return f.receive(operand, memberOf(f.Info.TypeOf(x.X)), x.Pos())
		}
		return operand
	case *ast.BinaryExpr:
		f.expr(x.X)
		outer := len(f.guards)
		if x.Op == token.LAND || x.Op == token.LOR {
			f.guards = append(f.guards, f.implied(rightmost(x.X, x.Op), x.Op == token.LAND)...)
		}
		f.expr(x.Y)
		f.guards = f.guards[:outer]
	}
	return 0
}

// rightmost returns the last operand of a chain such as a && b && c.
func rightmost(x ast.Expr, op token.Token) ast.Expr {
	if chain, ok := x.(*ast.BinaryExpr); ok && chain.Op == op {
		return chain.Y
	}
	return x
}

// each reads the expressions that are there.
func (f *function) each(exprs ...ast.Expr) {
	for _, x := range exprs {
		if x != nil {
			f.expr(x)
		}
	}
}

func (f *function) identifier(id *ast.Ident, x ast.Expr) wiring.Var {
	switch object := f.Info.Uses[id].(type) {
	case *types.Func:
		f.instantiate(id, object.Signature().TypeParams())
		return f.conditional(f.define(wiring.Op{Kind: wiring.Function, Name: f.reference(object)}, x))
	case *types.Var:
		class := f.class(object.Type())
		switch {
		case !class.flows():
		case ssa.IsGlobal(object):
			return f.define(wiring.Op{Kind: wiring.LoadGlobal, Name: f.name(object)}, nil)
		case class == callable || class == abstract:
			return f.conditional(f.read(f.local(object)))
		default:
			return f.read(f.local(object))
		}
	}
	return 0
}

func (f *function) selector(x *ast.SelectorExpr) wiring.Var {
	selection := f.Info.Selections[x]
	if selection == nil {
		return f.identifier(x.Sel, x)
	}
	if selection.Kind() == types.FieldVal {
		f.probe(x)
		base, holder, field := f.fieldOwner(x, selection)
		if f.Index.Kind(field.Type()) == index.Plain {
			f.loadSignals(base, holder)
		}
		return f.load(base, holder, field)
	}
	method := selection.Obj().(*types.Func)
	op := wiring.Op{Kind: wiring.Function}
	if selection.Kind() == types.MethodVal {
		op.Kind = wiring.Bind
		op.X, _, _ = f.fieldOwner(x, selection)
	}
	if gotypes.IsAbstract(method) {
		f.noteMarked(method)
		op.Text, op.Type = method.Name(), f.interfaceOf(selection)
		if op.Kind == wiring.Function {
			op.Kind = wiring.MethodExpr
		}
		if f.Index.Of(method.Origin()).Has(harmingMarks | excusingMarks) {
			op.Name = f.reference(method)
		}
	} else {
		op.Name = f.reference(method)
	}
	return f.conditional(f.define(op, x))
}

// interfaceOf names the interface through which a method is selected.
func (f *function) interfaceOf(selection *types.Selection) wiring.Name {
	t, path := selection.Recv(), selection.Index()
	for _, i := range path[:len(path)-1] {
		t = index.Fields(t).Field(i).Type()
	}
	return f.typeName(t)
}

// fieldOwner reads a selector up to its last step. It returns the struct or receiver, its type, and the field if it selects one.
func (f *function) fieldOwner(x *ast.SelectorExpr, selection *types.Selection) (base wiring.Var, holder types.Type, field *types.Var) {
	base, holder = f.expr(x.X), selection.Recv()
	path := selection.Index()
	for _, i := range path[:len(path)-1] {
		embedded := index.Fields(holder).Field(i)
		base, holder = f.load(base, holder, embedded), embedded.Type()
	}
	field, _ = selection.Obj().(*types.Var)
	return base, holder, field
}

func (f *function) element(x *ast.IndexExpr) wiring.Var {
	container := f.expr(x.X)
	if f.class(f.Info.TypeOf(x.X)) == callable {
		return container // an instance of a generic function
	}
	if f.expr(x.Index); container == 0 {
		return 0
	}
	key := f.scalar(x.Index)
	v := f.define(wiring.Op{Kind: wiring.Member, X: container, Key: key, Test: f.testOfKey(x.Index)}, nil)
	f.lookedUp(lookup{x.Index, container, key, v})
	return v
}

func (f *function) receive(channel wiring.Var, member types.Type, pos token.Pos) wiring.Var {
	if channel == 0 {
		return 0
	}
	v := f.define(wiring.Op{Kind: wiring.Member, X: channel}, nil)
	if f.class(member) == failure {
		f.emit(wiring.Op{Kind: wiring.ReadChannel, X: v, Pos: f.offset(pos)})
	}
	if !index.IsPointer(member) {
		f.loadSignals(v, member) // a worker's result is this function's alone to look at
	}
	return v
}

func (f *function) assert(v wiring.Var, operand ast.Expr, to types.Type) wiring.Var {
	if !f.class(to).flows() {
		return 0
	}
	if property, ok := f.being(to); ok && f.class(f.Info.TypeOf(operand)) == abstract {
		return f.filter(v, guard{test: testOf(property, true)})
	}
	return v
}

// converted reads an expression that is assigned to a variable of the type to, which may be nil.
func (f *function) converted(x ast.Expr, to types.Type) wiring.Var {
	return f.convert(f.expr(x), f.Info.TypeOf(x), to, x)
}

// convert records the concrete type of a value that goes into an interface.
func (f *function) convert(v wiring.Var, from, to types.Type, node ast.Node) wiring.Var {
	source, target := f.class(from), f.class(to)
	switch {
	case !target.flows(), source == failure && target != failure && !gotypes.Is[*types.TypeParam](types.Unalias(to)):
		return 0
	case target == object && source == object && f.typeName(from) != f.typeName(to):
		return f.zero(to, node) // another struct type, with the same fields
	case target == abstract && source == abstract && types.IsInterface(to):
		return f.keepMarks(v, from, to, node)
	case target != abstract || !types.IsInterface(to) || source == abstract || source == failure:
		return v
	case from == nil || index.Named(from) == nil && source != object:
		return v // it has no methods
	case source != object && to.Underlying().(*types.Interface).NumMethods() == 0 && !f.hasOwnMethods(from):
		return v
	}
	op := wiring.Op{Kind: wiring.Box, X: v, Name: f.describe(from), Type: f.typeName(to)}
	if source == object && v == 0 {
		op.X = f.newVar() // a nil pointer, which stands for any object of its type
	}
	if source == object {
		op.N = wiring.Identity
	}
	return f.conditional(f.define(op, node))
}

// instantiate records the types that a generic function or type is given, as conversions to its type parameters.
func (f *function) instantiate(id *ast.Ident, params *types.TypeParamList) {
	if params.Len() > 0 {
		f.typeArguments(f.Info.Instances[id].TypeArgs, params, id)
	}
}

func (f *function) typeArguments(args *types.TypeList, params *types.TypeParamList, node ast.Node) {
	for i := range min(args.Len(), params.Len()) {
		if params.At(i).Underlying().(*types.Interface).NumMethods() > 0 {
			f.convert(0, args.At(i), params.At(i), node)
		}
	}
}
