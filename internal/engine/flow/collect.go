package flow

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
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
		case v.Op == ssa.Param || v.Op == ssa.Outer && v.Index >= 0:
			c.parameter(v)
		case v.Op == ssa.Call:
			c.results(v)
			c.dispatch(v)
			c.arguments(v)
			if a.ranksEnums(v) && v.Args[0].Reach() != 0 {
				c.holder(v.Args[0].Root(), append(v.Args[0].Path(), summary.Member), v.Type, nil)
			}
			if fabricates {
				c.fetch(v)
			}
		case v.Op == ssa.Receive && v.InSelect && fabricates && expires(v.Args[0]):
			c.add(&Source{Root: v, world: notArrived})
		case v.Op == ssa.Closure:
			c.captured(v)
		case v.Op == ssa.Next && !isListed(v):
			c.pairs(v, v.Type.(*types.Tuple), v.Type.(*types.Tuple).Len() == 2)
		case v.Op == ssa.Receive && len(v.Uses) == 0 && a.kind(v) == index.Outcome:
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
	if root := s.Root; root.Op == ssa.Param || root.Op == ssa.Outer {
		s.param = root.Index
	} else if root.Op == ssa.Call {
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
func (a *analysis) arises(v *ssa.Value) bool {
	if call, _ := v.ResultOf(); call != nil {
		return false
	}
	switch v.Op {
	case ssa.Field, ssa.Elem, ssa.Outer, ssa.Opaque, ssa.Receive, ssa.Assert, ssa.Mutated, ssa.Convert:
		kind := a.kind(v)
		if narrowed := v.Root(); narrowed.Op == ssa.Assert && a.kind(narrowed.Args[0]) == index.Modelled {
			return false
		}
		read := len(v.Uses) > 0 && !onlyReplaced(v) && !a.fromKnownLiteral(v)
		return read && (kind.Abstains() || kind == index.Error && v.Op == ssa.Field && a.Index.Of(v.Object).Has(summary.Carries))
	}
	return false
}

// isListed says whether a range reads a collection, whose members are sources only where they are used.
func isListed(next *ssa.Value) bool { return index.Member(next.Args[0].Type) != nil }

// onlyReplaced says whether v is read only as the old value of a store.
func onlyReplaced(v *ssa.Value) bool {
	return len(v.Uses) == 1 && v.Uses[0].Op == ssa.Store && v.Uses[0].Args[1] != v
}

// fromKnownLiteral says whether v is a member of a list literal none of whose members abstains.
func (a *analysis) fromKnownLiteral(v *ssa.Value) bool {
	read := v.Root()
	if read.Op != ssa.Next || len(v.Path()) != 1 {
		return false
	}
	list := read.Args[0]
	for ; list.Op == ssa.Insert && len(list.Args) == 2 && a.Index.Says(list.Args[1]) == summary.False; list = list.Args[0] {
	}
	return list.Op == ssa.Make && len(list.Args) == 0
}

// holder adds the part of root at path, which has type t, once for each way in which it can abstain.
func (c *collector) holder(root *ssa.Value, path []int, t types.Type, value *ssa.Value) *Source {
	kind := c.Index.Kind(t)
	s := Source{Root: root, Path: path, value: value, kind: kind, fact: abstaining(kind).within(path)}
	if s.Model = c.Index.Model(t); s.Model == nil {
		s.stored = value != nil && c.isStored(value, kind)
		added := c.add(&s)
		added.stored = added.stored || s.stored
		return added
	}
	// Whether a captured value has been guarded is known only where the closure is made.
	s.dormant = root.Op == ssa.Outer && root.Index >= 0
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
func (c *collector) isStored(v *ssa.Value, kind index.Kind) bool {
	if v.Object == nil || v.Op == ssa.Param || v.Reach() == 0 {
		return false
	}
	if kind == index.Abstentions || kind == index.Outcomes {
		return v.Op == ssa.Outer || ssa.Nillable(v.Args[0].Type)
	}
	return slices.ContainsFunc(c.Func.Values, func(store *ssa.Value) bool {
		return store.Op == ssa.Store && store.Args[2].Same == v.Same
	})
}

func (c *collector) parameter(v *ssa.Value) {
	member := index.Member(v.Type)
	switch kind := c.kind(v); {
	case kind.Abstains():
		c.holder(v, nil, v.Type, v)
	case kind == index.Error, kind == index.Errors:
		c.add(&Source{Root: v, value: v, kind: kind, fact: abstaining(kind), probe: true, dormant: true})
	case isPointer(v.Type) && c.Index.Kind(v.Type.Underlying().(*types.Pointer).Elem()) == index.Error && index.Fields(v.Type) == nil:
		path := []int{summary.Pointee}
		c.add(&Source{Root: v, Path: path, kind: index.Error, fact: abstaining(index.Error).within(path), probe: true, dormant: true})
	case isAny(v.Type):
		c.add(&Source{Root: v, value: v, fact: abstaining(kind), probe: true})
	case member != nil && isAny(member):
		c.add(&Source{Root: v, value: v, fact: abstaining(index.Outcomes), probe: true})
	default:
		for _, part := range c.Index.Parts(v.Type) {
			c.holder(v, part.Path, part.Type, nil)
		}
	}
}

func (c *collector) results(call *ssa.Value) {
	callee, results := call.Callee(), call.Site.Signature.Results()
	if callee.Has(summary.Boundary) || callee.Plays(summary.Originate) && (c.Index.Says(call) == summary.False || onlyTestsParam(call)) {
		return
	}
	if callee.Plays(summary.Get) && c.Index.Says(call.Args[0]) != summary.False &&
		ssa.Any(call.Args[0].Leaves(), func(v *ssa.Value) bool { return c.Index.Says(v) == summary.True }) {
		c.pairs(call, results, false)
	}
	if callee != nil && callee.Role != summary.Unspecified && callee.Role != summary.Originate &&
		callee.Role != summary.Combine && callee.Role != summary.Compute && callee.Role != summary.Order {
		return
	}
	c.pairs(call, results, !callee.Plays(summary.Compute) && !callee.Plays(summary.Order))
	for i := range results.Len() {
		kind := c.Index.Kind(results.At(i).Type())
		if kind != index.Error || call.Site.Func == nil || calledParam(call) < 0 {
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
func onlyTestsParam(call *ssa.Value) bool {
	return call.Args[0].Op == ssa.Param && call.Callee().Result(0) == 0 && !slices.ContainsFunc(call.Uses, func(use *ssa.Value) bool {
		return use.NilTest() == nil && !use.Callee().Has(summary.Tests) && !use.Callee().Plays(summary.Inspect)
	})
}

// pairs adds the results or range variables that abstain by their type or by a mark.
func (c *collector) pairs(v *ssa.Value, tuple *types.Tuple, owed bool) {
	callee := v.Callee()
	for i := range tuple.Len() {
		t := tuple.At(i).Type()
		kind := c.Index.Kind(t)
		marked := kind == index.Error && callee.Has(summary.Carries) && (callee.Gaps == nil || !callee.Has(summary.Inferred))
		if v.Op == ssa.Next && kind == index.Error {
			marked = ssa.Any(v.Args[0].Leaves(), func(v *ssa.Value) bool { return v.Site != nil && v.Site.Summary.Has(summary.Yields) })
		}
		if !kind.Abstains() && !marked || callee.Result(i)&(summary.Known|summary.Borrowed) != 0 {
			continue
		}
		s := c.holder(v, resultPath(v, i), t, resultValue(v, i))
		if kind != index.Modelled && s != nil {
			s.fact, s.owed = c.beside(abstaining(kind), v, tuple, i), owed
		}
	}
}

// gap adds an abstention that a callee is known to put in an error, a struct or a string.
func (c *collector) gap(call *ssa.Value, gap *summary.Shape) {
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
	if fields := index.Fields(call.Type); fields != nil && f.has(holds) && len(path) > 1 && path[1] >= 0 {
		s.owed = s.owed || !isRead(call) || c.Index.Kind(fields.Field(path[1]).Type()) == index.Abstention && !isPointer(call.Type)
	}
	if n := slices.Index(s.Path, summary.Member); n >= 0 {
		s.Path = s.Path[:n]
	}
	if f = f.at(i); kind == index.Error {
		f = f.plus(doubtful)
	}
	s.fact = c.beside(f, call, results, i)
	c.add(s)
}

// arguments adds the parts of arguments that show in the callee's results.
func (c *collector) arguments(call *ssa.Value) {
	callee := call.Callee()
	if callee == nil {
		return
	}
	for i, arg := range call.Written() {
		param, _ := call.Site.Param(i)
		if arg.Op == ssa.Const && c.kind(arg) == index.Outcome {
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
func (c *collector) unset(call *ssa.Value, param int) {
	for _, g := range call.Callee().Given {
		for _, ending := range g.Cases {
			if g.Param == param && g.Path == nil && ending.Results.Has(holds) {
				c.gap(call, ending.Results)
			}
		}
	}
}

// part adds a field of v that the function does not read itself.
func (c *collector) part(v *ssa.Value, path []int) {
	t := v.Type
	for _, step := range path {
		fields := index.Fields(t)
		if fields == nil || step < 0 || step >= fields.NumFields() {
			return
		}
		t = fields.Field(step).Type()
	}
	for object := range v.Objects() {
		if object.Op != ssa.Const && object.Op != ssa.Ref {
			c.holder(object.Root(), slices.Concat(object.Path(), path), t, nil)
		}
	}
}

// tells says whether a callee's results show the abstention that it is given.
func tells(g summary.Given) bool {
	return slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return c.Results.Has(holds | presence) })
}

// asked adds an error of unknown origin that the function asks for an abstention.
func (c *collector) asked(call *ssa.Value) {
	if !call.Callee().Plays(summary.Extract) && !call.Callee().Has(summary.Discerns) {
		return
	}
	for _, arg := range call.Written() {
		if root := arg.Root(); c.kind(arg) == index.Error && root.Op != ssa.Const {
			f := abstaining(index.Error).within(arg.Path())
			c.add(&Source{Root: root, Path: arg.Path(), value: arg, kind: index.Error, fact: f, dormant: true, probe: true})
		}
	}
}
