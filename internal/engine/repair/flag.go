package repair

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// A Flag is the Boolean field by which a struct says that it reports a failure.
type Flag struct {
	Field string

	// Makers maps a function of the struct's package to the one that sets the field, given the same arguments.
	Makers map[string]string
}

// SetFlag sets the flag in the first result of a return statement. That is nil, or points to a struct that nothing else uses.
//
//	return &mcp.CallToolResult{Content: c}, nil  →  return &mcp.CallToolResult{IsError: true, Content: c}, nil
//	return mcp.NewToolResultText(s), nil         →  return mcp.NewToolResultError(s), nil
//	return say(s), nil                           →  result := say(s); result.IsError = true; return result, nil
func (p Package) SetFlag(ret *ast.ReturnStmt, flag Flag) *analysis.SuggestedFix {
	path := p.enclosing(ret)
	fn := innermostFunction(path)
	if fn.body == nil || len(ret.Results) == 0 || len(ret.Results) != fn.signature.Results.NumFields() {
		return nil
	}
	var edits []analysis.TextEdit
	switch first := ast.Unparen(ret.Results[0]).(type) {
	case *ast.UnaryExpr:
		if lit, ok := first.X.(*ast.CompositeLit); ok {
			edits = p.flagLiteral(lit, flag.Field)
		}
	case *ast.Ident:
		if p.Info.Types[first].IsNil() {
			edits = p.flagNil(first, fn.signature.Results.List[0].Type, flag.Field)
		}
	case *ast.CallExpr:
		if edits = p.swapMaker(first, flag.Makers); edits == nil {
			edits = p.flagAfterCall(first, path, flag.Field)
		}
	}
	if edits == nil {
		return nil
	}
	return &analysis.SuggestedFix{Message: "Set " + flag.Field, TextEdits: edits}
}

func (p Package) flagLiteral(lit *ast.CompositeLit, field string) []analysis.TextEdit {
	if len(lit.Elts) == 0 {
		return []analysis.TextEdit{insert(lit.Rbrace, field+": true")}
	}
	for _, element := range lit.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			return nil
		}
		if types.ExprString(pair.Key) == field {
			return []analysis.TextEdit{replace(pair.Value, "true")}
		}
	}
	first := lit.Elts[0]
	if p.line(first.Pos()) > p.line(lit.Lbrace) {
		return []analysis.TextEdit{insert(lit.Lbrace+1, "\n"+p.indent(first)+field+": true,")}
	}
	return []analysis.TextEdit{insert(first.Pos(), field+": true, ")}
}

// flagNil spells the type as the function's signature does, unless a local hides its package.
func (p Package) flagNil(result *ast.Ident, declared ast.Expr, field string) []analysis.TextEdit {
	pointer, ok := declared.(*ast.StarExpr)
	if !ok {
		return nil
	}
	for n := range ast.Preorder(pointer.X) {
		if id, ok := n.(*ast.Ident); ok && id.Pos() == pointer.X.Pos() && p.lookup(id.Name, result.Pos()) != p.Info.Uses[id] {
			return nil
		}
	}
	return []analysis.TextEdit{replace(result, fmt.Sprintf("&%s{%s: true}", types.ExprString(pointer.X), field))}
}

func (p Package) swapMaker(call *ast.CallExpr, makers map[string]string) []analysis.TextEdit {
	maker := typeutil.StaticCallee(p.Info, call)
	selector, qualified := call.Fun.(*ast.SelectorExpr)
	if maker == nil || !qualified || maker.Signature().Recv() != nil {
		return nil
	}
	// Some releases of an SDK lack the other function.
	other := maker.Pkg().Scope().Lookup(makers[maker.Name()])
	if other == nil || !types.Identical(other.Type(), maker.Type()) {
		return nil
	}
	return []analysis.TextEdit{replace(selector.Sel, other.Name())}
}

// flagAfterCall moves the call to a line of its own. The path leads from the return statement to its file.
func (p Package) flagAfterCall(call *ast.CallExpr, path []ast.Node, field string) []analysis.TextEdit {
	ret := path[0].(*ast.ReturnStmt)
	block, inBlock := path[1].(*ast.BlockStmt)
	_, inClause := path[1].(*ast.CaseClause)
	onOwnLine := p.line(path[1].Pos()) < p.line(ret.Pos())
	if !inBlock && !inClause || !onOwnLine || call != ret.Results[0] {
		return nil
	}
	// A goto may not jump over a declaration.
	if inBlock && block.List[len(block.List)-1] != ast.Stmt(ret) {
		return nil
	}
	names := []string{"result", "failed", "failure"}
	i := slices.IndexFunc(names, func(name string) bool { return p.lookup(name, ret.Pos()) == nil })
	if i < 0 {
		return nil
	}
	return []analysis.TextEdit{
		{Pos: ret.Pos(), End: ret.Pos() + token.Pos(len("return")), NewText: []byte(names[i] + " :=")},
		insert(call.End(), fmt.Sprintf("\n%[1]s%[2]s.%[3]s = true\n%[1]sreturn %[2]s", p.indent(ret), names[i], field)),
	}
}

func (p Package) lookup(name string, at token.Pos) types.Object {
	_, object := p.Types.Scope().Innermost(at).LookupParent(name, at)
	return object
}

func (p Package) indent(n ast.Node) string {
	return strings.Repeat("\t", p.Fset.PositionFor(n.Pos(), false).Column-1)
}

func replace(n ast.Node, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: n.Pos(), End: n.End(), NewText: []byte(text)}
}
