package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strconv"

	"github.com/abstainvet/abstainvet/internal/base/edit"
	"github.com/abstainvet/abstainvet/internal/base/lazy"
)

// Hollow is [Of] for a file of the standard library, and for a type checker that cannot be told to ignore function bodies.
// What it returns still compiles:
//
//	import _ "strconv" // only bodies used it
//	func (d Duration) String() string {for{}}
//
// It returns false if it cannot be sure of that.
func Hollow(src []byte) ([]byte, bool) {
	src = Of(src)
	file, err := parser.ParseFile(token.NewFileSet(), "", src, 0)
	if err != nil {
		return nil, false
	}
	var edits []edit.Edit
	replace := func(start, end token.Pos, text string) {
		edits = append(edits, edit.Edit{Size: len(src), Start: int(start - file.FileStart), End: int(end - file.FileStart), Text: text})
	}

	used := map[string]bool{}
	for _, id := range file.Unresolved { // that has every use of an import, and no local that hides one
		used[id.Name] = true
	}
	for _, spec := range file.Imports {
		name := importName(spec)
		if name == "" {
			return nil, false
		}
		if !used[name] {
			replace(spec.Pos(), spec.Path.Pos(), "_ ")
		}
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Type.Results != nil && fn.Body != nil && len(fn.Body.List) == 0 {
			replace(fn.Body.Rbrace, fn.Body.Rbrace, "for{}") // a function may end with that, and no declaration can hide it
		}
	}
	hollow, err := edit.Set{"": edits}.Apply("", src)
	return hollow, err == nil
}

// versioned matches the last element of a path such as math/rand/v2, which is not the name of its package.
var versioned = lazy.Regexp(`^v\d`)

// importName returns the name by which a file uses an import of the standard library, or "" if only that package could tell.
func importName(spec *ast.ImportSpec) string {
	imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	name := path.Base(imported)
	if spec.Name != nil {
		name = spec.Name.Name
	}
	if !token.IsIdentifier(name) || versioned().MatchString(name) {
		return ""
	}
	return name
}
