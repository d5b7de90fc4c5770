package flow

import (
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// watched adds the part of root at path, if a watch applies to it or a caller may ask what becomes of it.
// The value is that part if the function reads it, and otherwise what it lies in; it may be nil.
func (c *collector) watched(root *ssa.Value, path []int, m *summary.Model, value *ssa.Value) *Source {
	// Whether a captured value has been guarded is known only where the closure is made.
	if value == nil || m == c.Exempt && !m.IsEnum() || root.Op == ssa.Outer && root.Index >= 0 {
		return nil
	}
	s := &Source{
		Root: root, Path: path, value: value, Model: m, State: len(m.States) - 1,
		kind: index.Modelled, world: watched, fact: tagged(holds, summary.Unsure).within(path),
	}
	var passedOn []*preset.Watch
	for i, w := range c.Index.PresetWatches(m) {
		watch := &c.Index.PresetWatches(m)[i]
		if c.appliesTo(watch, value) {
			s.watches = append(s.watches, watch)
			s.fact = join(s.fact, implied(watch, value))
		} else if w.Within != nil {
			passedOn = append(passedOn, watch)
		}
	}
	if s.probe = s.watches == nil; s.probe {
		if s.watches = passedOn; root.Op != ssa.Param {
			return nil
		}
	}
	return c.add(s)
}

// implied returns the fact of a request in which a second field is missing because the field v is.
func implied(w *preset.Watch, v *ssa.Value) *fact {
	if v.Op != ssa.Field || v.Object == nil || v.Args[0].Op != ssa.Param || w.Implies[v.Object.Name()] == "" {
		return nil
	}
	_, path, _ := types.LookupFieldOrMethod(v.Args[0].Type, true, nil, w.Implies[v.Object.Name()])
	if path == nil {
		return nil
	}
	return tagged(holds, summary.Unsure).within(path)
}

// watchedAround adds the watched values that v shows although it has no modelled type.
func (c *collector) watchedAround(v *ssa.Value) {
	if v.Op == ssa.Param {
		t, path := v.Type, []int(nil)
		if member := index.Member(t); member != nil {
			t, path = member, []int{summary.Member}
		}
		generic, isGeneric := t.(*types.TypeParam)
		if isGeneric {
			t = generic.Constraint()
		}
		if m := c.lenient(t); m != nil && (isGeneric || path != nil) && !m.IsEnum() {
			c.watched(v, path, m, v)
		}
	}
	if v.Op == ssa.Call && v.Callee() != nil {
		c.watchedArguments(v)
	}
	if v.Op == ssa.Call && v.Site.Callee != nil {
		c.libraryTest(v)
	}
}

func (a *analysis) lenient(t types.Type) *summary.Model {
	if m := a.Index.Model(t); m != nil && m.Lenient {
		return m
	}
	return nil
}

// watchedArguments adds the fields of arguments that the callee looks at.
func (c *collector) watchedArguments(call *ssa.Value) {
	for _, g := range call.Callee().Given {
		if g.State == 0 || len(g.Path) == 0 || g.Param >= call.Site.Written {
			continue
		}
		arg := call.Args[g.Param]
		for arg.Op == ssa.Ref {
			arg = arg.Args[0]
		}
		if field := fieldAt(arg.Type, g.Path); field != nil && c.lenient(field.Type()) != nil && arg.Root().Op != ssa.Const && arg.Root().Op != ssa.Update {
			c.watched(arg.Root(), slices.Concat(arg.Path(), g.Path), c.lenient(field.Type()), arg)
		}
	}
}

// fieldAt returns the field at the end of a path, or nil.
func fieldAt(t types.Type, path []int) (field *types.Var) {
	for _, step := range path {
		fields := index.Fields(t)
		if fields == nil || step < 0 || step >= fields.NumFields() {
			return nil
		}
		field = fields.Field(step)
		t = field.Type()
	}
	return field
}

// libraryTest adds a call that looks a value up in a list and compares it with a watch's constant, unless the list is asked anything else.
func (c *collector) libraryTest(call *ssa.Value) {
	if !preset.TestsOneSide(call.Site.Callee) || slices.ContainsFunc(c.Func.Values, func(v *ssa.Value) bool {
		return v.Op == ssa.Call && v.Site.Callee != nil && v.Site.Callee != call.Site.Callee && v.Site.Written > 1 &&
			ssa.Equal(v.Args[0], call.Args[0]) && ssa.Equal(v.Args[1], call.Args[1])
	}) {
		return
	}
	for _, part := range c.Index.Parts(index.Member(call.Site.Signature.Params().At(0).Type())) {
		if m := c.lenient(part.Type); m != nil {
			s := &Source{Root: call, Model: m, State: len(m.States) - 1, world: watched, fact: tagged(presence|oneSided, summary.False).from(call)}
			for i, w := range c.Index.PresetWatches(m) {
				if w.Against != "" {
					s.watches = append(s.watches, &c.Index.PresetWatches(m)[i])
				}
			}
			c.add(s)
		}
	}
}

func (a *analysis) appliesTo(w *preset.Watch, v *ssa.Value) bool {
	call, _ := v.ResultOf()
	return (w.Within == nil || a.comesFromRequest(v, w) && !a.testedEarlier(v, w)) && (!w.Delegated || call != nil) &&
		(!w.Untested || !slices.ContainsFunc(a.Func.Values, func(test *ssa.Value) bool { return a.tests(test, v, w) })) &&
		(w.Against == "" || a.onlyAgainst(v, w.Against))
}

func (a *analysis) comesFromRequest(v *ssa.Value, w *preset.Watch) bool {
	i := slices.IndexFunc(a.Func.Params, func(p *ssa.Value) bool { return a.isRequest(p.Type, w) })
	if i < 0 {
		return false
	}
	// What a call makes of a modelled value is followed from that value.
	if call, _ := v.ResultOf(); call != nil && slices.ContainsFunc(call.Written(), func(arg *ssa.Value) bool { return a.kind(arg) == index.Modelled }) {
		return false
	}
	// What a call has only read is followed from before it.
	if root := v.Root(); root.Op == ssa.Mutated && !overwrites(root) {
		return false
	}
	library, seen := index.Named(a.Func.Params[i].Type).Obj().Pkg(), map[*ssa.Value]bool{}
	var comes func(v *ssa.Value) bool
	comes = func(v *ssa.Value) bool {
		if seen[v] || len(v.Args) == 0 {
			return false
		}
		seen[v] = true
		switch {
		case v.Op == ssa.Field && v.Object != nil && v.Object.Pkg() == library:
			return slices.Contains(w.From, v.Object.Name())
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
func (a *analysis) isRequest(t types.Type, w *preset.Watch) bool {
	switch t := t.(type) {
	case *types.Pointer:
		return a.isRequest(t.Elem(), w)
	case *types.Alias:
		return t.Obj().Pkg() == a.Index.Package && a.isRequest(t.Rhs(), w)
	case *types.Named:
		return t.Obj().Pkg() != nil && w.Within.MatchString(t.Obj().Pkg().Path()+"."+t.Obj().Name())
	}
	return false
}

// testedEarlier says whether a test that a run from v would not meet may have guarded it.
func (a *analysis) testedEarlier(v *ssa.Value, w *preset.Watch) bool {
	root := v.Root()
	return slices.ContainsFunc(a.Func.Values, func(test *ssa.Value) bool {
		if test.Op != ssa.Call || test.Site.Callee == nil {
			return false
		}
		return slices.Contains(w.Tests, test.Site.Callee.Name()) ||
			root.Op != ssa.Mutated && test.Block.Order < root.Block.Order && a.tests(test, v, w) && a.tellsApart(test)
	})
}

func (a *analysis) tellsApart(test *ssa.Value) bool {
	m, name := a.Index.Model(test.Args[0].Type), test.Site.Callee.Name()
	return m != nil && m.States[0].Answer(name) != m.States[len(m.States)-1].Answer(name)
}

// tests says whether an instruction tests v, under any spelling of its name.
func (a *analysis) tests(test, v *ssa.Value, w *preset.Watch) bool {
	switch method := test.Op == ssa.Call && test.Site.Method && test.Site.Callee != nil; {
	case test.NilTest() != nil:
		m := a.Index.Model(test.NilTest().Type)
		return m != nil && m.NilAbstains && mayBeSame(test.NilTest(), v)
	case (test.Op == ssa.Field || method) && a.testMember(test):
		return mayBeSame(test.Args[0], v)
	case method && slices.Contains(w.Tests, test.Site.Callee.Name()):
		tested := test.Args[0]
		for restates(tested) {
			tested = tested.Args[0]
		}
		if tested.Op == ssa.Field && a.kind(tested) != index.Modelled {
			tested = tested.Args[0]
		}
		return mayBeSame(tested, v)
	case method:
		return test.Site.Callee.Name() == "Has"+spelling(v)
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
	for v.Op == ssa.Field || v.Op == ssa.Ref || v.Op == ssa.Call && v.Site.Method && v.Site.Written == 1 {
		v = v.Args[0]
	}
	return v
}

// spelling is the name of the field that v is read from, directly or by its getter.
func spelling(v *ssa.Value) string {
	switch {
	case v.Op == ssa.Call && v.Site.Callee != nil:
		return strings.TrimPrefix(v.Site.Callee.Name(), "Get")
	case v.Op == ssa.Ref:
		return spelling(v.Args[0])
	case v.Object != nil:
		return v.Object.Name()
	}
	return ""
}

// onlyAgainst says whether the function compares v with no other constant than this one.
func (a *analysis) onlyAgainst(v *ssa.Value, value string) bool {
	return !slices.ContainsFunc(a.Func.Values, func(test *ssa.Value) bool {
		return test.IsComparison() && slices.ContainsFunc(test.Args, func(arg *ssa.Value) bool { return mayBeSame(arg, v) }) &&
			slices.ContainsFunc(test.Args, func(arg *ssa.Value) bool { return arg.Op == ssa.Const && !isConstant(arg, value) })
	})
}
