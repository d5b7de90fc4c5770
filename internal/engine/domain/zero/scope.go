package zero

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// inScope says whether a watch's source describes the value v.
func (c *collector) inScope(scope *preset.Source, v *ssa.Value) bool {
	switch call, _ := v.ResultOf(); {
	case scope.Request != nil && (!c.comesFromRequest(scope, v) || c.testedEarlier(scope, v)):
	case scope.Delegated && call == nil:
	case scope.Untested && slices.ContainsFunc(c.Func.Values, func(test *ssa.Value) bool { return c.tests(scope, test, v) }):
	case scope.Against != "" && !c.onlyAgainst(v, scope.Against):
	default:
		return true
	}
	return false
}

func (c *collector) comesFromRequest(scope *preset.Source, v *ssa.Value) bool {
	i := slices.IndexFunc(c.Func.Params, func(p *ssa.Value) bool { return c.isRequest(scope, p.Type) })
	if i < 0 {
		return false
	}
	// What a call makes of a modelled value is followed from that value.
	if call, _ := v.ResultOf(); call != nil && slices.ContainsFunc(call.Written(), func(arg *ssa.Value) bool { return c.Kind(arg) == index.Modelled }) {
		return false
	}
	// What a call has only read is followed from before it.
	if root := v.Root(); root.Op == ssa.Mutated && !overwrites(root) {
		return false
	}
	framework, seen := index.Named(c.Func.Params[i].Type).Obj().Pkg(), map[*ssa.Value]bool{}
	var comes func(v *ssa.Value) bool
	comes = func(v *ssa.Value) bool {
		if seen[v] || len(v.Args) == 0 {
			return false
		}
		seen[v] = true
		switch {
		case v.Op == ssa.Field && v.Object != nil && v.Object.Pkg() == framework:
			return slices.Contains(scope.Fields, v.Object.Name())
		case v.Op == ssa.Mutated && overwrites(v):
			return slices.ContainsFunc(v.Args[1].Args, func(arg *ssa.Value) bool { return arg.Op != ssa.Ref && comes(arg) })
		case v.Callee().Has(summary.Inferred) && givesFlag(v):
			return false // the helper may have tested it
		case v.Op == ssa.Mutated, v.Op == ssa.Elem:
			return comes(v.Args[0])
		}
		return slices.ContainsFunc(v.Args, comes)
	}
	return comes(v)
}

func givesFlag(call *ssa.Value) bool {
	results := call.Site.Signature.Results()
	return results.Len() > 1 && index.IsBasic(results.At(results.Len()-1).Type(), types.IsBoolean)
}

// isRequest does not look through another package's alias, which would hide the request from [preset.Concerns].
func (c *collector) isRequest(scope *preset.Source, t types.Type) bool {
	switch t := t.(type) {
	case *types.Pointer:
		return c.isRequest(scope, t.Elem())
	case *types.Alias:
		return t.Obj().Pkg() == c.Index.Package && c.isRequest(scope, t.Rhs())
	case *types.Named:
		return t.Obj().Pkg() != nil && scope.Request.MatchString(t.Obj().Pkg().Path()+"."+t.Obj().Name())
	}
	return false
}

// testedEarlier says whether a test that a run from v would not meet may have guarded it.
func (c *collector) testedEarlier(scope *preset.Source, v *ssa.Value) bool {
	root := v.Root()
	return slices.ContainsFunc(c.Func.Values, func(test *ssa.Value) bool {
		if test.Op != ssa.Call || test.Site.Callee == nil {
			return false
		}
		before := root.Op != ssa.Mutated && test.Block.Order < root.Block.Order
		return slices.Contains(scope.Tests, test.Site.Callee.Name()) || before && c.tests(scope, test, v) && c.tellsApart(test)
	})
}

func (c *collector) tellsApart(test *ssa.Value) bool {
	m, name := c.Index.Model(test.Args[0].Type), test.Site.Callee.Name()
	return m != nil && m.States[0].Answer(name) != m.States[len(m.States)-1].Answer(name)
}

// tests says whether an instruction tests v, under any spelling of its name.
func (c *collector) tests(scope *preset.Source, test, v *ssa.Value) bool {
	switch method := test.Op == ssa.Call && test.Site.Method && test.Site.Callee != nil; {
	case test.NilTest() != nil:
		m := c.Index.Model(test.NilTest().Type)
		return m != nil && m.NilAbstains && mayBeSame(test.NilTest(), v)
	case (test.Op == ssa.Field || method) && c.IsTestMember(test):
		return mayBeSame(test.Args[0], v)
	case method && slices.Contains(scope.Tests, test.Site.Callee.Name()):
		tested := test.Args[0]
		for restates(tested) {
			tested = tested.Args[0]
		}
		if tested.Op == ssa.Field && c.Kind(tested) != index.Modelled {
			tested = tested.Args[0]
		}
		return mayBeSame(tested, v)
	case method:
		return test.Site.Callee.Name() == preset.PresenceMethod(spelling(v))
	}
	return false
}

// mayBeSame says whether two values are equal, or have one name and are not read from different parameters or calls.
func mayBeSame(x, y *ssa.Value) bool {
	if ssa.Equal(x, y) {
		return true
	}
	if spelling(x) == "" || spelling(x) != spelling(y) {
		return false
	}
	x, y = owner(x), owner(y)
	distinct := func(v *ssa.Value) bool { return v.Op == ssa.Param || v.Op == ssa.Call }
	return !distinct(x) || !distinct(y) || ssa.Equal(x, y)
}

// owner returns the value from which v is read by fields and getters.
func owner(v *ssa.Value) *ssa.Value {
	isGetter := func(v *ssa.Value) bool { return v.Op == ssa.Call && v.Site.Method && v.Site.Written == 1 }
	for v.Op == ssa.Field || v.Op == ssa.Ref || isGetter(v) {
		v = v.Args[0]
	}
	return v
}

// spelling is the name of the field that v is read from, directly or by its getter.
func spelling(v *ssa.Value) string {
	switch {
	case v.Op == ssa.Call && v.Site.Callee != nil:
		return preset.FieldOfGetter(v.Site.Callee.Name())
	case v.Op == ssa.Ref:
		return spelling(v.Args[0])
	case v.Object != nil:
		return v.Object.Name()
	}
	return ""
}

// onlyAgainst says whether the function compares v with no other constant than this one.
func (c *collector) onlyAgainst(v *ssa.Value, exact string) bool {
	return !slices.ContainsFunc(c.Func.Values, func(test *ssa.Value) bool {
		return test.IsComparison() && slices.ContainsFunc(test.Args, func(arg *ssa.Value) bool { return mayBeSame(arg, v) }) &&
			slices.ContainsFunc(test.Args, func(arg *ssa.Value) bool { return arg.Op == ssa.Const && !arg.IsConstant(exact) })
	})
}
