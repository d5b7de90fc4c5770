package degradation

import (
	"go/ast"
	"go/token"
	"go/types"
)

// origins gives the calls and parameters whose abstentions an expression may carry.
func (r reader) origins(expr ast.Expr) []Ref {
	t := tracer{reader: r, seen: map[ast.Node]bool{}}
	t.expr(expr)
	return t.refs
}

func (r reader) originsOfVar(v *types.Var, pos token.Pos) []Ref {
	t := tracer{reader: r, seen: map[ast.Node]bool{}}
	t.variable(v, pos)
	return t.refs
}

// A tracer follows values backwards through the variables of a declaration.
type tracer struct {
	reader
	seen map[ast.Node]bool
	refs []Ref
}

func (t *tracer) expr(root ast.Expr) {
	ast.Inspect(root, func(node ast.Node) bool {
		expr, ok := node.(ast.Expr)
		if !ok || t.seen[node] {
			return false
		}
		t.seen[node] = true
		switch e := expr.(type) {
		case *ast.KeyValueExpr:
			return true
		case *ast.FuncLit:
			t.returns(e)
			return false
		}
		if !mayCarry(t.Info.TypeOf(expr), 0) {
			return false
		}
		switch e := expr.(type) {
		case *ast.Ident:
			if v, ok := t.Info.Uses[e].(*types.Var); ok {
				t.variable(v, e.Pos())
			}
		case *ast.CallExpr:
			if t.callee(e) != "" {
				t.refs = append(t.refs, Ref{Call: t.placeOf(e)})
				return false
			}
			if selector, ok := ast.Unparen(e.Fun).(*ast.SelectorExpr); ok {
				t.expr(selector.X)
			}
		}
		return true
	})
}

// returns follows the results of a literal that is handed to a combinator such as Then.
func (t *tracer) returns(literal *ast.FuncLit) {
	for node := range ast.Preorder(literal.Body) {
		if ret, ok := node.(*ast.ReturnStmt); ok {
			for _, result := range ret.Results {
				t.expr(result)
			}
		}
	}
}

func (t *tracer) variable(v *types.Var, pos token.Pos) {
	values, initial := t.locals.values(v, pos)
	for _, value := range values {
		t.expr(value)
	}
	if param, ok := t.params[v]; ok && initial {
		t.refs = append(t.refs, Ref{Param: param})
	}
}

// deepest is how far inside a struct or collection an abstention is looked for.
const deepest = 3

// mayCarry says whether a value of type t can be or hold an abstention or an error.
func mayCarry(t types.Type, depth int) bool {
	if t == nil || depth > deepest {
		return false
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		pkg, name := named.Obj().Pkg(), named.Obj().Name()
		if pkg == nil || pkg.Path() == runtimePath {
			return name == "error" || name == "Abstention" || name == "Outcome"
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Tuple:
		for v := range t.Variables() {
			if mayCarry(v.Type(), depth) {
				return true
			}
		}
	case *types.Struct:
		for field := range t.Fields() {
			if mayCarry(field.Type(), depth+1) {
				return true
			}
		}
	case *types.Pointer:
		_, chained := t.Elem().Underlying().(*types.Pointer)
		return !chained && mayCarry(t.Elem(), depth)
	case interface{ Elem() types.Type }:
		return mayCarry(t.Elem(), depth+1)
	}
	return false
}
