package respell

import (
	"go/ast"
	"go/token"
	"go/types"
)

// invertBranch turns "if c {A} else {B}" into "if !c {B} else {A}".
func invertBranch(fn *function) []change {
	return each(fn, func(stmt *ast.IfStmt) change {
		return func() {
			fn.splice(stmt.Cond.Pos(), stmt.End(), fn.negation(stmt.Cond)+" {\n"+fn.elseArm(stmt)+"\n} else "+fn.text(stmt.Body))
		}
	})
}

func (f *file) negation(condition ast.Expr) string {
	opposite := map[token.Token]string{token.EQL: " != ", token.NEQ: " == "}
	if e, ok := condition.(*ast.BinaryExpr); ok && opposite[e.Op] != "" {
		return f.text(e.X) + opposite[e.Op] + f.text(e.Y)
	}
	return "!(" + f.text(condition) + ")"
}

// ifToSwitch turns "if c {A} else {B}" into "switch { case c: A; default: B }".
func ifToSwitch(fn *function) []change {
	return each(fn, func(stmt *ast.IfStmt) change {
		breaks := contains(stmt, func(b *ast.BranchStmt) bool { return b.Tok == token.BREAK && b.Label == nil })
		if _, plainBool := fn.info.TypeOf(stmt.Cond).(*types.Basic); breaks || !plainBool {
			return nil
		}
		return func() {
			text := "switch " + fn.initOf(stmt) + "{\ncase " + fn.text(stmt.Cond) + ":" + fn.inside(stmt.Body)
			if stmt.Else != nil {
				text += "\ndefault:\n" + fn.elseArm(stmt)
			}
			fn.replace(stmt, "{\n"+text+"\n}\n}") // only a block or an if may follow else
		}
	})
}

// saveInFlag turns "if c" into "flag := c; if flag".
func saveInFlag(fn *function) []change {
	return each(fn, func(stmt *ast.IfStmt) change {
		return func() {
			flag := "flag" + fn.suffix
			fn.replace(stmt, "{\n"+fn.initOf(stmt)+flag+" := "+fn.text(stmt.Cond)+"\nif "+flag+" "+fn.between(stmt.Body.Pos(), stmt.End())+"\n}")
		}
	})
}

func (f *file) initOf(stmt *ast.IfStmt) string {
	if stmt.Init == nil {
		return ""
	}
	return f.text(stmt.Init) + "; "
}

func (f *file) inside(block *ast.BlockStmt) string { return f.between(block.Lbrace+1, block.Rbrace) }

func (f *file) elseArm(stmt *ast.IfStmt) string {
	switch arm := stmt.Else.(type) {
	case nil:
		return ""
	case *ast.BlockStmt:
		return f.inside(arm)
	default:
		return f.text(arm)
	}
}
