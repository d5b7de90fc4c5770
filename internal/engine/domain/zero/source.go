package zero

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

type source struct {
	event.Source
	start   *value.Value // of the root
	watches []*preset.Watch

	// condition is set if only some callers hand the function a missing value.
	condition *condition
}

// isInside says whether the source is some element or attribute of a known collection.
func (s *source) isInside() bool {
	return slices.ContainsFunc(s.watches, func(w *preset.Watch) bool { return w.Sink.Handed == preset.UnpackedInside })
}

// isForCallback says whether the source repeats one that is run for the summary, to report in a function that is called through a slot.
func (s *source) isForCallback() bool { return s.condition != nil && !s.condition.isRequest }

// summaryLimit bounds the runs that are made only for one function's summary, since each may cover the whole function.
// Its callers still check their own use of the values past the limit.
const summaryLimit = 128

// isFromRequest says whether the source is watched because it comes from a framework's request.
func (s *source) isFromRequest() bool { return s.watches != nil && s.watches[0].Source.Request != nil }

type collector struct {
	*function
	runs       []domain.Run
	seen       map[domain.Key]bool
	order      int
	forSummary int  // how many of the runs are only for the summary
	unpacks    bool // the function unpacks a collection or an object
}

// Runs lists a run for each value of a preset's type that a watch applies to, or that a caller may ask about.
func Runs(unit *domain.Unit) []domain.Run {
	summariseConsequences(unit)
	c := &collector{function: &function{Unit: unit}}
	c.vetted = slices.ContainsFunc(unit.Func.Values, c.vets)
	c.unpacks = slices.ContainsFunc(unit.Func.Values, looksInside)
	c.summariseHabits()
	for _, v := range unit.Func.Values {
		c.order = v.ID
		c.byType(v)
	}
	for _, v := range unit.Func.Values {
		c.order = len(unit.Func.Values) + v.ID
		switch v.Op {
		case ssa.Param:
			c.insideParameter(v)
		case ssa.Call:
			c.insideArguments(v)
			c.passedRequest(v)
			c.parsedReceiver(v)
			c.oneSidedTest(v)
			c.decoding(v)
		}
	}
	return c.runs
}

func (c *collector) add(s *source) {
	key := domain.KeyOf(&s.Source)
	if c.seen[key] || s.SummaryOnly && c.forSummary == summaryLimit {
		return
	}
	if s.SummaryOnly {
		c.forSummary++
	}
	if c.seen == nil {
		c.seen = map[domain.Key]bool{}
	}
	c.seen[key] = true
	domain.Locate(&s.Source)
	c.runs = append(c.runs, domain.Run{Source: &s.Source, Order: c.order, Solve: func(l event.Listener) { s.solve(c.function, l) }})
}

func (c *collector) lenient(t types.Type) *summary.Model {
	if m := c.Index.Model(t); m != nil && m.Lenient {
		return m
	}
	return nil
}

// byType adds v, or those of its results that have a preset's type.
func (c *collector) byType(v *ssa.Value) {
	var tuple *types.Tuple
	switch {
	case v.Op == ssa.Call && c.Originates(v):
		tuple = v.Site.Signature.Results()
	case domain.RangesOverStream(v):
		tuple = v.Type.(*types.Tuple)
	case c.lenient(v.Type) != nil && (v.Op == ssa.Param || c.Arises(v)):
		c.watched(v.Root(), v.Path(), c.lenient(v.Type), v)
	}
	for i := range tuple.Len() {
		if m := c.lenient(tuple.At(i).Type()); m != nil && c.MayAbstain(v, i) && v.Result(i) != nil {
			c.watched(v, v.ResultPath(i), m, v.Result(i))
		}
	}
}

// watched adds the part of root at the path. The value read is that part, or else what it lies in.
func (c *collector) watched(root *ssa.Value, steps []int, m *summary.Model, read *ssa.Value) {
	// Whether a captured value has been guarded is known only where the closure is made.
	if m == c.Exempt && !m.IsEnum() || root.IsCaptured() {
		return
	}
	s := &source{
		Source: event.Source{Domain: event.Zero, Root: root, Path: steps, Part: read, Kind: index.Modelled, Model: m, State: len(m.States) - 1},
		start:  value.Of(label.Holds).Within(steps...),
	}
	var watches, forCallers []*preset.Watch
	var scope *preset.Source
	applies := false
	for _, w := range c.Index.PresetWatches(m) {
		if w.Source != scope { // rows in a run often share it
			scope, applies = w.Source, c.inScope(w.Source, s)
		}
		if applies {
			watches = append(watches, w)
		} else if scope.Request != nil {
			forCallers = append(forCallers, w)
		}
	}
	if s.SummaryOnly = watches == nil; s.SummaryOnly {
		if watches = forCallers; root.Op != ssa.Param || !c.hasSomethingToTell(watches) {
			return
		}
	}
	if slices.ContainsFunc(watches, isAboutAsking) && c.zeroMeansLeftOut(watches[0].Source, s) {
		watches = solve.Without(watches, isAboutAsking)
	}
	whole := *s
	s.watches = solve.Without(watches, func(w *preset.Watch) bool { return w.Sink.Handed == preset.UnpackedInside })
	switch {
	case !s.isFromRequest():
	case s.SummaryOnly:
		c.addForCallback(*s)
	case root == c.request(s.watches[0].Source):
		s.start, s.condition = value.Join(s.start, implied(s)), c.conditionOf(s, true)
	}
	c.add(s)
	c.addInside(whole, watches) // second, so that a call which fails for both is reported for the whole
}

// hasSomethingToTell says whether a caller could learn from a run: by a watch of its own, or from a result that is no struct or collection.
func (c *collector) hasSomethingToTell(forCallers []*preset.Watch) bool {
	for result := range c.Func.Signature.Results().Variables() {
		if t := result.Type(); index.IsPointer(t) || c.lenient(t) != nil || index.Fields(t) == nil {
			return true
		}
	}
	return forCallers != nil
}

// addInside adds a run in which the source is known, but one of its elements or attributes is not.
func (c *collector) addInside(s source, watches []*preset.Watch) {
	t := s.Part.Type
	if field := index.FieldAt(s.Root.Type, s.Path); field != nil {
		t = field.Type()
	}
	s.watches = solve.Without(watches, func(w *preset.Watch) bool { return w.Sink.ByTest || w.Sink.Handed == preset.Unpacked })
	if c.unpacks && s.isInside() && preset.HasInside(t) {
		s.Path = append(slices.Clip(s.Path), summary.Member)
		s.start = value.Of(label.Holds).Within(s.Path...)
		c.add(&s)
	}
}

// addForCallback adds a run that reports in a function which is stored in a slot, if a missing value is handed to that slot.
func (c *collector) addForCallback(s source) {
	if s.condition, s.SummaryOnly = c.conditionOf(&s, false), false; s.condition != nil {
		c.add(&s)
	}
}

// implied returns the value of a request in which a second field is missing because the source's is.
func implied(s *source) *value.Value {
	name := s.watches[0].Source.Implies[s.requestField()]
	if name == "" {
		return nil
	}
	_, steps, _ := types.LookupFieldOrMethod(s.Root.Type, true, nil, name)
	if steps == nil {
		return nil
	}
	return value.Of(label.Holds).Within(steps...)
}

// parsedReceiver adds the value that a custom type embeds, where a method of that type demands a known one.
func (c *collector) parsedReceiver(call *ssa.Value) {
	if !has(call, preset.Parses) {
		return
	}
	receiver := withoutRef(call.Args[0])
	for _, part := range c.Index.Parts(receiver.Type) {
		if m := c.lenient(part.Type); m != nil {
			c.watched(receiver.Root(), slices.Concat(receiver.Path(), part.Path), m, receiver)
		}
	}
}

// insideParameter adds the members of a list of a preset's values, and a generic value whose constraint is a preset's interface.
func (c *collector) insideParameter(v *ssa.Value) {
	t, steps := v.Type, []int(nil)
	if member := index.Member(t); member != nil {
		t, steps = member, []int{summary.Member}
	}
	generic, isGeneric := t.(*types.TypeParam)
	if isGeneric {
		t = generic.Constraint()
	}
	if m := c.lenient(t); m != nil && (isGeneric || steps != nil) && !m.IsEnum() {
		c.watched(v, steps, m, v)
	}
}

// insideArguments adds the fields of arguments that the callee looks at, as in validate(&config).
func (c *collector) insideArguments(call *ssa.Value) {
	if call.Callee() == nil {
		return
	}
	for _, g := range call.Callee().Given {
		path := g.Path
		if n := len(path); n > 0 && path[n-1] == summary.Member {
			path = path[:n-1] // [collector.addInside] adds the rest
		}
		if g.State == 0 || len(path) == 0 || g.Param >= call.Site.Written {
			continue
		}
		arg := withoutRef(call.Args[g.Param])
		isLiteral := arg.Root().Op == ssa.Const || arg.Root().Op == ssa.Update
		if field := index.FieldAt(arg.Type, path); field != nil && c.lenient(field.Type()) != nil && !isLiteral {
			c.watched(arg.Root(), slices.Concat(arg.Path(), path), c.lenient(field.Type()), arg)
		}
	}
}

// oneSidedTest adds a call that looks a value up in a list and compares it with a watch's constant, unless the list is asked anything else.
func (c *collector) oneSidedTest(call *ssa.Value) {
	asksMore := func(v *ssa.Value) bool {
		if v.Op != ssa.Call || v.Site.Callee == nil || v.Site.Callee == call.Site.Callee || v.Site.Written < 2 {
			return false
		}
		return ssa.Equal(v.Args[0], call.Args[0]) && ssa.Equal(v.Args[1], call.Args[1])
	}
	if !has(call, preset.TestsOneSide) || slices.ContainsFunc(c.Func.Values, asksMore) {
		return
	}
	for _, part := range c.Index.Parts(index.Member(call.Site.Signature.Params().At(0).Type())) {
		if m := c.lenient(part.Type); m != nil {
			c.add(&source{
				Source:  event.Source{Domain: event.Zero, Root: call, Model: m, State: len(m.States) - 1},
				start:   value.New(label.Presence|oneSided, summary.False).From(call),
				watches: solve.Without(c.Index.PresetWatches(m), func(w *preset.Watch) bool { return w.Source.Against == "" }),
			})
		}
	}
}
