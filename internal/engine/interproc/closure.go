package interproc

import (
	"go/ast"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/lower"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Of gives a variable that only ever holds one closure the summary of that closure.
func (k *knowledge) Of(object types.Object) *summary.Summary {
	if c := k.Index.Of(object); c != nil || !isLocalFunc(object) {
		return c
	}
	if lit := onlyLiteral(k.function.Node, object, k.inferrer.info); lit != nil {
		return k.Apart(lit)
	}
	return nil
}

func isLocalFunc(object types.Object) bool {
	v, ok := object.(*types.Var)
	return ok && v.Kind() == types.LocalVar
}

func onlyLiteral(scope ast.Node, variable types.Object, info *types.Info) *ast.FuncLit {
	var values []ast.Expr
	for n := range ast.Preorder(scope) {
		if assign, ok := n.(*ast.AssignStmt); ok {
			for i, lhs := range assign.Lhs {
				if id, ok := lhs.(*ast.Ident); ok && info.ObjectOf(id) == variable {
					values = append(values, assign.Rhs[min(i, len(assign.Rhs)-1)])
				}
			}
		}
	}
	if len(values) != 1 {
		return nil
	}
	lit, _ := values[0].(*ast.FuncLit)
	return lit
}

// Apart analyses a closure on its own: twice if it calls itself, so that the second time knows what that call does.
func (k *knowledge) Apart(lit *ast.FuncLit) *summary.Summary {
	if c, ok := k.closures[lit]; ok {
		k.recursive = k.recursive || c == nil
		return c
	}
	k.closures[lit] = nil
	k.closures[lit] = k.solve(lower.Literal(lit, k.inferrer.info, k), nil, nil)
	if k.recursive && k.closures[lit] != nil {
		k.recursive = false
		k.closures[lit] = k.solve(lower.Literal(lit, k.inferrer.info, k), nil, nil)
	}
	return k.closures[lit]
}

// captures notes how a closure uses each variable that it captures.
func (s *builder) captures() {
	for _, p := range s.body.Params {
		if p.Op != ssa.Outer {
			continue
		}
		worst := summary.Consumed
		for _, use := range p.Uses {
			as := worst
			switch {
			case use.Op == ssa.Binary && (use.IsComparison() || use.MinMax), use.Callee().Plays(summary.Order):
				as = summary.Compared
			case use.Op == ssa.Binary, use.Op == ssa.Convert, use.Op == ssa.Elem && use.Args[1] == p:
				as = summary.Computed
			case use.Op == ssa.If, use.Op == ssa.Not:
				as = summary.Condition
			}
			worst = min(worst, as)
		}
		s.Captured = append(s.Captured, worst)
	}
}
