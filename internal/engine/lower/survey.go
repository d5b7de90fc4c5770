package lower

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
)

// A survey is what must be known of a function, with its closures, before any of it is lowered.
// A walk over the syntax costs a tenth as much as the lowering, so one walk finds it all.
type survey struct {
	assigned     map[*types.Var]change
	hasGoto      bool
	takesAddress bool
}

// A change says how far statements alter a variable after its declaration.
type change uint8

const (
	unchanged change = iota
	altered          // in part, or through it
	replaced
)

func surveyOf(scope ast.Node, info *types.Info) survey {
	s := survey{assigned: map[*types.Var]change{}}
	ast.Inspect(scope, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident, *ast.BasicLit, *ast.FuncType, *ast.CommentGroup:
			return false
		case *ast.SelectorExpr:
			return !gotypes.Is[*ast.Ident](n.X)
		case *ast.AssignStmt:
			for _, lhs := range n.Lhs {
				s.noteChange(lhs, info)
			}
		case *ast.IncDecStmt:
			s.noteChange(n.X, info)
		case *ast.RangeStmt:
			s.noteChange(n.Key, info)
			s.noteChange(n.Value, info)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				s.takesAddress = true
				s.noteChange(n.X, info)
			}
		case *ast.BranchStmt:
			s.hasGoto = s.hasGoto || n.Tok == token.GOTO
		}
		return true
	})
	return s
}

// noteChange notes that the variable which e is, or lies in, may change.
func (s *survey) noteChange(e ast.Expr, info *types.Info) {
	for how := replaced; ; how = altered {
		switch x := ast.Unparen(e).(type) {
		case *ast.SelectorExpr:
			if e = x.X; info.Selections[x] == nil {
				e = x.Sel
			}
		case *ast.IndexExpr:
			e = x.X
		case *ast.StarExpr:
			e = x.X
		case *ast.Ident:
			if v, ok := info.Uses[x].(*types.Var); ok {
				s.assigned[v] = max(s.assigned[v], how)
			}
			return
		default:
			return
		}
	}
}

// jumps says whether a body has a goto outside its closures.
func jumps(body *ast.BlockStmt) (found bool) {
	ast.Inspect(body, func(n ast.Node) bool {
		branch, ok := n.(*ast.BranchStmt)
		found = found || ok && branch.Tok == token.GOTO
		_, isExpr := n.(ast.Expr)
		return !isExpr
	})
	return found
}
