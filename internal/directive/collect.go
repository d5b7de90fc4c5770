package directive

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"unicode"

	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// Collect reads the directives in a package's files.
// A directive on a declaration of several names is placed once for each.
func Collect(fset *token.FileSet, files []*ast.File, pkg *types.Package, info *types.Info) *Set {
	c := collector{set: &Set{}, pkg: pkg, info: info, models: map[types.Type]Placed{}}
	for _, file := range files {
		var layout *layout // most files have no directive, and need none
		for _, group := range file.Comments {
			for _, comment := range group.List {
				d, err := read(comment.Text)
				if err == nil && d.Kind != "" {
					if layout == nil {
						layout = layOut(fset.File(file.Pos()), file)
					}
					err = c.place(Placed{Directive: d, Comment: comment}, group, layout)
				}
				if err != nil {
					c.set.Problems = append(c.set.Problems,
						finding.Finding{Rule: rule.Directive, Pos: comment.Pos(), End: comment.End(), Message: err.Error()})
				}
			}
		}
	}
	return c.set
}

// read parses a comment, and gives the zero Directive for prose.
func read(comment string) (Directive, error) {
	text, ok := strings.CutPrefix(comment, Prefix)
	if !ok {
		if problem := misspelling(comment); problem != "" {
			return Directive{}, errors.New(problem)
		}
		return Directive{}, nil
	}
	d, err := Parse(text)
	if err == nil && strings.TrimLeftFunc(text, unicode.IsSpace) != text {
		return Directive{}, fmt.Errorf("a directive has no space after the colon; write %s%s", Prefix, d.Kind)
	}
	return d, err
}

type collector struct {
	set    *Set
	pkg    *types.Package
	info   *types.Info
	models map[types.Type]Placed // the presence test that each type has so far
}

func (c *collector) place(p Placed, group *ast.CommentGroup, l *layout) error {
	if p.Kind == Allow {
		return c.allow(p, group, l)
	}
	names, err := l.declared(p.Comment, group)
	if err != nil {
		return fmt.Errorf("%s %w", p.Kind, err)
	}
	if len(names) == 0 {
		return fmt.Errorf("%s marks nothing here; it belongs directly above %s", p.Kind, homes[p.Kind])
	}
	var placed []Placed
	for _, name := range names {
		if p.Target = c.info.Defs[name]; p.Target == nil {
			continue // in a function body that was not type-checked
		}
		if err := c.resolve(&p, l.file); err != nil {
			return err
		}
		placed = append(placed, p)
	}
	c.set.Placed = append(c.set.Placed, placed...)
	return nil
}

// resolve checks a mark against its target, and against the marks before it.
func (c *collector) resolve(p *Placed, file *ast.File) (err error) {
	if err := p.Fits(p.Target); err != nil {
		return err
	}
	switch p.Kind {
	case Forecloses:
		p.Foreclosed, err = Resolve(p.Name, p.Target.(*types.Func), c.imports(file))
	case Type:
		if earlier, ok := c.models[p.Target.Type()]; ok {
			return fmt.Errorf("%s already has a presence test, %s", p.Target.Name(), earlier.Name)
		}
		c.models[p.Target.Type()] = *p
	}
	return err
}

func (c *collector) imports(file *ast.File) map[string]*types.Package {
	imports := Imports(c.pkg)
	for _, spec := range file.Imports {
		if name := c.info.PkgNameOf(spec); name != nil {
			imports[name.Name()] = name.Imported()
		}
	}
	return imports
}

func (c *collector) allow(p Placed, group *ast.CommentGroup, l *layout) error {
	nodes := l.covered(p.Comment, group)
	if len(nodes) == 0 {
		return errors.New("allow covers nothing here; it belongs at the end of a statement's line, directly above a statement, or in a function's doc comment")
	}
	p.From, p.To = min(nodes[0].Pos(), group.Pos()), nodes[0].End()
	for _, node := range nodes {
		p.To = max(p.To, node.End())
		if fn, ok := node.(*ast.FuncDecl); ok {
			p.Target = c.info.Defs[fn.Name]
		}
	}
	p.CutFrom, p.CutTo = l.extent(p.Comment, group)
	c.set.Placed = append(c.set.Placed, p)
	return nil
}
