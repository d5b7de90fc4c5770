package repair

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
)

// ReturnEarly leaves a function without results before it does anything, if the condition holds.
// The condition is Go source about the function's parameter param.
//
//	func (v validator) ValidateString(ctx context.Context, req Request, resp *Response) {
//		if req.ConfigValue.IsUnknown() {
//			return
//		}
func (p Package) ReturnEarly(param types.Object, condition string) *analysis.SuggestedFix {
	decl := p.declaring(param)
	if decl == nil || decl.Type.Results != nil || len(decl.Body.List) == 0 {
		return nil
	}
	first := decl.Body.List[0]
	if guard, ok := first.(*ast.IfStmt); ok && types.ExprString(guard.Cond) == condition {
		return nil
	}
	if p.mayReleaseForCaller(decl.Body) {
		return nil
	}
	edit, ok := p.insertIf(decl.Body.Lbrace, first, condition, "return")
	if !ok {
		return nil
	}
	return &analysis.SuggestedFix{Message: "Return early if " + condition, TextEdits: []analysis.TextEdit{edit}}
}
