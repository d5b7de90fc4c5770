package repair

import (
	"go/ast"
	"go/token"
	"slices"
)

// A function is a declared function or a function literal.
type function struct {
	signature *ast.FuncType
	body      *ast.BlockStmt
	ast.Node
}

func innermostFunction(path []ast.Node) function {
	for _, n := range path {
		switch n := n.(type) {
		case *ast.FuncDecl:
			return function{n.Type, n.Body, n}
		case *ast.FuncLit:
			return function{n.Type, n.Body, n}
		}
	}
	return function{}
}

// lastResult is for a function that has results.
func (fn function) lastResult() *ast.Field {
	return fn.signature.Results.List[len(fn.signature.Results.List)-1]
}

// canReturnIt says whether a new error or abstention that fn returns would simply reach its caller.
func (p Package) canReturnIt(fn function, path []ast.Node) bool {
	return fn.body != nil && fn.signature.Results.NumFields() > 0 && !p.rewritesLastResult(fn) && !p.isCallback(fn, path)
}

// rewritesLastResult says whether a deferred call may replace what a return statement gives:
//
//	defer func() { err = errors.New("refused") }()
func (p Package) rewritesLastResult(fn function) bool {
	names := fn.lastResult().Names
	if len(names) == 0 {
		return false
	}
	result := p.Info.Defs[names[len(names)-1]]
	isResult := func(e ast.Expr) bool {
		id, ok := ast.Unparen(e).(*ast.Ident)
		return ok && result != nil && p.Info.Uses[id] == result
	}
	rewrites := false
	ast.PreorderStack(fn.body, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			rewrites = rewrites || n.Op == token.AND && isResult(n.X)
		case *ast.AssignStmt:
			rewrites = rewrites || slices.ContainsFunc(n.Lhs, isResult) && innermostFunction(stack).body != nil
		}
		return !rewrites
	})
	return rewrites
}

// isCallback says whether fn is a literal that returns its error to the function that it is passed to.
// A retrier would run it again for a new error, and a circuit breaker would count that as a failure.
func (p Package) isCallback(fn function, path []ast.Node) bool {
	call, ok := path[slices.Index(path, fn.Node)+1].(*ast.CallExpr)
	return ok && call.Fun != fn.Node && isError(p.Info.TypeOf(fn.lastResult().Type))
}
