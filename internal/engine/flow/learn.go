package flow

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// caseLimit bounds the ways to end that a summary lists for one parameter. Past it, the callee counts as unread.
const caseLimit = 24

// noteUse records that a parameter is used before the abstention beside it is tested.
func (r *run) noteUse(param *ssa.Value, as rule.Name) {
	root := param.Root()
	if root.Op != ssa.Param && root.Op != ssa.Outer {
		return
	}
	use := summary.Use{Param: root.Index, Path: param.Path(), Rule: as}
	i := slices.IndexFunc(r.uses, func(old summary.Use) bool { return old.Param == use.Param && slices.Equal(old.Path, use.Path) })
	if i < 0 {
		r.uses = append(r.uses, use)
	} else if as.Rank() < r.uses[i].Rule.Rank() {
		r.uses[i] = use
	}
}

// record notes how a path ends: with the results of ret, or without returning if ret is nil.
func (r *run) record(s *state, ret *ssa.Value) {
	c := summary.Case{
		Halts: ret == nil, Match: s.match, Carried: s.is(released | delegated), Into: s.into,
		Body: s.body, Counts: s.is(counted), Harms: s.is(harmed), Fault: s.fault,
	}
	c.Fails, c.Excused = s.is(failing), !s.is(tested) && s.test == nil
	if ret != nil {
		c.Results = r.resultShape(s, ret)
		c.Carried = c.Carried || r.rendersOut(s, ret.Args, r.Func.Signature.Results())
	}
	if !r.source.summarised() {
		if c = (summary.Case{Results: c.Results}); s.match == summary.Ordinary || ret == nil {
			return
		}
	}
	if len(r.cases) <= caseLimit && !slices.ContainsFunc(r.cases, func(old summary.Case) bool { return reflect.DeepEqual(old, c) }) {
		r.cases = append(r.cases, c)
	}
}

func (r *run) resultShape(s *state, ret *ssa.Value) *summary.Shape {
	tags := holds | text | mixed | payload | handed
	carries := r.anyHas(s, ret.Args, holds)
	if r.source.probe && !s.is(awake) && r.source.manner == deciding && r.source.world == recorded && !carries {
		tags |= chosen | presence | laundered
	}
	if !carries {
		tags &^= payload | handed
	}
	all := &summary.Shape{}
	for i, result := range ret.Args {
		f := r.fact(s, result)
		shape := shapeOf(f, tags, carries)
		declared := r.Func.Signature.Results().At(i).Type()
		kind, boolean := r.Index.Kind(declared), index.IsBasic(declared, types.IsBoolean)
		if kind == index.Error && f.has(holds) {
			shape = &summary.Shape{Tags: f.deep & (holds | mixed), Wrapper: f.find(holds).wrapper}
			if r.source.param >= 0 && !s.is(collected) && shape.Wrapper == "" {
				shape.Tags &^= mixed // that is for the argument to say
			}
		}
		if shape == nil {
			shape = &summary.Shape{}
		}
		if boolean && !shape.Has(payload|handed) || kind.Signals() {
			shape.Truth = r.truth(s, result)
		}
		switch {
		case r.source.world == unknownEffect && boolean && shape.Truth != summary.Unsure:
			shape.Tags = presence
		case r.source.world == unknownEffect && kind == index.Error && shape.Truth != summary.False:
			shape.Tags, shape.Truth = holds, summary.True
			if f != nil {
				shape.Wrapper = f.wrapper
			}
		case r.source.manner == inspecting:
			shape.Tags |= f.flat(detail|labelled).clone().tags | detail
		}
		if shape.Step = i; !reflect.DeepEqual(shape, &summary.Shape{Step: i}) {
			all.Parts = append(all.Parts, shape)
		}
	}
	if all.Parts == nil {
		return nil
	}
	return all
}

// shapeOf keeps the tags of f that a caller should see. Beside the abstention, what it spoilt is payload.
func shapeOf(f *fact, tags summary.Tag, beside bool) *summary.Shape {
	if f == nil {
		return nil
	}
	shape := &summary.Shape{Tags: f.tags & tags}
	if tags&chosen != 0 && f.is(partial|tally|count) {
		shape.Tags |= chosen
	}
	if beside && !f.has(holds) && (f.is(standIn|partial) || f.is(chosen) && f.origin.IsZero()) {
		shape.Tags = payload
	}
	if shape.Tags&handed != 0 {
		shape.Param = f.origin.Root().Index
	}
	if f.has(holds) {
		shape.Truth = f.truth
	}
	for _, p := range f.parts {
		if part := shapeOf(p.fact, tags, beside); part != nil {
			part.Step = p.step
			shape.Parts = append(shape.Parts, part)
		}
	}
	if shape.Tags == 0 && shape.Parts == nil {
		return nil
	}
	return shape
}

// learn adds to the summary what callers need to know of this run.
func (r *run) learn() {
	learned, source := &r.result.Learned, r.source
	if r.discerns && source.param >= 0 {
		learned.Marks |= summary.Discerns
	}
	switch {
	case source.world == watched:
		r.learnWatched()
	case source.callback >= 0:
		r.learnCallback()
	case source.param >= 0:
		r.learnGiven()
	case source.world == unknownEffect:
		for _, c := range r.cases {
			learned.Unknown = appendNew(learned.Unknown, cmpShape(c.Results))
		}
	case source.world == recorded && (!source.probe || r.discerns):
		for _, c := range r.cases {
			r.learnGaps(c.Results)
		}
	}
}

// cmpShape gives "nothing" a shape, since a list cannot be encoded with a nil in it.
func cmpShape(shape *summary.Shape) *summary.Shape {
	if shape == nil {
		return &summary.Shape{}
	}
	return shape
}

func appendNew(shapes []*summary.Shape, shape *summary.Shape) []*summary.Shape {
	if len(shapes) >= caseLimit || slices.ContainsFunc(shapes, func(old *summary.Shape) bool { return reflect.DeepEqual(old, shape) }) {
		return shapes
	}
	return append(shapes, shape)
}

func (r *run) learnGiven() {
	if len(r.cases) > caseLimit || r.Boundary {
		return
	}
	g := summary.Given{Param: r.source.param, Path: r.source.Path, State: r.source.State, Cases: r.cases, Uses: r.uses}
	// An attempt to record the abstention counts, although it may fail.
	if slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return c.Carried || c.Into != 0 }) {
		for i, c := range g.Cases {
			g.Cases[i].Carried = c.Carried || c.Fails && c.Into == 0 && !c.Results.Has(holds|chosen)
		}
	}
	deals := slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return c.Carried || c.Into != 0 || c.Results.Has(holds) })
	for i, c := range g.Cases {
		g.Cases[i].Excused = c.Excused && deals && !c.Results.Has(holds)
	}
	switch {
	case len(r.sightings) > 0:
		// The fault is reported here, and is not the caller's as well.
		g.Cases = []summary.Case{{Carried: true}}
	case r.source.manner == testing:
		r.learnPredicate(g.Cases)
	}
	r.result.Learned.Given = append(r.result.Learned.Given, g)
}

// learnPredicate marks a result as the parameter's presence, if the abstention alone decides it.
func (r *run) learnPredicate(cases []summary.Case) {
	verdict := summary.Unsure
	for _, c := range cases {
		if c.Match == summary.Ordinary {
			continue
		}
		says := c.Results.At(0).Says()
		if says == summary.Unsure || says == -verdict {
			return
		}
		verdict = says
	}
	for _, c := range cases {
		if c.Match != summary.Ordinary {
			c.Results.At(0).Tags = presence
		}
	}
	if verdict != summary.Unsure {
		r.result.Learned.Marks |= summary.Tests
	}
	if verdict != summary.Unsure && (!r.source.probe || r.discerns || r.source.world == recordless) {
		r.result.Learned.Marks |= summary.Predicate
	}
}

// learnGaps notes an abstention in results whose types do not show it: an error, a struct or a text.
func (r *run) learnGaps(results *summary.Shape) {
	learned := &r.result.Learned
	for i := range r.Func.Signature.Results().Len() {
		shape, kind := results.At(i), r.Index.Kind(r.Func.Signature.Results().At(i).Type())
		if kind.Abstains() || !shape.Has(holds) && (!shape.Has(text) || kind != index.Plain) {
			continue
		}
		if kind == index.Error {
			learned.Marks |= summary.Carries
		}
		gap := factOf(&summary.Shape{Parts: []*summary.Shape{shape}}, nil, nil)
		path := pathTo(gap, holds|text)
		if n := slices.IndexFunc(learned.Gaps, func(old *summary.Shape) bool {
			return slices.Equal(pathTo(factOf(old, nil, nil), holds|text), path)
		}); n >= 0 {
			learned.Gaps[n] = shapeOf(join(factOf(learned.Gaps[n], nil, nil), gap), ^summary.Tag(0), false)
		} else {
			learned.Gaps = append(learned.Gaps, shapeOf(gap, ^summary.Tag(0), false))
		}
	}
}

func (r *run) learnCallback() {
	learned := &r.result.Learned
	if learned.Callback(r.source.callback) == nil {
		learned.Callbacks = append(learned.Callbacks, summary.Callback{Param: r.source.callback})
	}
	use := learned.Callback(r.source.callback)
	if r.source.world == unknownEffect {
		use.Repeats = use.Repeats || r.repeats
		for _, stop := range r.stops {
			if !slices.Contains(r.ignoredStops, stop) && !slices.Contains(use.StopsOn, stop) {
				use.StopsOn = append(use.StopsOn, stop)
			}
		}
		return
	}
	kept := false
	for _, c := range r.cases {
		if c.Match != summary.Ordinary {
			use.Passes = use.Passes || c.Results.Has(holds)
			use.Charges = use.Charges || c.Fault == rule.Penalty
			use.Kept = use.Kept || c.Into == summary.Param(0) && r.Func.Signature.Recv() != nil
			kept = kept || c.Carried || c.Into != 0
		}
	}
	use.Kept = use.Kept && !use.Passes
	use.Drops = !use.Passes && !kept && len(r.sightings) == 0
}
