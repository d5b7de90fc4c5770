package lower

import (
	"go/ast"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// inline runs a closure on arguments, and returns its results.
func (b *builder) inline(lit *ast.FuncLit, args []*ssa.Value) []*ssa.Value {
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
func (b *builder) closure(lit *ast.FuncLit) *ssa.Value {
	captured := captures(lit, b.info)
	args := make([]*ssa.Value, len(captured))
	for i, v := range captured {
		if args[i] = b.valueOf(v, lit); b.shared[v] {
			args[i] = b.anyTurn(v, lit)
		}
	}
	v := b.emit(ssa.Closure, b.info.TypeOf(lit), lit, args...)
	v.Site = &ssa.Site{Summary: b.know.Apart(lit)}
	changed := surveyOf(lit, b.info).assigned
	for i, object := range captured {
		if changed[object] != unchanged && b.variable(object).only == nil {
			after := b.emit(ssa.Mutated, object.Type(), lit, args[i], v)
			after.Index, after.Name = -1, &ast.Ident{Name: object.Name()}
			b.write(b.variable(object), after)
		}
	}
	return v
}

func (b *builder) valueOf(object *types.Var, node ast.Node) *ssa.Value {
	v := b.variable(object)
	if v.literal != nil {
		return b.closure(v.literal)
	}
	value := b.load(place{root: v})
	if value.Node == nil && value.Op == ssa.Outer {
		value.Node = node
	}
	return value
}
