package extract

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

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

	// keyOf is set if the test is of the key under which the subject was found in this collection.
	keyOf wiring.Var
}

// guardLimit bounds the earlier cases of a switch that a clause is known not to match.
const guardLimit = 8

// keyLimit is the length past which a string is a message, and tells no members apart.
const keyLimit = 64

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

func (f *function) filter(v wiring.Var, test wiring.Test) wiring.Var {
	if v == 0 {
		return 0
	}
	return f.define(wiring.Op{Kind: wiring.Filter, X: v, Test: &test}, nil)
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
		case x.Op == token.EQL, x.Op == token.NEQ:
			equal := truth == (x.Op == token.EQL)
			return append(f.compared(x.X, x.Y, equal), f.compared(x.Y, x.X, equal)...)
		}
	case *ast.TypeAssertExpr:
		return f.asserted(x.X, x.Type, truth)
	default:
		return f.tested(x, wiring.Test{Equals: "true", Negated: !truth})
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

func (f *function) compared(x, with ast.Expr, equal bool) []guard {
	text, ok := f.constant(with)
	if !ok {
		return nil
	}
	return f.tested(f.unnamed(x), wiring.Test{Equals: text, Negated: !equal})
}

func (f *function) tested(x ast.Expr, test wiring.Test) []guard {
	if l := f.localNamed(x); l != nil && l.parameter && !l.reassigned && l.current != 0 && f.class(f.Info.TypeOf(x)) == scalar {
		return []guard{{parameter: l.current, test: test}}
	}
	if l := f.localNamed(x); l != nil && l.keys != 0 && !l.reassigned {
		return []guard{{subject: l.member, keyOf: l.keys, test: test}}
	}
	owner, property := f.propertyOf(x)
	test.Property = property
	switch l := f.localNamed(owner); {
	case l != nil && l.version(f) != 0:
		return []guard{{subject: l.version(f), test: test}}
	case l == nil && isPath(owner):
		return []guard{{path: owner, test: test}}
	}
	return nil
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
	return []guard{{subject: l.version(f), test: wiring.Test{Property: property, Equals: "true", Negated: !truth}}}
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

// property is [function.propertyOf] for an owner that is a local.
func (f *function) property(x ast.Expr) (subject wiring.Var, property wiring.Property) {
	owner, property := f.propertyOf(x)
	if l := f.localNamed(owner); l != nil {
		subject = l.version(f)
	}
	return subject, property
}

// propertyOf matches v.Field or v.Method() of a scalar type, where v holds an object or an interface value.
func (f *function) propertyOf(x ast.Expr) (owner ast.Expr, property wiring.Property) {
	if f.class(f.Info.TypeOf(x)) != scalar {
		return nil, property
	}
	member := ast.Unparen(x)
	call, called := member.(*ast.CallExpr)
	if called {
		member = ast.Unparen(call.Fun)
	}
	selector, _ := member.(*ast.SelectorExpr)
	selection := f.Info.Selections[selector]
	if selection == nil {
		return nil, property
	}
	switch class := f.class(selection.Recv()); {
	case class != object && class != abstract:
	case called && selection.Kind() == types.MethodVal && len(call.Args) == 0:
		return selector.X, wiring.Property{Method: selector.Sel.Name}
	case !called && len(selection.Index()) == 1:
		return selector.X, wiring.Property{Field: f.name(selection.Obj().(*types.Var).Origin())}
	}
	return nil, property
}

// probe notes a place where a property is read, so that the function can be checked for each answer apart.
func (f *function) probe(x ast.Expr) {
	if subject, property := f.property(x); subject != 0 {
		f.Probes = append(f.Probes, wiring.Probe{Site: f.offset(x.End()), Subject: subject, Property: property})
	}
}

// unprobe leaves the texts that a call is given as they are. A constant in place of job.ID would hide that it is another job's each time.
func (f *function) unprobe(call *ast.CallExpr) {
	for _, arg := range call.Args {
		if len(f.Probes) > 0 && index.IsText(f.Info.TypeOf(arg)) {
			f.Probes = slices.DeleteFunc(f.Probes, func(probe wiring.Probe) bool { return probe.Site == f.offset(arg.End()) })
		}
	}
}

func isProperty(method *types.Signature) bool {
	return method.Params().Len() == 0 && method.Results().Len() == 1
}

// constant spells a constant that can tell members apart.
func (f *function) constant(x ast.Expr) (string, bool) {
	value := f.Info.Types[x].Value
	if value == nil || value.Kind() == constant.String && len(constant.StringVal(value)) > keyLimit {
		return "", false
	}
	return value.ExactString(), true
}

// scalar returns a variable for a constant, a parameter or a property, and 0 for anything else. It evaluates no operand.
func (f *function) scalar(x ast.Expr) wiring.Var {
	if x == nil {
		return 0
	}
	x = f.unnamed(x)
	if text, ok := f.constant(x); ok {
		return f.define(wiring.Op{Kind: wiring.Constant, Text: text}, nil)
	}
	if l := f.localNamed(x); l != nil && l.parameter && !l.reassigned && f.class(f.Info.TypeOf(x)) == scalar {
		return l.current
	}
	if call, ok := x.(*ast.CallExpr); ok && f.Info.Types[call.Fun].IsType() && f.class(f.Info.TypeOf(call.Args[0])) == scalar {
		return f.scalar(call.Args[0])
	}
	return f.propertyValue(x)
}

// propertyValue reads tool.name, tool.Name() or d.next.Name().
func (f *function) propertyValue(x ast.Expr) wiring.Var {
	call, called := x.(*ast.CallExpr)
	if called {
		x = ast.Unparen(call.Fun)
	}
	selector, _ := x.(*ast.SelectorExpr)
	selection := f.Info.Selections[selector]
	if selection == nil || !isPath(selector.X) {
		return 0
	}
	if !called && selection.Kind() == types.FieldVal {
		if base, holder, field := f.fieldOwner(selector, selection); base != 0 && f.class(holder) == object && f.class(field.Type()) == scalar {
			return f.define(wiring.Op{Kind: wiring.Load, X: base, Name: f.name(field.Origin()), Type: f.typeName(holder)}, nil)
		}
	} else if called && len(call.Args) == 0 && selection.Kind() == types.MethodVal && f.class(f.Info.TypeOf(call)) == scalar {
		if base := f.expr(selector.X); base != 0 {
			result := f.newVar()
			f.emit(wiring.Op{Kind: wiring.Invoke, X: base, Text: selector.Sel.Name, Call: &wiring.Call{Results: []wiring.Var{result}}})
			return result
		}
	}
	return 0
}

func (f *function) scalarOrUnknown(x ast.Expr) wiring.Var {
	if v := f.scalar(x); v != 0 {
		return v
	}
	return f.define(wiring.Op{Kind: wiring.Unknown}, nil)
}
