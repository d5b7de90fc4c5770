package abstention

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

type source struct {
	event.Source
	start *value.Value // of the root

	owed   bool // it must be handled even if it is never tested
	hidden bool // it stands for all the parts of a parameter that are too deep or too many to have a run each
	stored bool // it already lies where it outlives the function
}

type collector struct {
	*domain.Unit
	function function
	runs     []domain.Run
	seen     map[domain.Key]*source
	order    int
}

// Runs lists a run for each value of the function that may abstain.
func Runs(unit *domain.Unit) []domain.Run {
	c := &collector{Unit: unit}
	for _, v := range unit.Func.Values {
		c.order = v.ID
		c.collect(v)
	}
	// These come last, since a run from the place where the error arises may answer for them.
	for _, v := range unit.Func.Values {
		c.order = len(unit.Func.Values) + v.ID
		c.askedErrors(v)
	}
	return c.runs
}

func (c *collector) collect(v *ssa.Value) {
	switch {
	case domain.IsParameter(v):
		c.parameter(v)
	case v.Op == ssa.Call:
		c.results(v)
		c.arguments(v)
		if c.RanksEnums(v) && v.Args[0].Reach() != 0 {
			c.holder(v.Args[0].Root(), append(v.Args[0].Path(), summary.Member), v.Type, nil)
		}
	case v.Op == ssa.Closure:
		c.captured(v)
	case domain.RangesOverStream(v):
		pair := v.Type.(*types.Tuple)
		c.members(v, pair, pair.Len() == 2)
	case v.Op == ssa.Receive && len(v.Uses) == 0 && c.Kind(v) == index.Outcome:
		c.holder(v, nil, v.Type, v).owed = true
	}
	if c.Arises(v) {
		if s := c.holder(v.Root(), v.Path(), v.Type, v); s != nil && (s.Kind == index.Error || s.Kind == index.Abstention) && isWorkersResult(v) {
			s.owed = true
		}
	}
	c.payloadField(v)
	c.unreadFields(v)
}

func (c *collector) add(s *source) *source {
	key := domain.KeyOf(&s.Source)
	if known := c.seen[key]; known != nil {
		known.Part = cmp.Or(known.Part, s.Part)
		return known
	}
	if c.seen == nil {
		c.seen = map[domain.Key]*source{}
	}
	c.seen[key] = s
	domain.Locate(&s.Source)
	s.Purpose = purposeOf(c.Unit, &s.Source)
	c.runs = append(c.runs, domain.Run{Source: &s.Source, Order: c.order, Solve: func(l event.Listener) { c.function.solve(c.Unit, s, l) }})
	return s
}

// holder adds the part of root at the path, which has type t, once for each state in which it abstains. It returns the last.
func (c *collector) holder(root *ssa.Value, steps []int, t types.Type, part *ssa.Value) *source {
	kind, m := c.Index.Kind(t), c.Index.Model(t)
	if m != nil && m.Lenient {
		return nil // that is for the zero domain
	}
	s := event.Source{Root: root, Path: steps, Part: part, Kind: kind, Model: m}
	add := func(s event.Source) *source {
		added := c.add(&source{Source: s, start: value.Abstaining(kind).Within(steps...)})
		added.stored = added.stored || part != nil && c.isStored(part, kind)
		return added
	}
	if m == nil {
		return add(s)
	}
	// Whether a captured value has been guarded is known only where the closure is made.
	s.SummaryOnly, s.Conditional = m == c.Exempt || root.IsCaptured(), m != c.Exempt && root.IsCaptured()
	var last *source
	for i, state := range m.States {
		if s.State = i; state.Abstains {
			last = add(s)
		}
	}
	return last
}

// isStored says whether v is read from a backlog, or from a place that the function itself keeps up.
func (c *collector) isStored(v *ssa.Value, kind index.Kind) bool {
	if v.Object == nil || v.Op == ssa.Param || v.Reach() == 0 {
		return false
	}
	if kind == index.Abstentions || kind == index.Outcomes || kind == index.Errors {
		return v.Op == ssa.Outer || ssa.Nillable(v.Args[0].Type)
	}
	return slices.ContainsFunc(c.Func.Values, func(store *ssa.Value) bool {
		return store.Op == ssa.Store && store.Args[2].Same == v.Same
	})
}

// mayCarry adds an error that counts as carrying only once the function asks whether it does.
func (c *collector) mayCarry(root *ssa.Value, steps []int, part *ssa.Value, kind index.Kind, start *value.Value) {
	c.add(&source{Source: event.Source{Root: root, Path: steps, Part: part, Kind: kind, SummaryOnly: true, Conditional: true}, start: start})
}

func (c *collector) parameter(v *ssa.Value) {
	anything := func(start *value.Value) {
		c.add(&source{Source: event.Source{Root: v, Part: v, SummaryOnly: true}, start: start})
	}
	switch kind, member := c.Kind(v), index.Member(v.Type); {
	case kind.Abstains():
		c.holder(v, nil, v.Type, v)
	case kind == index.Error, kind == index.Errors:
		c.mayCarry(v, nil, v, kind, value.Abstaining(kind))
	case c.pointsToError(v.Type):
		c.mayCarry(v, []int{summary.Pointee}, nil, index.Error, value.Abstaining(index.Error).Within(summary.Pointee))
	case index.IsAny(v.Type):
		anything(value.Abstaining(kind))
	case member != nil && index.IsAny(member):
		anything(value.Abstaining(index.Outcomes))
	default:
		for _, part := range c.Index.Parts(v.Type) {
			c.holder(v, part.Path, part.Type, nil)
		}
		if c.Index.HasHiddenParts(v.Type) {
			c.add(&source{Source: event.Source{Root: v, Part: v, SummaryOnly: true}, start: value.Of(label.Holds | label.Collapsed), hidden: true})
		}
	}
}

func (c *collector) pointsToError(t types.Type) bool {
	pointer, ok := t.Underlying().(*types.Pointer)
	return ok && c.Index.Kind(pointer.Elem()) == index.Error && index.Fields(t) == nil
}

func (c *collector) results(call *ssa.Value) {
	callee, results := call.Callee(), call.Site.Signature.Results()
	if callee.Plays(summary.Get) && !callee.Has(summary.Boundary) && c.mayBeUnset(call.Args[0]) && !c.isFoundKnown(call.Args[0], call.Block) {
		c.members(call, results, false)
	}
	if !c.Originates(call) {
		return
	}
	c.members(call, results, !callee.Plays(summary.Compute) && !callee.Plays(summary.Order))
	for i := range results.Len() {
		if c.Index.Kind(results.At(i).Type()) == index.Error && call.CalledParam() >= 0 {
			c.mayCarry(call, call.ResultPath(i), nil, index.Error, c.Beside(value.Abstaining(index.Error), call, results, i))
		}
	}
	if callee != nil {
		for _, gap := range callee.Gaps {
			c.gap(call, gap)
		}
	}
}

// mayBeUnset says whether an outcome may be one that the function itself made to abstain, such as a zero Outcome.
func (c *collector) mayBeUnset(outcome *ssa.Value) bool {
	return ssa.Any(outcome.Leaves(), func(v *ssa.Value) bool { return c.Index.Says(v) == summary.True })
}

// isFoundKnown says whether every path to the block has had a predicate find the outcome known, as "if missing(o) { return o }" does.
func (c *collector) isFoundKnown(outcome *ssa.Value, b *ssa.Block) bool {
	for above := b.Idom; above != nil; b, above = above, above.Idom {
		failure := c.FailureEdge(above)
		if failure < 0 || len(b.Preds) != 1 || above.Succs[failure].To == b {
			continue
		}
		if asked, _ := control.Asked(above.Cond()); asked == outcome {
			return true
		}
	}
	return false
}

// members adds the results or range variables that abstain by their type or by a mark.
func (c *collector) members(v *ssa.Value, tuple *types.Tuple, owed bool) {
	for i := range tuple.Len() {
		t := tuple.At(i).Type()
		kind := c.Index.Kind(t)
		if !kind.Abstains() && (kind != index.Error || !errorCarries(v)) || !c.MayAbstain(v, i) {
			continue
		}
		if s := c.holder(v, v.ResultPath(i), t, v.Result(i)); kind != index.Modelled {
			s.start, s.owed = c.Beside(value.Abstaining(kind), v, tuple, i), owed
		}
	}
}

// errorCarries says whether the error of a call or an iterator carries, where no gap of a summary shows how.
func errorCarries(v *ssa.Value) bool {
	if v.Op == ssa.Next {
		return ssa.Any(v.Args[0].Leaves(), func(v *ssa.Value) bool { return v.Site != nil && v.Site.Summary.Has(summary.Yields) })
	}
	callee := v.Callee()
	return callee.Has(summary.Carries) && (callee.Gaps == nil || !callee.Has(summary.Inferred))
}

// gap adds an abstention that a callee is known to put in an error, a struct or a string.
func (c *collector) gap(call *ssa.Value, gap *summary.Shape) {
	results := call.Site.Signature.Results()
	all := value.OfShape(gap, call, nil)
	steps := all.PathTo(label.Holds)
	if steps == nil {
		steps = all.PathTo(label.Text)
	}
	if steps == nil || steps[0] >= results.Len() {
		return
	}
	i := steps[0]
	kind := c.Index.Kind(results.At(i).Type())
	s := &source{Source: event.Source{Root: call, Kind: kind, Part: call.Result(i)}, owed: kind.Signals()}
	s.Path = slices.Concat(call.ResultPath(i), steps[1:])
	// A struct may be fetched for its other fields, unless it is the one result and is built around the abstention itself.
	if fields := index.Fields(call.Type); fields != nil && all.Has(label.Holds) && len(steps) > 1 && steps[1] >= 0 {
		builtAround := c.Index.Kind(fields.Field(steps[1]).Type()) == index.Abstention && !index.IsPointer(call.Type)
		s.owed = s.owed || !call.IsRead() || builtAround
	}
	if n := slices.Index(s.Path, summary.Member); n >= 0 {
		s.Path = s.Path[:n]
	}
	result := all.At(i)
	if kind == index.Error {
		result = result.Plus(label.Doubtful)
	}
	s.start = c.Beside(result, call, results, i)
	c.add(s)
}

// arguments adds the parts of arguments that show in the callee's results, and what a callee makes of a zero outcome.
func (c *collector) arguments(call *ssa.Value) {
	callee := call.Callee()
	if callee == nil || len(callee.Given) == 0 {
		return
	}
	shows := func(c summary.Case) bool { return c.Results.Has(label.Holds | label.Presence) }
	for i, arg := range call.Written() {
		param, _ := call.Site.Param(i)
		for _, g := range callee.Given {
			switch {
			case g.Param != param:
			case len(g.Path) > 0 && slices.ContainsFunc(g.Cases, shows):
				c.field(arg, g.Path)
			case len(g.Path) == 0 && arg.Op == ssa.Const && c.Kind(arg) == index.Outcome:
				for _, ending := range g.Cases {
					if ending.Results.Has(label.Holds) {
						c.gap(call, ending.Results)
					}
				}
			}
		}
	}
}

// captured adds the fields of captured values with which a closure does something wrong.
func (c *collector) captured(closure *ssa.Value) {
	if closure.Site.Summary == nil || closure.Object != nil {
		return
	}
	for _, g := range closure.Site.Summary.Given {
		v := closure.Captured(g.Param)
		if v != nil && len(g.Path) > 0 && slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return c.Fault != "" }) {
			c.field(v, g.Path)
		}
	}
}

// field adds a field of v that the function does not read itself.
func (c *collector) field(v *ssa.Value, steps []int) {
	field := index.FieldAt(v.Type, steps)
	if field == nil {
		return
	}
	for object := range v.Objects() {
		if object.Op != ssa.Const && object.Op != ssa.Ref {
			c.holder(object.Root(), slices.Concat(object.Path(), steps), field.Type(), nil)
		}
	}
}

// askedErrors adds the errors, of whatever origin, that a call such as FromError asks for an abstention.
func (c *collector) askedErrors(call *ssa.Value) {
	if !asksForAbstention(call) {
		return
	}
	for _, arg := range call.Written() {
		if root := arg.Root(); c.Kind(arg) == index.Error && root.Op != ssa.Const {
			c.mayCarry(root, arg.Path(), arg, index.Error, value.Abstaining(index.Error).Within(arg.Path()...))
		}
	}
}

func asksForAbstention(call *ssa.Value) bool {
	return call.Callee().Plays(summary.Extract) || call.Callee().Has(summary.Discerns)
}
