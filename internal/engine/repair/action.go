package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// inertPackages hold functions that compute, format or log. None takes or gives back anything that must be released.
var inertPackages = []string{
	library.Runtime, "cmp", "errors", "fmt", "log", "log/slog", "math", "math/big", "math/bits",
	"strconv", "strings", "unicode", "unicode/utf8",
}

// An actionFinder finds actions: the calls, channel operations and stores whose effect may outlast a function.
type actionFinder struct {
	Package
	acts map[*types.Func]bool // for the functions of this package that have been read
}

func (p Package) newActionFinder() actionFinder { return actionFinder{p, map[*types.Func]bool{}} }

// in returns the actions of a function and of the literals in it, in source order.
func (f actionFinder) in(fn function) []ast.Node {
	var actions []ast.Node
	for n := range ast.Preorder(fn.body) {
		if f.isAction(n, fn) {
			actions = append(actions, n)
		}
	}
	return actions
}

func (f actionFinder) isAction(n ast.Node, fn function) bool {
	outlasts := func(target ast.Expr) bool { return !f.isLocal(target, fn) }
	switch n := n.(type) {
	case *ast.SendStmt:
		return true
	case *ast.UnaryExpr:
		return n.Op == token.ARROW
	case *ast.RangeStmt:
		switch f.Info.TypeOf(n.X).Underlying().(type) {
		case *types.Chan, *types.Signature:
			return true
		}
	case *ast.IncDecStmt:
		return outlasts(n.X)
	case *ast.AssignStmt:
		return slices.ContainsFunc(n.Lhs, outlasts)
	case *ast.CallExpr:
		return f.callActs(n)
	}
	return false
}

// isLocal says whether a store to target stays in a variable of fn.
func (f actionFinder) isLocal(target ast.Expr, fn function) bool {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		obj := f.Info.ObjectOf(target) // nil for the blank identifier, and for x in "switch x := y.(type)"
		return obj == nil || fn.Pos() <= obj.Pos() && obj.Pos() < fn.End()
	case *ast.SelectorExpr:
		selection := f.Info.Selections[target]
		return selection != nil && !selection.Indirect() && f.isLocal(target.X, fn)
	case *ast.IndexExpr:
		_, array := f.Info.TypeOf(target.X).Underlying().(*types.Array)
		return array && f.isLocal(target.X, fn)
	}
	return false
}

func (f actionFinder) callActs(call *ast.CallExpr) bool {
	if f.Info.Types[call.Fun].IsType() {
		return false
	}
	switch callee := typeutil.Callee(f.Info, call).(type) {
	case *types.Builtin:
		return slices.Contains([]string{"clear", "close", "copy", "delete"}, callee.Name())
	case *types.Func:
		if callee.Pkg() == f.Types {
			return f.functionActs(callee.Origin())
		}
		// Only error.Error has no package.
		return callee.Pkg() != nil && !slices.Contains(inertPackages, callee.Pkg().Path())
	}
	return true
}

// functionActs reads a function of this package. One that has no body, or that calls itself, is taken to act.
func (f actionFinder) functionActs(callee *types.Func) bool {
	acts, known := f.acts[callee]
	if !known {
		f.acts[callee] = true
		decl := f.declarationOf(callee)
		acts = decl == nil || len(f.in(function{decl.Type, decl.Body, decl})) > 0
		f.acts[callee] = acts
	}
	return acts
}
