package repair

import (
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/analysis"
)

// Wrap turns the verb that prints an error or an abstention into %w. The verb's letter is format.Value[offset].
//
//	fmt.Errorf("limit: %v", abs)  →  fmt.Errorf("limit: %w", abs.Err())
func (p Package) Wrap(format *ast.BasicLit, offset int, operand ast.Expr) *analysis.SuggestedFix {
	// The parser drops carriage returns from a raw string, and then offset is not the offset in the file.
	if int(format.End()-format.Pos()) != len(format.Value) {
		return nil
	}
	verb := format.Pos() + token.Pos(offset)
	edits := []analysis.TextEdit{{Pos: verb, End: verb + 1, NewText: []byte("w")}}
	if isAbstention(p.Info.TypeOf(operand)) {
		switch operand.(type) {
		case *ast.StarExpr, *ast.UnaryExpr: // *p.Err() would call the method of p
			edits = append(edits, insert(operand.Pos(), "("), insert(operand.End(), ").Err()"))
		default:
			edits = append(edits, insert(operand.End(), ".Err()"))
		}
	}
	return &analysis.SuggestedFix{Message: "Wrap it with %w", TextEdits: edits}
}

func insert(at token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: at, End: at, NewText: []byte(text)}
}
