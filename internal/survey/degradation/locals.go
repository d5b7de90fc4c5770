package degradation

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// locals records what is written to the variables of one declaration.
type locals struct {
	writes   map[*types.Var][]write // in the order of the source
	literals map[ast.Node]*types.Var
}

// A write is an assignment to a variable or to a part of it, or the taking of its address.
type write struct {
	value ast.Expr  // nil if it is not known
	at    token.Pos // from where it can be read
	until token.Pos // to where it hides earlier writes: the end of its block, if it replaces the whole variable
}

func findLocals(info *types.Info, root ast.Node) locals {
	l := locals{map[*types.Var][]write{}, map[ast.Node]*types.Var{}}
	ast.PreorderStack(root, nil, func(node ast.Node, stack []ast.Node) bool {
		note := func(target, value ast.Expr, at token.Pos) {
			name, whole := variableOf(target)
			v, ok := info.ObjectOf(name).(*types.Var)
			if !ok || v.Kind() == types.PackageVar {
				return
			}
			w := write{value: value, at: at}
			if whole && value != nil && len(stack) > 0 {
				w.until = stack[len(stack)-1].End()
			}
			if literal, ok := value.(*ast.FuncLit); ok && whole {
				l.literals[literal] = v
			}
			l.writes[v] = append(l.writes[v], w)
		}
		switch node := node.(type) {
		case *ast.AssignStmt:
			for i, target := range node.Lhs {
				note(target, node.Rhs[min(i, len(node.Rhs)-1)], node.End())
			}
		case *ast.ValueSpec:
			for i, name := range node.Names {
				if len(node.Values) > 0 {
					note(name, node.Values[min(i, len(node.Values)-1)], node.End())
				}
			}
		case *ast.RangeStmt:
			note(node.Key, node.X, node.X.End())
			note(node.Value, node.X, node.X.End())
		case *ast.SendStmt:
			note(&ast.StarExpr{X: node.Chan}, node.Value, node.End())
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				note(node.X, nil, node.End())
			}
		}
		return true
	})
	return l
}

// variableOf gives the variable that a target is, or is a part of.
func variableOf(target ast.Expr) (name *ast.Ident, whole bool) {
	switch e := ast.Unparen(target).(type) {
	case *ast.Ident:
		return e, true
	case *ast.SelectorExpr:
		name, _ = variableOf(e.X)
	case *ast.IndexExpr:
		name, _ = variableOf(e.X)
	case *ast.StarExpr:
		name, _ = variableOf(e.X)
	}
	return name, false
}

// literal gives the function literal that is the only value of v, or nil.
func (l locals) literal(v *types.Var) ast.Node {
	if writes := l.writes[v]; len(writes) == 1 && l.literals[writes[0].value] == v && v.Kind() == types.LocalVar {
		return writes[0].value
	}
	return nil
}

// holder is the inverse of literal.
func (l locals) holder(node ast.Node) *types.Var {
	if v := l.literals[node]; v != nil && l.literal(v) == node {
		return v
	}
	return nil
}

// values gives what v may have been assigned by the time of pos, and says whether it may still have its first value.
func (l locals) values(v *types.Var, pos token.Pos) (values []ast.Expr, initial bool) {
	for _, w := range slices.Backward(l.writes[v]) {
		if w.at > pos || w.value == nil {
			continue
		}
		values = append(values, w.value)
		if pos < w.until {
			return values, false
		}
	}
	return values, true
}
