package flow

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
)

type collector struct {
	*analysis
	found []*Source
	seen  map[string]*Source
}

func (a *analysis) sources() []*Source {
	c := &collector{analysis: a, seen: map[string]*Source{}}
	fabricates := slices.ContainsFunc(a.Func.Values, a.givesOutcome)
	for _, v := range a.Func.Values {
		switch {
		case v.Op == ir.Param || v.Op == ir.Outer && v.Index >= 0:
			c.parameter(v)
		case v.Op == ir.Call:
			c.results(v)
			c.dispatch(v)
			c.arguments(v)
			if a.ranksEnums(v) && v.Args[0].Reach() != 0 {
				c.holder(v.Args[0].Root(), append(v.Args[0].Path(), contract.Member), v.Type, nil)
			}
			if fabricates {
				c.fetch(v)
			}
		case v.Op == ir.Receive && v.Index == 1 && fabricates && expires(v.Args[0]):
			c.add(&Source{Root: v, world: notArrived})
		case v.Op == ir.Closure:
			c.captured(v)
		case v.Op == ir.Next && !isListed(v):
			c.pairs(v, v.Type.(*types.Tuple), v.Type.(*types.Tuple).Len() == 2)
		case v.Op == ir.Receive && len(v.Uses) == 0 && a.kind(v) == model.Outcome:
			c.holder(v, nil, v.Type, v).owed = true
		}
		if a.arises(v) {
			c.holder(v.Root(), v.Path(), v.Type, v)
		}
	}
	for _, v := range a.Func.Values {
		c.asked(v)
		c.watchedAround(v)
	}
	return c.found
}

func (c *collector) add(s *Source) *Source {
	key := fmt.Sprint(s.Root.ID, s.Path, s.world, s.State, s.probe)
	if known := c.seen[key]; known != nil {
		if known.value == nil {
			known.value = s.value
		}
		return known
	}
	s.param, s.callback = -1, -1
	if root := s.Root; root.Op == ir.Param || root.Op == ir.Outer {
		s.param = root.Index
	} else if root.Op == ir.Call {
		s.callback = calledParam(root)
	}
	s.manner = c.mannerOf(s)
	c.seen[key], c.found = s, append(c.found, s)
	if !s.probe && s.world <= watched {
		c.result.Followed++
	}
	return s
}

// arises says whether v may abstain without having got that from another value of the function.
func (a *analysis) arises(v *ir.Value) bool {
	if call, _ := v.ResultOf(); call != nil {
		return false
	}
	switch v.Op {
	case ir.Field, ir.Elem, ir.Outer, ir.Opaque, ir.Receive, ir.Assert, ir.Mutated, ir.Convert:
		kind := a.kind(v)
		if narrowed := v.Root(); narrowed.Op == ir.Assert && a.kind(narrowed.Args[0]) == model.Modelled {
			return false
		}
		read := len(v.Uses) > 0 && !onlyReplaced(v) && !a.fromKnownLiteral(v)
		return read && (kind.Abstains() || kind == model.Error && v.Op == ir.Field && a.Index.Of(v.Object).Has(contract.Carries))
	}
	return false
}

// isListed says whether a range reads a collection, whose members are sources only where they are used.
func isListed(next *ir.Value) bool { return model.Member(next.Args[0].Type) != nil }

// onlyReplaced says whether v is read only as the old value of a store.
func onlyReplaced(v *ir.Value) bool {
	return len(v.Uses) == 1 && v.Uses[0].Op == ir.Store && v.Uses[0].Args[1] != v
}

// fromKnownLiteral says whether v is a member of a list literal none of whose members abstains.
func (a *analysis) fromKnownLiteral(v *ir.Value) bool {
	read := v.Root()
	if read.Op != ir.Next || len(v.Path()) != 1 {
		return false
	}
	list := read.Args[0]
	for ; list.Op == ir.Insert && len(list.Args) == 2 && a.Index.Says(list.Args[1]) == contract.False; list = list.Args[0] {
	}
	return list.Op == ir.Make && len(list.Args) == 0
}

// holder adds the part of root at path, which has type t, once for each way in which it can abstain.
func (c *collector) holder(root *ir.Value, path []int, t types.Type, value *ir.Value) *Source {
	kind := c.Index.Kind(t)
	s := Source{Root: root, Path: path, value: value, kind: kind, fact: abstaining(kind).within(path)}
	if s.Model = c.Index.Model(t); s.Model == nil {
		s.stored = value != nil && c.isStored(value, kind)
		added := c.add(&s)
		added.stored = added.stored || s.stored
		return added
	}
	// Whether a captured value has been guarded is known only where the closure is made.
	s.dormant = root.Op == ir.Outer && root.Index >= 0
	s.world, s.probe = recordless, s.Model == c.Exempt || s.dormant
	s.dormant = s.dormant && s.Model != c.Exempt
	if s.Model.Lenient {
		return c.watched(root, path, s.Model, value)
	}
	var last *Source
	for i, state := range s.Model.States {
		if state.Abstains {
			one := s
			one.State = i
			last = c.add(&one)
			last.stored = last.stored || value != nil && c.isStored(value, kind)
		}
	}
	return last
}

// isStored says whether v is read from a backlog, or from a place that the function itself keeps up.
func (c *collector) isStored(v *ir.Value, kind model.Kind) bool {
	if v.Object == nil || v.Op == ir.Param || v.Reach() == 0 {
		return false
	}
	if kind == model.Abstentions || kind == model.Outcomes {
		return v.Op == ir.Outer || ir.Nillable(v.Args[0].Type)
	}
	return slices.ContainsFunc(c.Func.Values, func(store *ir.Value) bool {
		return store.Op == ir.Store && store.Args[2].Same == v.Same
	})
}

func (c *collector) parameter(v *ir.Value) {
	member := model.Member(v.Type)
	switch kind := c.kind(v); {
	case kind.Abstains():
		c.holder(v, nil, v.Type, v)
	case kind == model.Error, kind == model.Errors:
		c.add(&Source{Root: v, value: v, kind: kind, fact: abstaining(kind), probe: true, dormant: true})
	case isPointer(v.Type) && c.Index.Kind(v.Type.Underlying().(*types.Pointer).Elem()) == model.Error && model.Fields(v.Type) == nil:
		path := []int{contract.Pointee}
		c.add(&Source{Root: v, Path: path, kind: model.Error, fact: abstaining(model.Error).within(path), probe: true, dormant: true})
	case isAny(v.Type):
		c.add(&Source{Root: v, value: v, fact: abstaining(kind), probe: true})
	case member != nil && isAny(member):
		c.add(&Source{Root: v, value: v, fact: abstaining(model.Outcomes), probe: true})
	default:
		for _, part := range c.Index.Parts(v.Type) {
			c.holder(v, part.Path, part.Type, nil)
		}
	}
}

func (c *collector) results(call *ir.Value) {
	callee, results := call.Callee(), call.Site.Signature.Results()
	if callee.Has(contract.Boundary) || callee.Plays(contract.Originate) && (c.Index.Says(call) == contract.False || onlyTestsParam(call)) {
		return
	}
	if callee.Plays(contract.Get) && c.Index.Says(call.Args[0]) != contract.False &&
		ir.Any(call.Args[0].Leaves(), func(v *ir.Value) bool { return c.Index.Says(v) == contract.True }) {
		c.pairs(call, results, false)
	}
	if callee != nil && callee.Role != contract.Unspecified && callee.Role != contract.Originate &&
		callee.Role != contract.Combine && callee.Role != contract.Compute && callee.Role != contract.Order {
		return
	}
	c.pairs(call, results, !callee.Plays(contract.Compute) && !callee.Plays(contract.Order))
	for i := range results.Len() {
		kind := c.Index.Kind(results.At(i).Type())
		if kind != model.Error || call.Site.Func == nil || calledParam(call) < 0 {
			continue
		}
		f := c.beside(abstaining(kind), call, results, i)
		c.add(&Source{Root: call, Path: resultPath(call, i), kind: kind, fact: f, probe: true, dormant: true})
	}
	if callee != nil {
		for _, gap := range callee.Gaps {
			c.gap(call, gap)
		}
	}
}

// onlyTestsParam says whether an error parameter is wrapped only to be tested, which makes the call a test of that error.
func onlyTestsParam(call *ir.Value) bool {
	return call.Args[0].Op == ir.Param && call.Callee().Result(0) == 0 && !slices.ContainsFunc(call.Uses, func(use *ir.Value) bool {
		return use.NilTest() == nil && !use.Callee().Has(contract.Tests) && !use.Callee().Plays(contract.Inspect)
	})
}

// pairs adds the results or range variables that abstain by their type or by a mark.
func (c *collector) pairs(v *ir.Value, tuple *types.Tuple, owed bool) {
	callee := v.Callee()
	for i := range tuple.Len() {
		t := tuple.At(i).Type()
		kind := c.Index.Kind(t)
		marked := kind == model.Error && callee.Has(contract.Carries) && (callee.Gaps == nil || !callee.Has(contract.Inferred))
		if v.Op == ir.Next && kind == model.Error {
			marked = ir.Any(v.Args[0].Leaves(), func(v *ir.Value) bool { return v.Site != nil && v.Site.Contract.Has(contract.Yields) })
		}
		if !kind.Abstains() && !marked || callee.Result(i)&(contract.Known|contract.Borrowed) != 0 {
			continue
		}
		s := c.holder(v, resultPath(v, i), t, resultValue(v, i))
		if kind != model.Modelled && s != nil {
			s.fact, s.owed = c.beside(abstaining(kind), v, tuple, i), owed
		}
	}
}

// gap adds an abstention that a callee is known to put in an error, a struct or a string.
func (c *collector) gap(call *ir.Value, gap *contract.Shape) {
	results := call.Site.Signature.Results()
	f := factOf(gap, call, nil)
	path := pathTo(f, holds)
	if path == nil {
		path = pathTo(f, text)
	}
	if path == nil || path[0] >= results.Len() {
		return
	}
	i := path[0]
	kind := c.Index.Kind(results.At(i).Type())
	s := &Source{Root: call, kind: kind, owed: kind.Signals(), value: resultValue(call, i)}
	s.Path = slices.Concat(resultPath(call, i), path[1:])
	// A struct may be fetched for its other fields, unless it is the one result and is built around the abstention itself.
	if fields := model.Fields(call.Type); fields != nil && f.has(holds) && len(path) > 1 && path[1] >= 0 {
		s.owed = s.owed || !isRead(call) || c.Index.Kind(fields.Field(path[1]).Type()) == model.Abstention && !isPointer(call.Type)
	}
	if n := slices.Index(s.Path, contract.Member); n >= 0 {
		s.Path = s.Path[:n]
	}
	if f = f.at(i); kind == model.Error {
		f = f.plus(doubtful)
	}
	s.fact = c.beside(f, call, results, i)
	c.add(s)
}

// arguments adds the parts of arguments that show in the callee's results.
func (c *collector) arguments(call *ir.Value) {
	callee := call.Callee()
	if callee == nil {
		return
	}
	for i, arg := range call.Written() {
		param, _ := call.Site.Param(i)
		if arg.Op == ir.Const && c.kind(arg) == model.Outcome {
			c.unset(call, param)
		}
		for _, g := range callee.Given {
			if g.Param == param && len(g.Path) > 0 && tells(g) {
				c.part(arg, g.Path)
			}
		}
	}
}

// unset adds the results in which a callee returns the abstention of a zero outcome.
func (c *collector) unset(call *ir.Value, param int) {
	for _, g := range call.Callee().Given {
		for _, ending := range g.Cases {
			if g.Param == param && g.Path == nil && ending.Results.Has(holds) {
				c.gap(call, ending.Results)
			}
		}
	}
}

// part adds a field of v that the function does not read itself.
func (c *collector) part(v *ir.Value, path []int) {
	t := v.Type
	for _, step := range path {
		fields := model.Fields(t)
		if fields == nil || step < 0 || step >= fields.NumFields() {
			return
		}
		t = fields.Field(step).Type()
	}
	for object := range v.Objects() {
		if object.Op != ir.Const && object.Op != ir.Ref {
			c.holder(object.Root(), slices.Concat(object.Path(), path), t, nil)
		}
	}
}

// tells says whether a callee's results show the abstention that it is given.
func tells(g contract.Given) bool {
	return slices.ContainsFunc(g.Cases, func(c contract.Case) bool { return c.Results.Has(holds | presence) })
}

// asked adds an error of unknown origin that the function asks for an abstention.
func (c *collector) asked(call *ir.Value) {
	if !call.Callee().Plays(contract.Extract) && !call.Callee().Has(contract.Discerns) {
		return
	}
	for _, arg := range call.Written() {
		if root := arg.Root(); c.kind(arg) == model.Error && root.Op != ir.Const {
			f := abstaining(model.Error).within(arg.Path())
			c.add(&Source{Root: root, Path: arg.Path(), value: arg, kind: model.Error, fact: f, dormant: true, probe: true})
		}
	}
}
