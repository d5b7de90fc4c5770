package oracle

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

var blankLines = regexp.MustCompile(`\n\n+(\t|})`)

// tidy formats declarations, and blanks the variables that nothing reads, which Go would refuse.
func tidy(decls string) (string, error) {
	const clause = "package p\n"
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", clause+decls, parser.SkipObjectResolution)
	if err != nil {
		return "", fmt.Errorf("%w in\n%s", err, decls)
	}
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			blankUnread(function)
		}
	}
	var out strings.Builder
	if err := format.Node(&out, fset, file); err != nil {
		return "", err
	}
	return blankLines.ReplaceAllString(strings.TrimPrefix(out.String(), clause), "\n$1"), nil
}

// blankUnread relies on the generator's giving no two locals of a function the same name.
func blankUnread(function *ast.FuncDecl) {
	mentions, writes, local := map[string]int{}, map[string][]*ast.Ident{}, map[string]bool{}
	written := func(declared bool, targets ...ast.Expr) {
		for _, target := range targets {
			if id, ok := target.(*ast.Ident); ok {
				writes[id.Name] = append(writes[id.Name], id)
				local[id.Name] = local[id.Name] || declared
			}
		}
	}
	for node := range ast.Preorder(function) {
		switch node := node.(type) {
		case *ast.Ident:
			mentions[node.Name]++
		case *ast.ValueSpec:
			written(true, node.Names[0])
		case *ast.RangeStmt:
			written(true, node.Key, node.Value)
		case *ast.AssignStmt:
			if node.Tok == token.DEFINE || node.Tok == token.ASSIGN {
				written(node.Tok == token.DEFINE, node.Lhs...)
			}
		}
	}
	for name, ids := range writes {
		if local[name] && mentions[name] == len(ids) {
			for _, id := range ids {
				id.Name = "_"
			}
		}
	}
	for node := range ast.Preorder(function) {
		switch node := node.(type) {
		case *ast.RangeStmt:
			if !named(node.Key) && !named(node.Value) {
				node.Key, node.Value = nil, nil
			}
		case *ast.AssignStmt:
			repairAssignment(node)
		}
	}
}

// repairAssignment mends what blanks make illegal: a := that declares nothing, and _ = nil.
func repairAssignment(assign *ast.AssignStmt) {
	if !slices.ContainsFunc(assign.Lhs, named) {
		assign.Tok = token.ASSIGN
	}
	for i, value := range assign.Rhs {
		if id, ok := value.(*ast.Ident); ok && id.Name == "nil" && !named(assign.Lhs[i]) {
			id.Name = "0"
		}
	}
}

func named(target ast.Expr) bool {
	id, ok := target.(*ast.Ident)
	return target != nil && (!ok || id.Name != "_")
}
