package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

var boolean = types.Typ[types.Bool]

func (b *builder) expr(e ast.Expr) *ssa.Value {
	e = ast.Unparen(e)
	v := b.evaluate(e)
	if v.Name == nil {
		v.Name = e
	}
	return v
}

func (b *builder) evaluate(e ast.Expr) *ssa.Value {
	// Many operands are plain variables, which need no look-up in the type checker's largest table.
	if id, ok := e.(*ast.Ident); ok && b.wiring == nil {
		if object, ok := b.info.Uses[id].(*types.Var); ok {
			return b.valueOf(object, id)
		}
	}
	tv := b.info.Types[e]
	t := tv.Type
	if tv.Value != nil || tv.IsNil() {
		c := b.zero(t, e)
		c.Constant, c.Object = tv.Value, b.named(e)
		return c
	}
	if c := b.answer(e, t); c != nil {
		return c
	}
	switch e := e.(type) {
	case *ast.Ident:
		return b.identifier(e, t)
	case *ast.SelectorExpr:
		return b.selector(e, t)
	case *ast.IndexExpr:
		if gotypes.Is[*types.Signature](core(b.info.TypeOf(e.X))) {
			return b.expr(e.X)
		}
		if gotypes.Is[*types.Tuple](t) {
			return b.emit(ssa.Elem, t, e, b.expr(e.X), b.expr(e.Index))
		}
		return b.load(b.place(e))
	case *ast.IndexListExpr:
		return b.expr(e.X)
	case *ast.StarExpr:
		return b.load(b.place(e))
	case *ast.SliceExpr:
		return b.emit(ssa.Slice, t, e, b.each(e.X, e.Low, e.High, e.Max)...)
	case *ast.TypeAssertExpr:
		return b.assert(b.expr(e.X), b.info.TypeOf(e.Type), t, e)
	case *ast.CallExpr:
		return b.prepare(e)()
	case *ast.UnaryExpr:
		return b.unary(e, t)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return b.shortCircuit(e, t)
		}
		return b.binary(e.Op, b.expr(e.X), b.expr(e.Y), t, e)
	case *ast.CompositeLit:
		return b.composite(e, t)
	case *ast.FuncLit:
		return b.closure(e)
	}
	panic(unknownForm(e))
}

// each evaluates the expressions that are there.
func (b *builder) each(exprs ...ast.Expr) []*ssa.Value {
	var values []*ssa.Value
	for _, e := range exprs {
		if e != nil {
			values = append(values, b.expr(e))
		}
	}
	return values
}

// operands evaluates n values, which one expression may give as a tuple.
func (b *builder) operands(exprs []ast.Expr, n int) []*ssa.Value {
	values := b.each(exprs...)
	if len(values) == 1 && n > 1 {
		return b.split(values[0])
	}
	return values
}

func (b *builder) split(v *ssa.Value) []*ssa.Value {
	tuple, ok := v.Type.(*types.Tuple)
	if !ok {
		return []*ssa.Value{v}
	}
	parts := make([]*ssa.Value, tuple.Len())
	for i := range parts {
		parts[i] = b.part(v, i, tuple.At(i).Type(), v.Node)
	}
	return parts
}

// named returns the declared constant that e is, perhaps converted.
func (b *builder) named(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if c, ok := b.info.Uses[e].(*types.Const); ok {
			return c
		}
	case *ast.SelectorExpr:
		return b.named(e.Sel)
	case *ast.CallExpr:
		if len(e.Args) == 1 && b.info.Types[e.Fun].IsType() {
			return b.named(e.Args[0])
		}
	}
	return nil
}

func (b *builder) identifier(id *ast.Ident, t types.Type) *ssa.Value {
	switch object := b.info.ObjectOf(id).(type) {
	case *types.Var:
		return b.valueOf(object, id)
	case *types.Func:
		return b.reference(object, id)
	}
	return b.emit(ssa.Opaque, t, id)
}

func (b *builder) reference(fn *types.Func, e ast.Expr) *ssa.Value {
	v := b.float(ssa.FuncRef, b.info.TypeOf(e), e)
	v.Object, v.Site = fn.Origin(), &ssa.Site{Summary: b.know.Of(fn.Origin())}
	return v
}

func (b *builder) selector(e *ast.SelectorExpr, t types.Type) *ssa.Value {
	selection := b.info.Selections[e]
	switch {
	case selection == nil:
		return b.identifier(e.Sel, t)
	case selection.Kind() == types.FieldVal:
		return b.load(b.place(e))
	case selection.Kind() == types.MethodExpr:
		return b.reference(selection.Obj().(*types.Func), e)
	}
	method := selection.Obj().(*types.Func).Origin()
	bound := b.emit(ssa.Closure, t, e, b.receiver(e, selection).value)
	bound.Object, bound.Site = method, &ssa.Site{Summary: b.know.Of(method)}
	return bound
}

func (b *builder) assert(v *ssa.Value, asserted, t types.Type, node ast.Node) *ssa.Value {
	result := b.emit(ssa.Assert, t, node, v)
	result.Asserted = asserted
	return result
}

func (b *builder) unary(e *ast.UnaryExpr, t types.Type) *ssa.Value {
	switch e.Op {
	case token.AND:
		if _, ok := ast.Unparen(e.X).(*ast.CompositeLit); ok {
			return b.emit(ssa.Ref, t, e, b.expr(e.X))
		}
		return b.address(b.place(e.X), t, e)
	case token.ARROW:
		return b.received(b.emit(ssa.Receive, t, e, b.expr(e.X)), e.Pos())
	case token.NOT:
		return b.emit(ssa.Not, t, e, b.expr(e.X))
	}
	return b.emit(ssa.Convert, t, e, b.expr(e.X))
}

func (b *builder) binary(op token.Token, x, y *ssa.Value, t types.Type, node ast.Node) *ssa.Value {
	if op == token.NEQ {
		return b.emit(ssa.Not, t, node, b.binary(token.EQL, x, y, t, node))
	}
	v := b.emit(ssa.Binary, t, node, x, y)
	v.Token = op
	return v
}

func (b *builder) truth(value bool, node ast.Node) *ssa.Value {
	c := b.zero(boolean, node)
	c.Constant = constant.MakeBool(value)
	return c
}

func (b *builder) shortCircuit(e *ast.BinaryExpr, t types.Type) *ssa.Value {
	result := &variable{typ: t}
	right, short, done := newBlock(), newBlock(), newBlock()
	if e.Op == token.LAND {
		b.condition(e.X, right, short)
	} else {
		b.condition(e.X, short, right)
	}
	b.at = short
	b.write(result, b.truth(e.Op == token.LOR, e))
	b.jump(done)
	b.at = right
	b.write(result, b.expr(e.Y))
	b.fallInto(done)
	return b.read(result)
}

func (b *builder) condition(e ast.Expr, yes, no *ssa.Block) {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			b.condition(e.X, no, yes)
			return
		}
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			right := newBlock()
			if e.Op == token.LAND {
				b.condition(e.X, right, no)
			} else {
				b.condition(e.X, yes, right)
			}
			b.at = right
			b.condition(e.Y, yes, no)
			return
		}
	}
	b.branch(ssa.If, b.expr(e), e, yes, no)
}

func (b *builder) composite(lit *ast.CompositeLit, t types.Type) *ssa.Value {
	if pointer, ok := core(t).(*types.Pointer); ok {
		return b.emit(ssa.Ref, t, lit, b.composite(lit, pointer.Elem()))
	}
	fields, ok := core(t).(*types.Struct)
	if !ok {
		return b.collection(lit, t)
	}
	v := b.zero(t, lit)
	for i, element := range lit.Elts {
		path := []int{i}
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			path, element = b.keyPath(fields, pair.Key.(*ast.Ident)), pair.Value
		}
		v = b.setField(v, path, b.expr(element), lit)
	}
	return v
}

// keyPath returns the way to the field that a literal's key names. From Go 1.27 on it may be a promoted one.
func (b *builder) keyPath(fields *types.Struct, key *ast.Ident) []int {
	for i := range fields.NumFields() {
		if fields.Field(i).Name() == key.Name {
			return []int{i}
		}
	}
	_, path, _ := types.LookupFieldOrMethod(fields, true, b.info.Uses[key].Pkg(), key.Name)
	return path
}

// setField returns a struct with the field at the end of a path set.
func (b *builder) setField(whole *ssa.Value, path []int, v *ssa.Value, node ast.Node) *ssa.Value {
	field := core(whole.Type).(*types.Struct).Field(path[0])
	if len(path) > 1 {
		embedded := b.part(whole, path[0], field.Type(), node)
		embedded.Object = field.Origin()
		v = b.setField(embedded, path[1:], v, node)
	}
	return b.update(whole, path[0], field.Origin(), v, node)
}

func (b *builder) collection(lit *ast.CompositeLit, t types.Type) *ssa.Value {
	v := b.emit(ssa.Make, t, lit)
	for _, element := range lit.Elts {
		var key ast.Expr
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, element = pair.Key, pair.Value
		}
		v = b.emit(ssa.Insert, t, lit, append([]*ssa.Value{v}, b.each(element, key)...)...)
	}
	return v
}

// convert keeps the value itself wherever a conversion changes only its type.
func (b *builder) convert(v *ssa.Value, to types.Type, node ast.Node) *ssa.Value {
	from, _ := core(v.Type).(*types.Basic)
	target, _ := core(to).(*types.Basic)
	switch {
	case target != nil && target.Kind() == types.UnsafePointer:
		return b.emit(ssa.Unsafe, to, node, v)
	case from == nil && target == nil && b.know.Watches(to) && !b.know.Watches(v.Type) && !types.IsInterface(to):
		// sql.NullInt64(mine) may be missing, although the type of mine does not show it.
	case types.Identical(v.Type, to), types.IsInterface(to) && !gotypes.Is[*types.TypeParam](types.Unalias(to)), from == nil && target == nil:
		return v
	}
	return b.emit(ssa.Convert, to, node, v)
}
