package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// Guard tests the last result of a call straight after it, and returns that abstention or error to the caller.
// The payload is used at the position use.
//
//	score, _ := o.Get()        score, abs := o.Get()
//	                       →   if abs != nil {
//	                               return false, abs.Err()
//	                           }
func (p Package) Guard(call ast.Node, use token.Pos) *analysis.SuggestedFix {
	path := p.enclosing(call)
	if len(path) < 3 {
		return nil
	}
	assign, ok := path[1].(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 || use < assign.End() {
		return nil
	}
	results, ok := p.Info.TypeOf(assign.Rhs[0]).(*types.Tuple)
	function, next := innermostFunction(path), following(assign, path[2])
	if !ok || next == nil || !p.canReturnIt(function, path) {
		return nil
	}
	if use >= function.End() {
		return nil // the payload has left a function literal, and it is the literal's caller that drops the abstention
	}
	signalType := results.At(results.Len() - 1).Type()
	variable, edits := p.nameSignal(assign, signalType, path[len(path)-2])
	if variable == "" || testsForNil(next, variable) || p.maySkipCleanup(function, assign, path) {
		return nil
	}
	statement, ok := p.returning(function.signature, variable, signalType, assign.End())
	if !ok {
		return nil
	}
	guard, ok := p.insertIf(assign.End(), next, variable+" != nil", statement)
	if !ok {
		return nil
	}
	return &analysis.SuggestedFix{Message: "Test " + variable + " and carry it out", TextEdits: append(edits, guard)}
}

// following returns the statement after s in the block or clause parent, or nil.
func following(s ast.Stmt, parent ast.Node) ast.Stmt {
	var list []ast.Stmt
	switch parent := parent.(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	case *ast.CommClause:
		list = parent.Body
	}
	if i := slices.Index(list, s); i >= 0 && i+1 < len(list) {
		return list[i+1]
	}
	return nil
}

func testsForNil(s ast.Stmt, variable string) bool {
	test, ok := s.(*ast.IfStmt)
	return ok && types.ExprString(test.Cond) == variable+" != nil"
}

// nameSignal returns the variable that takes the last result in assign, or "" if it cannot be tested.
// If the result goes to the blank identifier, the edit gives it a name.
func (p Package) nameSignal(assign *ast.AssignStmt, t types.Type, decl ast.Node) (string, []analysis.TextEdit) {
	signal, ok := assign.Lhs[len(assign.Lhs)-1].(*ast.Ident)
	switch {
	case !ok || !isAbstention(t) && !isError(t):
	case signal.Name != "_":
		// In a variable of another type, such as any, a nil pointer would not equal nil.
		if types.Identical(p.Info.TypeOf(signal), t) {
			return signal.Name, nil
		}
	case assign.Tok == token.DEFINE:
		name := freeName(decl, assign, t)
		return name, []analysis.TextEdit{{Pos: signal.Pos(), End: signal.End(), NewText: []byte(name)}}
	}
	return "", nil
}

// freeName returns a name that the declaration does not use, or "". Where several results go to the blank identifier,
// each is named after its payload, as in scoreAbs, so that their fixes do not choose the same name.
func freeName(decl ast.Node, assign *ast.AssignStmt, t types.Type) string {
	short, suffix := "err", "Err"
	if isAbstention(t) {
		short, suffix = "abs", "Abs"
	}
	used, blanks := map[string]bool{}, 0
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.Ident:
			used[n.Name] = true
		case *ast.AssignStmt:
			if id, ok := n.Lhs[len(n.Lhs)-1].(*ast.Ident); ok && id.Name == "_" {
				blanks++
			}
		}
	}
	if !used[short] && blanks == 1 {
		return short
	}
	if payload, ok := assign.Lhs[0].(*ast.Ident); ok && payload.Name != "_" && !used[payload.Name+suffix] {
		return payload.Name + suffix
	}
	return ""
}
