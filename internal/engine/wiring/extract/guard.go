package extract

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// A guard is a test that holds where a function has got to. It is about a property of a variable,
// or else about a parameter that a caller may fill with a constant:
//
//	if tool.ReadOnly() { tool = Retry(tool) }
//	if readOnly { tool = Retry(tool) }
type guard struct {
	subject   wiring.Var
	path      ast.Expr // in place of a subject that is no variable, such as tools[i]
	parameter wiring.Var
	test      wiring.Test

	// against is set if the property is compared with a parameter, and not with a constant.
	against wiring.Var

	// key is what is tested, if that could be a key. found is set if the subject has been looked up under it.
	key   ast.Expr
	found lookup
}

// guardLimit bounds the earlier cases of a switch that a clause is known not to match.
const guardLimit = 8

// under reads statements, which may be nil, where some guards hold.
func (f *function) under(guards []guard, list ...ast.Stmt) {
	outer := len(f.guards)
	f.guards = append(f.guards, guards...)
	f.statements(list)
	f.guards = f.guards[:outer]
}

// conditional returns a target as far as the guards on parameters let this place be reached.
func (f *function) conditional(v wiring.Var) wiring.Var {
	for outer := f; outer != nil && v != 0; outer = outer.parent {
		for _, g := range outer.guards[max(0, len(outer.guards)-guardLimit):] {
			if g.parameter != 0 {
				v = f.define(wiring.Op{Kind: wiring.When, X: v, Key: g.parameter, Test: &g.test}, nil)
			}
		}
	}
	return v
}

func (f *function) filter(v wiring.Var, g guard) wiring.Var {
	if v == 0 {
		return 0
	}
	return f.define(wiring.Op{Kind: wiring.Filter, X: v, Key: g.against, Test: &g.test}, nil)
}

// implied returns the guards that hold if a condition has this truth.
func (f *function) implied(cond ast.Expr, truth bool) []guard {
	switch x := f.unnamed(cond).(type) {
	case *ast.UnaryExpr:
		if x.Op == token.NOT {
			return f.implied(x.X, !truth)
		}
	case *ast.BinaryExpr:
		switch {
		case x.Op == token.LAND && truth, x.Op == token.LOR && !truth:
			return append(f.implied(x.X, truth), f.implied(x.Y, truth)...)
		case x.Op == token.LAND, x.Op == token.LOR:
			return f.either(f.implied(x.X, truth), f.implied(x.Y, truth))
		}
		if test, ok := relation(x.Op, truth); ok {
			mirrored := test
			mirrored.Order = -test.Order
			return append(f.compared(x.X, x.Y, test), f.compared(x.Y, x.X, mirrored)...)
		}
	case *ast.TypeAssertExpr:
		return f.asserted(x.X, x.Type, truth)
	default:
		return f.tested(x, wiring.Truth(truth))
	}
	return nil
}

// unnamed looks through a variable that only names an expression, as in safe := tool.ReadOnly().
func (f *function) unnamed(x ast.Expr) ast.Expr {
	for {
		l := f.localNamed(x)
		if l == nil || l.value == nil {
			return ast.Unparen(x)
		}
		x = l.value
	}
}

// relation returns the test, without its constant, that holds if a comparison has this truth.
func relation(op token.Token, truth bool) (wiring.Test, bool) {
	test, ok := relations[op]
	test.Negated = test.Negated == truth
	return test, ok
}

var relations = map[token.Token]wiring.Test{
	token.EQL: {}, token.NEQ: {Negated: true},
	token.LSS: {Order: -1}, token.GEQ: {Order: -1, Negated: true},
	token.GTR: {Order: +1}, token.LEQ: {Order: +1, Negated: true},
}

// against completes a test with the constant that it compares with, if that is one.
func (f *function) against(test wiring.Test, with ast.Expr) (wiring.Test, bool) {
	text, ok := f.constant(with)
	if !ok {
		return test, false
	}
	test.Against = []string{text}
	_, err := strconv.Atoi(text)
	return test, test.Order == 0 || err == nil
}

func (f *function) compared(x, with ast.Expr, test wiring.Test) []guard {
	if test, ok := f.against(test, with); ok {
		return f.tested(x, test)
	}
	// if spec.Name == name {
	if l := f.localNamed(with); test.Order == 0 && l.isFixedParameter() && f.class(f.Info.TypeOf(with)) == scalar {
		if g, ok := f.testedProperty(x, test); ok {
			g.against = l.current
			return []guard{g}
		}
	}
	return nil
}

func (f *function) tested(x ast.Expr, test wiring.Test) []guard {
	var guards []guard
	if g, ok := f.testedProperty(x, test); ok {
		guards = append(guards, g)
	}
	g := guard{test: test, parameter: f.ofParameter(x)}
	if t := f.Info.TypeOf(x); isPath(x) && f.class(t) == scalar && !index.IsBasic(t, types.IsBoolean) {
		g.key = x
		for _, l := range f.lookups {
			if f.samePath(l.key, x) {
				g.subject, g.found = l.member, l
			}
		}
	}
	if g.parameter != 0 || g.key != nil {
		guards = append(guards, g)
	}
	return guards
}

func (f *function) testedProperty(x ast.Expr, test wiring.Test) (guard, bool) {
	owner, property := f.propertyOf(f.unnamed(x))
	test.Property = property
	if l := f.localNamed(owner); l != nil {
		return guard{subject: l.version(f), test: test}, l.version(f) != 0
	}
	return guard{path: owner, test: test}, isPath(owner)
}

// either returns the guards that hold if one of two lists does, as for kind == Read || kind == List.
func (f *function) either(these, those []guard) []guard {
	var guards []guard
	for _, g := range these {
		for _, h := range those {
			if f.isAlternative(g, h) {
				g.test.Against = slices.Concat(g.test.Against, h.test.Against)
				guards = append(guards, g)
				break
			}
		}
	}
	return guards
}

// isAlternative says whether two guards ask whether one thing equals a constant.
func (f *function) isAlternative(g, h guard) bool {
	equates := func(g guard) bool { return !g.test.Negated && g.test.Order == 0 && g.against == 0 }
	same := func(a, b ast.Expr) bool { return a == b || a != nil && b != nil && f.samePath(a, b) }
	return equates(g) && equates(h) && g.subject == h.subject && g.parameter == h.parameter &&
		same(g.path, h.path) && same(g.key, h.key) && g.test.Property.String() == h.test.Property.String()
}

func (f *function) asserted(x, to ast.Expr, truth bool) []guard {
	l := f.localNamed(x)
	if l == nil || l.version(f) == 0 || f.class(f.Info.TypeOf(x)) != abstract || f.Info.Types[to].IsNil() {
		return nil
	}
	property, ok := f.being(f.Info.TypeOf(to))
	if !ok {
		return nil
	}
	return []guard{{subject: l.version(f), test: testOf(property, truth)}}
}

func testOf(property wiring.Property, truth bool) wiring.Test {
	test := wiring.Truth(truth)
	test.Property = property
	return test
}

// being returns the property of passing an assertion to t, if not every value has it.
func (f *function) being(t types.Type) (wiring.Property, bool) {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok {
		return wiring.Property{Type: f.typeName(t)}, f.class(t) != callable && f.class(t) != collection
	}
	var methods []string
	for method := range iface.Methods() {
		methods = append(methods, method.Name())
	}
	return wiring.Property{Methods: methods}, len(methods) > 0
}
