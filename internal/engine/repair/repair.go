// Package repair builds the suggested fixes, from syntax and types alone.
//
// The caller decides which repair a fault calls for. This package decides whether that repair is safe where
// it would go, and returns nil if it cannot be sure. No repair is offered for code that already has it,
// so applying fixes again and again comes to an end.
package repair

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// A Package is a package that type-checks, parsed with its comments.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
}

// enclosing returns n and the nodes around it, from n to its file.
func (p Package) enclosing(n ast.Node) []ast.Node {
	file := p.fileOf(n.Pos())
	if file == nil {
		return nil
	}
	path, _ := astutil.PathEnclosingInterval(file, n.Pos(), n.End())
	return path
}

func (p Package) fileOf(pos token.Pos) *ast.File {
	for _, file := range p.Files {
		if file.FileStart <= pos && pos < file.FileEnd {
			return file
		}
	}
	return nil
}

// declaring returns the function declaration whose name or signature declares obj, or nil.
func (p Package) declaring(obj types.Object) *ast.FuncDecl {
	if file := p.fileOf(obj.Pos()); file != nil {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && fn.Pos() <= obj.Pos() && obj.Pos() < fn.Body.Pos() {
				return fn
			}
		}
	}
	return nil
}

// declarationOf returns the declaration of obj, if that is a function of this package with a body.
func (p Package) declarationOf(obj types.Object) *ast.FuncDecl {
	if fn, ok := obj.(*types.Func); ok && fn.Pkg() == p.Types {
		if decl := p.declaring(fn); decl != nil && decl.Name.Pos() == fn.Pos() {
			return decl
		}
	}
	return nil
}

// line gives the line in the file itself, whatever a //line comment says.
func (p Package) line(pos token.Pos) int { return p.Fset.PositionFor(pos, false).Line }

// insertIf puts an if statement on lines of its own, after the position from and before the statement next.
// It fails if no line starts between the two, outside a comment:
//
//	v, _ := o.Get() /* the bureau's
//	score */ return v < 600, nil
func (p Package) insertIf(from token.Pos, next ast.Stmt, condition, body string) (analysis.TextEdit, bool) {
	last := p.line(from)
	for _, group := range p.fileOf(from).Comments {
		for _, comment := range group.List {
			if comment.Pos() >= from && p.line(comment.Pos()) == last {
				last += strings.Count(comment.Text, "\n")
			}
		}
	}
	if p.line(next.Pos()) <= last {
		return analysis.TextEdit{}, false
	}
	at := p.Fset.File(from).LineStart(last + 1)
	indent := strings.Repeat("\t", p.Fset.PositionFor(next.Pos(), false).Column-1)
	text := fmt.Appendf(nil, "%[1]sif %[2]s {\n%[1]s\t%[3]s\n%[1]s}\n", indent, condition, body)
	return analysis.TextEdit{Pos: at, End: at, NewText: text}, true
}

var errorType = types.Universe.Lookup("error").Type()

func isError(t types.Type) bool {
	return types.Implements(t, errorType.Underlying().(*types.Interface))
}

func isAbstention(t types.Type) bool {
	pointer, ok := types.Unalias(t).(*types.Pointer)
	return ok && isRuntimeType(pointer.Elem(), "Abstention")
}

func isOutcome(t types.Type) bool { return isRuntimeType(t, "Outcome") }

func isRuntimeType(t types.Type, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == library.Runtime
}
