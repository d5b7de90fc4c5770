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
}

// isFromRequest says whether the source is watched because it comes from a framework's request.
func (s *source) isFromRequest() bool { return s.watches != nil && s.watches[0].Source.Request != nil }

type collector struct {
	*domain.Unit
	runs  []domain.Run
	seen  map[domain.Key]bool
	order int
}

// Runs lists a run for each value of a preset's type that a watch applies to, or that a caller may ask about.
func Runs(unit *domain.Unit) []domain.Run {
	summariseConsequences(unit)
	c := &collector{Unit: unit}
	for _, v := range unit.Func.Values {
		c.order = v.ID
		c.byType(v)
	}
	for _, v := range unit.Func.Values {
		c.order = len(unit.Func.Values) + v.ID
		if v.Op == ssa.Param {
			c.insideParameter(v)
		} else if v.Op == ssa.Call {
			c.insideArguments(v)
			c.oneSidedTest(v)
		}
	}
	return c.runs
}

func (c *collector) add(s *source) {
	key := domain.KeyOf(&s.Source)
	if c.seen[key] {
		return
	}
	if c.seen == nil {
		c.seen = map[domain.Key]bool{}
	}
	c.seen[key] = true
	domain.Locate(&s.Source)
	c.runs = append(c.runs, domain.Run{Source: &s.Source, Order: c.order, Solve: func(l event.Listener) { s.solve(c.Unit, l) }})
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
	var forCallers []*preset.Watch
	var scope *preset.Source
	applies := false
	for _, w := range c.Index.PresetWatches(m) {
		if w.Source != scope { // rows in a run often share it
			scope, applies = w.Source, c.inScope(w.Source, read)
		}
		if applies {
			s.watches = append(s.watches, w)
			s.start = value.Join(s.start, implied(scope, read))
		} else if scope.Request != nil {
			forCallers = append(forCallers, w)
		}
	}
	if s.SummaryOnly = s.watches == nil; s.SummaryOnly {
		if s.watches = forCallers; root.Op != ssa.Param {
			return
		}
	}
	c.add(s)
}

// implied returns the value of a request in which a second field is missing because the field v is.
func implied(scope *preset.Source, v *ssa.Value) *value.Value {
	if v.Op != ssa.Field || v.Object == nil || v.Args[0].Op != ssa.Param || scope.Implies[v.Object.Name()] == "" {
		return nil
	}
	_, steps, _ := types.LookupFieldOrMethod(v.Args[0].Type, true, nil, scope.Implies[v.Object.Name()])
	if steps == nil {
		return nil
	}
	return value.Of(label.Holds).Within(steps...)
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
		if g.State == 0 || len(g.Path) == 0 || g.Param >= call.Site.Written {
			continue
		}
		arg := call.Args[g.Param]
		for arg.Op == ssa.Ref {
			arg = arg.Args[0]
		}
		isLiteral := arg.Root().Op == ssa.Const || arg.Root().Op == ssa.Update
		if field := index.FieldAt(arg.Type, g.Path); field != nil && c.lenient(field.Type()) != nil && !isLiteral {
			c.watched(arg.Root(), slices.Concat(arg.Path(), g.Path), c.lenient(field.Type()), arg)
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
