package respell

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A file is source text with the edits to be made to it. Edits to text leave comments where they were.
type file struct {
	module   string
	pkg      *types.Package
	info     *types.Info
	syntax   *ast.File
	tokens   *token.File
	source   []byte
	path     string // where it will be saved
	hasCases bool
	edits    []edit // none overlaps another
}

type edit struct {
	start, end int
	text       string
}

func openFile(pkg *packages.Package, syntax *ast.File) (*file, error) {
	tokens := pkg.Fset.File(syntax.Pos())
	source, err := os.ReadFile(tokens.Name())
	return &file{module: pkg.Module.Path, pkg: pkg.Types, info: pkg.TypesInfo, syntax: syntax, tokens: tokens, source: source, path: tokens.Name()}, err
}

func (f *file) between(start, end token.Pos) string {
	return string(f.source[f.tokens.Offset(start):f.tokens.Offset(end)])
}

func (f *file) text(node ast.Node) string { return f.between(node.Pos(), node.End()) }

func (f *file) splice(start, end token.Pos, text string) {
	f.edits = append(f.edits, edit{f.tokens.Offset(start), f.tokens.Offset(end), text})
}

func (f *file) replace(node ast.Node, text string) { f.splice(node.Pos(), node.End(), text) }

func (f *file) insert(at token.Pos, text string) { f.splice(at, at, text) }

func (f *file) save() error {
	if len(f.edits) == 0 {
		return nil
	}
	slices.SortStableFunc(f.edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	var out bytes.Buffer
	at := 0
	for _, e := range f.edits {
		out.Write(f.source[at:e.start])
		out.WriteString(e.text)
		at = e.end
	}
	out.Write(f.source[at:])
	formatted, err := format.Source(out.Bytes())
	if err != nil {
		return fmt.Errorf("respelling %s: %w", f.path, err)
	}
	if err := os.Remove(f.tokens.Name()); err != nil {
		return err
	}
	return os.WriteFile(f.path, formatted, 0o666)
}

// A function is a case, or a helper that was extracted from one.
type function struct {
	*file
	decl   *ast.FuncDecl
	bad    bool
	suffix string // makes new names unique

	declaring map[*types.Package]bool // the module's packages that have sentinel or declared types
}

// hasDirective says whether a comment between two positions is, or resembles, a directive.
func (f *file) hasDirective(start, end token.Pos) bool {
	return slices.ContainsFunc(f.syntax.Comments, func(group *ast.CommentGroup) bool {
		return start <= group.Pos() && group.Pos() < end && strings.Contains(strings.ToLower(f.text(group)), "abstain:")
	})
}

// pinned says whether the body has a directive. One applies by line, so moving code would change its meaning.
func (fn *function) pinned() bool { return fn.hasDirective(fn.decl.Body.Pos(), fn.decl.Body.End()) }

// marked says whether a directive applies to the function, and so would not reach a helper.
func (fn *function) marked() bool { return fn.hasDirective(fn.decl.Doc.Pos(), fn.decl.End()) }

// each offers the change that f gives, if any, for every node of a type in the body.
func each[N ast.Node](fn *function, f func(N) change) []change {
	if fn.pinned() {
		return nil
	}
	var changes []change
	for node := range ast.Preorder(fn.decl.Body) {
		if n, ok := node.(N); ok {
			if c := f(n); c != nil {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

// contains says whether root or a node in it has a type and matches.
func contains[N ast.Node](root ast.Node, match func(N) bool) bool {
	for node := range ast.Preorder(root) {
		if n, ok := node.(N); ok && match(n) {
			return true
		}
	}
	return false
}

// mentions says whether code uses a predeclared name.
func (f *file) mentions(code ast.Node, builtin string) bool {
	return contains(code, func(id *ast.Ident) bool { return f.info.Uses[id] == types.Universe.Lookup(builtin) })
}
