package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A fingerprinter identifies the findings of one package, given in order.
// Baselines store its results, so what goes into them must never change.
type fingerprinter struct {
	pkg    Checked
	copies map[string]int
}

func newFingerprinter(pkg Checked) fingerprinter { return fingerprinter{pkg, map[string]int{}} }

func (p fingerprinter) next(f finding.Finding) (declaration, fingerprint string) {
	var code string
	for _, file := range p.pkg.Files {
		if file.FileStart <= f.Pos && f.Pos <= file.FileEnd {
			declaration, code = describe(file, f.Pos)
		}
	}
	identity := identityOf(f.Rule, p.pkg.Types.Path(), declaration, code)
	p.copies[identity]++ // so that pasting an accepted fault does not inherit its entry
	return declaration, fingerprintOf(identity, p.copies[identity])
}

// formerFingerprints gives the fingerprints of the findings as an earlier release placed and named them.
// Those that have not changed take part too, since identical statements are told apart by their order.
func formerFingerprints(pkg Checked, shown []finding.Finding) map[spot]string {
	if !slices.ContainsFunc(shown, func(f finding.Finding) bool { return len(f.Formerly) > 0 }) {
		return nil
	}
	var spots []spot
	for _, f := range shown {
		if len(f.Formerly) == 0 {
			spots = append(spots, spot{f.Pos, f.Rule})
		}
		for _, former := range f.Formerly {
			for _, name := range former.Rules {
				spots = append(spots, spot{former.Pos, name})
			}
		}
	}
	slices.SortFunc(spots, func(a, b spot) int { return cmp.Compare(a.pos, b.pos) })
	prints, all := newFingerprinter(pkg), map[spot]string{}
	for _, s := range spots {
		if all[s] == "" {
			_, all[s] = prints.next(finding.Finding{Rule: s.rule, Pos: s.pos})
		}
	}
	return all
}

func identityOf(name rule.Name, importPath, declaration, code string) string {
	return strings.Join([]string{string(name), importPath, declaration, code}, "\x00")
}

func fingerprintOf(identity string, ordinal int) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%d", identity, ordinal))
	return fmt.Sprintf("%x", sum[:16])
}

// maxCopies bounds the findings of one rule on identical statements of one function, for [HasCode].
const maxCopies = 16

// HasCode says whether a file of the package at importPath has the statement from which a fingerprint was made.
// It needs only syntax, so it can tell for a file that the run did not build.
func HasCode(file *ast.File, importPath string, name rule.Name, declaration, fingerprint string) bool {
	matches := func(code string) bool {
		identity := identityOf(name, importPath, declaration, code)
		for ordinal := 1; ordinal <= maxCopies; ordinal++ {
			if fingerprintOf(identity, ordinal) == fingerprint {
				return true
			}
		}
		return false
	}
	if name == rule.Directive {
		return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
			return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return matches(spellComment(c)) })
		})
	}
	for _, decl := range file.Decls {
		if !slices.Contains(namesOf(decl), declaration) {
			continue
		}
		for node := range ast.Preorder(decl) {
			switch node.(type) {
			case ast.Stmt, *ast.ValueSpec:
				if matches(spell(node)) {
					return true
				}
			}
		}
	}
	return false
}

// namesOf gives the names under which the findings in a declaration are known.
func namesOf(decl ast.Decl) []string {
	if fn, ok := decl.(*ast.FuncDecl); ok {
		return []string{funcName(fn)}
	}
	var names []string
	for node := range ast.Preorder(decl) {
		switch spec := node.(type) {
		case *ast.ValueSpec:
			names = append(names, spec.Names[0].Name)
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
		}
	}
	return names
}

// describe names the declaration around pos, and spells the comment or innermost statement there.
func describe(file *ast.File, pos token.Pos) (declaration, code string) {
	path, _ := astutil.PathEnclosingInterval(file, pos, pos+1)
	for _, node := range path {
		switch node := node.(type) {
		case *ast.FuncDecl:
			declaration = funcName(node)
		case *ast.ValueSpec:
			declaration = node.Names[0].Name
			if code == "" {
				code = spell(node)
			}
		case *ast.TypeSpec:
			declaration = node.Name.Name
		case ast.Stmt:
			if code == "" {
				code = spell(node)
			}
		}
	}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Doc != nil && fn.Doc.Pos() <= pos && pos < fn.Doc.End() {
			declaration = funcName(fn)
		}
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() == pos {
				code = spellComment(comment)
			}
		}
	}
	return declaration, code
}

func funcName(fn *ast.FuncDecl) string {
	if fn.Recv != nil {
		for node := range ast.Preorder(fn.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return name.Name + "." + fn.Name.Name
			}
		}
	}
	return fn.Name.Name
}

func spellComment(c *ast.Comment) string { return strings.Join(strings.Fields(c.Text), " ") }

// spell lists the names, literals and operators of a statement, without the statements in its blocks.
// Layout, comments, parentheses and the spelling of literals leave no mark.
func spell(root ast.Node) string {
	words := []string{";"}
	ast.PreorderStack(root, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			return false
		case *ast.Ident:
			words = append(words, node.Name)
		case *ast.BasicLit:
			words = append(words, constant.MakeFromLiteral(node.Value, node.Kind, 0).ExactString())
		case *ast.BinaryExpr:
			words = append(words, node.Op.String())
		case *ast.UnaryExpr:
			words = append(words, node.Op.String())
		case ast.Stmt:
			_, inClause := root.(*ast.CaseClause)
			if comm, ok := root.(*ast.CommClause); len(stack) == 1 && (inClause || ok && node != comm.Comm) {
				return false
			}
		}
		return true
	})
	return strings.Join(words, " ")
}
