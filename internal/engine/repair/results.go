package repair

import (
	"fmt"
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// returning spells a return statement for the position at. Its last result carries the variable, whose type is t,
// and the others are zero. It fails if the last result cannot carry it, or if a name that it needs is shadowed.
func (p Package) returning(signature *ast.FuncType, variable string, t types.Type, at token.Pos) (string, bool) {
	var declared []ast.Expr
	for _, field := range signature.Results.List {
		declared = append(declared, slices.Repeat([]ast.Expr{field.Type}, max(len(field.Names), 1))...)
	}
	s := speller{Package: p, at: at}
	s.predeclared("nil") // the guard compares with it
	var results []string
	for _, e := range declared[:len(declared)-1] {
		results = append(results, s.zero(e))
	}
	last, ok := s.carrier(declared[len(declared)-1], variable, t)
	return "return " + strings.Join(append(results, last), ", "), ok && !s.shadowed
}

// A speller writes expressions for one position, and notes if a name in them means something else there:
//
//	func price() (quote, error) {
//		quote := quote{}
//		// Here quote{} no longer compiles.
type speller struct {
	Package
	at       token.Pos
	shadowed bool
}

// carrier spells the variable, whose type is t, as a value of the type result.
func (s *speller) carrier(result ast.Expr, variable string, t types.Type) (string, bool) {
	want := s.Info.TypeOf(result)
	switch {
	case isAbstention(t) && isAbstention(want), isError(t) && types.IsInterface(want) && isError(want) && types.AssignableTo(t, want):
		return variable, true
	case isAbstention(t) && types.Identical(want, errorType):
		return variable + ".Err()", true
	}
	// An alias of Outcome does not tell under which name the runtime is imported.
	outcome, generic := result.(*ast.IndexExpr)
	if !generic || !isAbstention(t) || !isOutcome(want) || want != types.Unalias(want) {
		return "", false
	}
	qualifier := strings.TrimSuffix(s.typeName(outcome.X), "Outcome")
	return fmt.Sprintf("%sAbstain[%s](%s)", qualifier, s.typeName(outcome.Index), variable), true
}

// zero spells the zero value of the type e.
func (s *speller) zero(e ast.Expr) string {
	t := s.Info.TypeOf(e)
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return fmt.Sprintf("*%s(%s)", s.predeclared("new"), s.typeName(e))
	}
	switch t := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return s.typeName(ast.Unparen(e)) + "{}"
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return s.predeclared("false")
		case t.Info()&types.IsString != 0:
			return `""`
		case t.Info()&types.IsNumeric != 0:
			return "0"
		}
	}
	return "nil"
}

// typeName prints a type in full, struct tags included.
func (s *speller) typeName(e ast.Expr) string {
	ast.PreorderStack(e, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && s.Info.Uses[id] != nil && !isSelected(id, stack) {
			s.need(s.Info.Uses[id])
		}
		return true
	})
	var text strings.Builder
	_ = printer.Fprint(&text, s.Fset, e) // a Builder does not fail
	return text.String()
}

// isSelected says whether id stands after a dot, where no scope bears on it.
func isSelected(id *ast.Ident, stack []ast.Node) bool {
	if len(stack) == 0 {
		return false
	}
	selector, ok := stack[len(stack)-1].(*ast.SelectorExpr)
	return ok && selector.Sel == id
}

func (s *speller) predeclared(name string) string {
	s.need(types.Universe.Lookup(name))
	return name
}

func (s *speller) need(obj types.Object) {
	_, found := s.Types.Scope().Innermost(s.at).LookupParent(obj.Name(), s.at)
	s.shadowed = s.shadowed || found != obj
}
