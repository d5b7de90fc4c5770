// Package labelled reads the test programs under testdata.
//
// A case is a top-level function whose doc comment has the line "// bar:good", or
// "// bar:bad" and the rules that may name its one fault. Such a line above a package clause
// makes one case of that directory and all below it.
package labelled

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Case is one labelled function.
type Case struct {
	File        string // relative to the directory read, with slashes
	Name        string
	First, Last int // its lines, the doc comment included
	Bad         bool
	Rules       []rule.Name // empty if any rule will do
	Program     bool        // it is all of File's directory
}

// Covers says whether a line belongs to the case.
func (c Case) Covers(file string, line int) bool {
	if c.Program {
		return strings.HasPrefix(file, path.Dir(c.File)+"/")
	}
	return c.File == file && c.First <= line && line <= c.Last
}

// Read returns the cases in and below dir.
func Read(dir string) ([]Case, error) {
	var cases []Case
	fset := token.NewFileSet()
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		file, err := parser.ParseFile(fset, filepath.Join(dir, name), nil, parser.ParseComments)
		if err != nil {
			return err
		}
		if c, ok := label(file.Doc); ok {
			c.File, c.Name, c.Program = name, path.Base(path.Dir(name)), true
			cases = append(cases, c)
		}
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				if c, ok := label(fn.Doc); ok {
					c.File, c.Name = name, fn.Name.Name
					c.First, c.Last = fset.Position(fn.Doc.Pos()).Line, fset.Position(fn.End()).Line
					cases = append(cases, c)
				}
			}
		}
		return nil
	})
	return cases, err
}

func label(doc *ast.CommentGroup) (Case, bool) {
	if doc == nil {
		return Case{}, false
	}
	for _, comment := range doc.List {
		if comment.Text == "// bar:good" {
			return Case{}, true
		}
		if rules, ok := strings.CutPrefix(comment.Text, "// bar:bad"); ok {
			c := Case{Bad: true}
			for name := range strings.FieldsFuncSeq(rules, func(r rune) bool { return r == ',' || r == ' ' }) {
				c.Rules = append(c.Rules, rule.Name(name))
			}
			return c, true
		}
	}
	return Case{}, false
}
