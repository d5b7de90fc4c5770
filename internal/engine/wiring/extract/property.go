package extract

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
)

// property is [function.propertyOf] for an owner that is a local.
func (f *function) property(x ast.Expr) (subject wiring.Var, property wiring.Property) {
	owner, property := f.propertyOf(x)
	if l := f.localNamed(owner); l != nil {
		subject = l.version(f)
	}
	return subject, property
}

// propertyOf matches v.Field, v.Method(), v.Info().Field or predicate(v), where v holds an object or an interface value.
func (f *function) propertyOf(x ast.Expr) (owner ast.Expr, property wiring.Property) {
	if !f.class(f.Info.TypeOf(x)).isConstant() {
		return nil, property
	}
	member := ast.Unparen(x)
	call, called := member.(*ast.CallExpr)
	if called {
		member = ast.Unparen(call.Fun)
		if fn, ok := f.Info.Uses[calleeName(member)].(*types.Func); ok && f.isPredicate(fn.Signature()) && f.isRead(fn) {
			return call.Args[0], wiring.Property{Func: f.name(fn.Origin())}
		}
	}
	selector, _ := member.(*ast.SelectorExpr)
	selection := f.Info.Selections[selector]
	if selection == nil {
		return nil, property
	}
	switch class := f.class(selection.Recv()); {
	case class == record && !called && len(selection.Index()) == 1:
		owner, property = f.propertyOf(f.unnamed(selector.X))
		property.Then = append(property.Then, wiring.Selected{Name: f.name(selection.Obj().(*types.Var).Origin()), Zero: zeroOf(selection.Type())})
		return owner, property
	case class != object && class != abstract:
	case called && selection.Kind() == types.MethodVal && len(call.Args) == 0:
		return selector.X, wiring.Property{Method: selector.Sel.Name}
	case !called && len(selection.Index()) == 1:
		return selector.X, wiring.Property{Field: f.name(selection.Obj().(*types.Var).Origin())}
	}
	return nil, property
}

// probe notes a place where a property is read, so that the function can be checked for each answer apart.
// An int is taken for a quantity, whose place in an expression a constant would hide.
func (f *function) probe(x ast.Expr) {
	if t := f.Info.TypeOf(x); f.class(t) == scalar && t != types.Typ[types.Int] {
		f.addProbe(x)
	}
}

// probeCount is [function.probe] for an int that may be the number of attempts, as in for range tool.Attempts.
func (f *function) probeCount(x ast.Expr) {
	if x = f.unnamed(x); f.Info.TypeOf(x) == types.Typ[types.Int] {
		f.addProbe(x)
	}
}

func (f *function) addProbe(x ast.Expr) {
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
	return method.Recv() != nil && method.Params().Len() == 0 && method.Results().Len() == 1
}

// isPredicate matches a function such as func retriable(Tool) bool.
func (e *extractor) isPredicate(fn *types.Signature) bool {
	if fn.Recv() != nil || fn.Params().Len() != 1 || fn.Results().Len() != 1 || !index.IsBasic(fn.Results().At(0).Type(), types.IsBoolean) {
		return false
	}
	t := fn.Params().At(0).Type()
	return e.class(t) == object || e.class(t) == abstract && !index.IsAny(t)
}
