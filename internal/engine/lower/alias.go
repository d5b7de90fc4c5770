package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// The SSA form has no memory, so a pointer holds its target as that was when the address was taken.
// This file makes a local pointer see what is assigned to its target afterwards:
//
//	best = &score
//	score = next() // *best is the new score too

// An alias is an assignment "pointer = &target", where both are a local variable or its fields.
type alias struct{ pointer, target ast.Expr }

// updateAliases lets each pointer that may hold the address of a variable see its new value.
func (b *builder) updateAliases(changed *variable, node ast.Node) {
	if !b.takesAddress || changed.object == nil || changed.outer || !b.know.Watches(changed.typ) {
		return
	}
	for _, a := range b.aliasesOf(changed.object) {
		// One that is declared later, or in a block that has ended, points to nothing yet.
		holder := b.rootOf(a.pointer)
		if b.variables[holder] == nil || b.variable(holder).only != nil || !isInScope(holder, node.Pos()) {
			continue
		}
		pointer := b.place(a.pointer)
		set, aliased, done := newBlock(), newBlock(), newBlock()
		b.branch(ssa.If, b.isNil(b.load(pointer), nil), nil, done, set)
		link(set, aliased)
		link(set, done)
		b.at = aliased
		b.store(pointer, b.address(b.place(a.target), pointer.typ(), node), node)
		b.fallInto(done)
	}
}

func isInScope(v *types.Var, pos token.Pos) bool {
	return v.Parent() != nil && v.Parent().Contains(pos) && v.Pos() < pos
}

func (b *builder) aliasesOf(target *types.Var) []alias {
	if b.aliases != nil {
		return b.aliases[target]
	}
	b.aliases = map[*types.Var][]alias{}
	for n := range ast.Preorder(b.scope) {
		assign, ok := n.(*ast.AssignStmt)
		if !ok || len(assign.Lhs) != len(assign.Rhs) {
			continue
		}
		for i, rhs := range assign.Rhs {
			address, ok := ast.Unparen(rhs).(*ast.UnaryExpr)
			if !ok || address.Op != token.AND || b.rootOf(assign.Lhs[i]) == nil {
				continue
			}
			if v := b.rootOf(address.X); v != nil && gotypes.Is[*types.Pointer](core(b.info.TypeOf(assign.Lhs[i]))) {
				b.aliases[v] = append(b.aliases[v], alias{assign.Lhs[i], address.X})
			}
		}
	}
	return b.aliases[target]
}

// rootOf returns the local variable that e is or is a field of, with no pointer on the way, or nil.
func (b *builder) rootOf(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := b.info.ObjectOf(e).(*types.Var); ok && e.Name != "_" && !ssa.IsGlobal(v) {
			return v
		}
	case *ast.SelectorExpr:
		if selection := b.info.Selections[e]; selection != nil && !selection.Indirect() {
			return b.rootOf(e.X)
		}
	}
	return nil
}
