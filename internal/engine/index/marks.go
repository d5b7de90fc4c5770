package index

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

var marks = map[directive.Kind]summary.Mark{
	directive.Adverse:    summary.Adverse,
	directive.Boundary:   summary.Boundary,
	directive.Effect:     summary.Effect,
	directive.Reconciles: summary.Reconciles,
	directive.Idempotent: summary.Idempotent,
	directive.Unsent:     summary.Unsent,
	directive.Carries:    summary.Carries,
}

// Declare records what the package's directives say about its objects.
func (x *Index) Declare(directives *directive.Set, files []*ast.File, info *types.Info) {
	x.files, x.info = files, info
	for _, d := range directives.Placed {
		target := d.Target
		if target == nil || d.Kind == directive.Allow || d.Kind == directive.Forecloses {
			continue
		}
		if d.Kind == directive.Sentinel {
			target = Named(target.Type()).Obj()
		}
		c := x.apply(x.Of(target), d.Directive, d.Target)
		if d.Kind == directive.Type {
			seeThroughTest(c.Model, target, d.Name, files, info)
		}
		x.Own[target] = c
	}
}

// configure applies the configuration's marks. That of a sentinel goes to the constant's type.
func (x *Index) configure(c *summary.Summary, object types.Object, name config.Name) *summary.Summary {
	for _, d := range x.settings.Marks[name] {
		if d.Kind != directive.Sentinel {
			c = x.apply(c, d, object)
		}
	}
	if _, ok := object.(*types.TypeName); ok && len(x.settings.Marks) > 0 {
		for _, constant := range Constants(object.Type()) {
			for _, d := range x.settings.Marks[x.Name(constant)] {
				if d.Kind == directive.Sentinel {
					c = x.apply(c, d, constant)
				}
			}
		}
	}
	return c
}

// apply returns a copy of c, which may be nil, with the directive on target added.
func (x *Index) apply(old *summary.Summary, d directive.Directive, target types.Object) *summary.Summary {
	c := &summary.Summary{}
	if old != nil {
		*c = *old
	}
	if d.Kind != directive.Boundary || !x.settings.NoAllow {
		c.Marks |= marks[d.Kind]
	}
	switch d.Kind {
	case directive.Adverse:
		c.Harm = target.Name()
	case directive.Effect:
		c.Effects = []string{x.Name(target).String()}
	case directive.Idempotent:
		c.Effects, c.Marks = nil, c.Marks&^summary.Effect
	case directive.Sentinel:
		c.Model = withSentinel(c.Model, target.(*types.Const))
	case directive.Type:
		c.Model = &summary.Model{Remedy: "test " + d.Name + " first", States: []summary.State{
			{Name: "known", Answers: []summary.Reply{{Member: d.Name, Value: d.Known}}},
			{Name: "missing", Abstains: true, Answers: []summary.Reply{{Member: d.Name, Value: !d.Known}}},
		}}
	}
	return c
}

func withSentinel(old *summary.Model, sentinel *types.Const) *summary.Model {
	m := &summary.Model{Remedy: "test for " + sentinel.Name() + " first", States: []summary.State{{Name: "known"}}}
	if old != nil {
		m.States = slices.Clip(old.States)
	}
	value := sentinel.Val().ExactString()
	if !slices.ContainsFunc(m.States, func(s summary.State) bool { return s.Constant == value }) {
		m.States = append(m.States, summary.State{Name: sentinel.Name(), Abstains: true, Constant: value})
	}
	values := map[string]bool{}
	for _, c := range Constants(sentinel.Type()) {
		values[c.Val().ExactString()] = true
	}
	m.Others = len(values) - (len(m.States) - 1)
	return m
}

// seeThroughTest makes a test of the field that a test method merely returns, so that a literal shows whether it is known.
func seeThroughTest(m *summary.Model, typeName types.Object, test string, files []*ast.File, info *types.Info) {
	method, _, _ := types.LookupFieldOrMethod(typeName.Type(), true, typeName.Pkg(), test)
	for _, file := range files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || info.Defs[fn.Name] != method || fn.Body == nil || len(fn.Body.List) != 1 {
				continue
			}
			if field, negated := returnedField(fn.Body.List[0]); field != "" {
				for i, state := range m.States {
					reply := summary.Reply{Member: field, Value: state.Answers[0].Value != negated}
					m.States[i].Answers = append(state.Answers, reply)
				}
			}
		}
	}
}

func returnedField(s ast.Stmt) (name string, negated bool) {
	ret, ok := s.(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 {
		return "", false
	}
	e := ast.Unparen(ret.Results[0])
	if not, ok := e.(*ast.UnaryExpr); ok && not.Op == token.NOT {
		e, negated = ast.Unparen(not.X), true
	}
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return selector.Sel.Name, negated
	}
	return "", false
}
