package lower

import (
	"go/ast"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/ir"
)

// inline runs a closure on arguments, and returns its results.
func (b *builder) inline(lit *ast.FuncLit, args []*ir.Value) []*ir.Value {
	signature := b.info.TypeOf(lit).(*types.Signature)
	for i, v := range args {
		param := signature.Params().At(i)
		if v.Name == nil {
			v.Name = &ast.Ident{Name: param.Name()}
		}
		b.declare(param, v)
	}
	return b.run(signature, lit.Body)
}

// closure makes the value of a function literal that may run at any time.
func (b *builder) closure(lit *ast.FuncLit) *ir.Value {
	captured := captures(lit, b.info)
	args := make([]*ir.Value, len(captured))
	for i, v := range captured {
		args[i] = b.valueOf(v, lit)
	}
	v := b.emit(ir.Closure, b.info.TypeOf(lit), lit, args...)
	v.Site = &ir.Site{Contract: b.know.Apart(lit)}
	changed := changes(lit, b.info)
	for i, object := range captured {
		if changed[object] != unchanged && b.variable(object).only == nil {
			after := b.emit(ir.Mutated, object.Type(), lit, args[i], v)
			after.Index, after.Name = -1, &ast.Ident{Name: object.Name()}
			b.write(b.variable(object), after)
		}
	}
	return v
}

func (b *builder) valueOf(object *types.Var, node ast.Node) *ir.Value {
	v := b.variable(object)
	if v.literal != nil {
		return b.closure(v.literal)
	}
	value := b.load(place{root: v})
	if value.Node == nil && value.Op == ir.Outer {
		value.Node = node
	}
	return value
}
