package respell

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// wrapBody runs the whole body in a closure that captures the parameters.
func wrapBody(fn *function) []change {
	if fn.pinned() || fn.mentions(fn.decl.Body, "recover") && !fn.defers() {
		return nil
	}
	return []change{func() {
		head := "func() "
		if results := fn.decl.Type.Results; results != nil {
			head = "return func() " + fn.text(results) + " "
		}
		fn.replace(fn.decl.Body, "{\n"+head+fn.text(fn.decl.Body)+"()\n}")
	}}
}

func (fn *function) defers() bool {
	return contains(fn.decl.Body, func(*ast.DeferStmt) bool { return true })
}

// wrapStatement runs one simple statement in a closure that captures what it reads and writes.
func wrapStatement(fn *function) []change {
	return each(fn, func(stmt ast.Stmt) change {
		switch stmt := stmt.(type) {
		case *ast.ExprStmt, *ast.IncDecStmt, *ast.SendStmt:
		case *ast.AssignStmt:
			if stmt.Tok == token.DEFINE {
				return nil
			}
		default:
			return nil
		}
		if !fn.standsAlone(stmt) || fn.mentions(stmt, "panic") || fn.mentions(stmt, "recover") {
			return nil
		}
		return func() { fn.replace(stmt, "func() {\n"+fn.text(stmt)+"\n}()") }
	})
}

// addDefer defers a function that does nothing, before any one statement.
func addDefer(fn *function) []change {
	return each(fn, func(stmt ast.Stmt) change {
		if !fn.standsAlone(stmt) {
			return nil
		}
		return func() { fn.insert(stmt.Pos(), "defer func() {}()\n") }
	})
}

// standsAlone says whether a statement is in a list, and not a clause or a part of another statement.
func (fn *function) standsAlone(stmt ast.Stmt) bool {
	return contains(fn.decl.Body, func(parent ast.Stmt) bool {
		var list []ast.Stmt
		switch parent := parent.(type) {
		case *ast.BlockStmt:
			list = parent.List
		case *ast.CaseClause:
			list = parent.Body
		case *ast.CommClause:
			list = parent.Body
		}
		switch stmt.(type) {
		case *ast.CaseClause, *ast.CommClause:
			return false
		}
		return slices.Contains(list, stmt)
	})
}

// renameLocals gives every parameter, result and local variable a name that says nothing.
func renameLocals(fn *function) []change {
	return []change{func() {
		for node := range ast.Preorder(fn.decl) {
			if id, ok := node.(*ast.Ident); ok && id.Name != "_" {
				if at := fn.declaredAt(id); fn.decl.Pos() <= at && at < fn.decl.End() {
					fn.replace(id, fmt.Sprint("x", at-fn.decl.Pos()))
				}
			}
		}
	}}
}

// declaredAt returns where the variable that id names is declared. It is NoPos for anything else.
func (f *file) declaredAt(id *ast.Ident) token.Pos {
	if object, defines := f.info.Defs[id]; defines && object == nil {
		return id.Pos() // the variable of a type switch has an object in each clause, and none here
	}
	if v, ok := f.info.ObjectOf(id).(*types.Var); ok && !v.IsField() {
		return v.Pos()
	}
	return token.NoPos
}
