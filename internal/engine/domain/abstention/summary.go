package abstention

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
)

// A pathSummary is what a path has done that the function's callers must know, whatever any test said.
type pathSummary struct {
	counts bool          // a counter has moved
	harms  bool          // something adverse has been reached
	into   summary.Reach // where the abstention has been stored
}

// A summariser gathers how the paths of one run end.
type summariser struct {
	cases    []summary.Case
	uses     []summary.Use
	discerns bool // the function has asked an error whether it carries

	needsRecord bool // see [summary.Given]
}

// noteUse records the use of a parameter before the abstention beside it is tested.
func (s *summariser) noteUse(a *value.Value, as summary.Usage) {
	param := a.Find(label.Handed).Origin()
	if param == nil || param.Root().Op != ssa.Param && param.Root().Op != ssa.Outer {
		return
	}
	use := summary.Use{Param: param.Root().Index, Path: param.Path(), As: as}
	i := slices.IndexFunc(s.uses, func(old summary.Use) bool { return old.Param == use.Param && slices.Equal(old.Path, use.Path) })
	if i < 0 {
		s.uses = append(s.uses, use)
	} else {
		s.uses[i].As = min(s.uses[i].As, as)
	}
}

// noteEnding records how a path ends: with the results of ret, or without returning if ret is nil.
func (r *run) noteEnding(p *path, ret *ssa.Value) {
	var c summary.Case
	switch o, did := p.State.obligation, p.State.summary; {
	case r.Source.Summarised():
		c = summary.Case{
			Halts: ret == nil, Match: p.Error.Verdict, Fails: p.Failing, Fault: p.Broken,
			Carried: o.released || o.delegated || ret != nil && r.returnsText(p, ret.Args, r.Func.Signature.Results()),
			Excused: !p.Tested && p.Test == nil && !o.classified,
			Into:    did.into, Counts: did.counts, Harms: did.harms, Body: p.State.response.carries,
		}
		if c.Body == summary.False && p.State.response.failed == summary.True {
			c.Body = summary.Unsure // Carried says all that matters
		}
	case ret == nil || p.Error.Verdict == summary.Ordinary:
		return
	}
	if ret != nil {
		c.Results = r.resultShape(p, ret)
	}
	r.summariser.cases = domain.AddCase(r.summariser.cases, c)
}

func (r *run) resultShape(p *path, ret *ssa.Value) *summary.Shape {
	// Where the caller answers for the results, it must see what the abstention has decided.
	var labels label.Set
	callerAnswers := r.Source.SummaryOnly && !p.Asked && r.Source.Purpose == event.Decides
	if callerAnswers && r.Source.Recorded() && !p.AnyHas(ret.Args, label.Holds) {
		labels = label.Dependent | label.Presence | label.Laundered
	}
	return r.Results(p, ret, labels, func(shape *summary.Shape, a *value.Value, t types.Type) {
		onlyPassesOn := r.Source.Param >= 0 && !p.State.obligation.collected && shape.Wrapper == ""
		if onlyPassesOn && r.Index.Kind(t) == index.Error && a.Has(label.Holds) {
			shape.Labels &^= label.Mixed // that is for the argument to say
		}
		if r.Source.Purpose == event.Classifies {
			shape.Labels |= a.AllLabels()&label.Category | label.Detail
		}
	})
}

// noteIterator marks a function that hands a carrying error to its yield parameter.
func (r *run) noteIterator(p *path, call *ssa.Value) {
	args := call.Written()
	if call.CalledParam() < 0 || len(args) != 2 || !r.Source.Recorded() || r.Source.Summarised() {
		return
	}
	if r.Kind(args[1]) == index.Error && p.Value(args[1]).Has(label.Holds) {
		r.Summary.Marks |= summary.Yields
	}
}

// summarise adds to the function's summary what callers need to know of this run.
func (r *run) summarise() {
	s := r.Source
	if r.summariser.discerns && s.Param >= 0 {
		r.Summary.Marks |= summary.Discerns
	}
	switch {
	case s.Callback >= 0:
		r.summariseCallback()
	case s.Param >= 0:
		r.summariseParameter()
	case s.Recorded() && (!s.SummaryOnly || r.summariser.discerns):
		for _, c := range r.summariser.cases {
			r.summariseGaps(c.Results)
		}
	}
}

func (r *run) summariseParameter() {
	cases := r.summariser.cases
	if r.Boundary {
		return
	}
	// An attempt to record the abstention counts, although it may fail.
	if slices.ContainsFunc(cases, summary.Case.Keeps) {
		for i, c := range cases {
			cases[i].Carried = c.Carried || c.Fails && c.Into == 0 && !c.Results.Has(label.Holds|label.Dependent)
		}
	}
	handles := slices.ContainsFunc(cases, func(c summary.Case) bool { return c.Keeps() || c.Results.Has(label.Holds) })
	for i, c := range cases {
		cases[i].Excused = c.Excused && handles && !c.Results.Has(label.Holds)
	}
	for i := range cases {
		if r.source.hidden {
			cases[i].Fault = "" // each part that the function reads has a run of its own, which reports it
		}
	}
	if r.Faulty {
		cases = []summary.Case{{Carried: true, Results: r.reportedResults()}} // the fault is reported here, and is not the caller's as well
	} else if r.Source.Purpose == event.Tests {
		r.summarisePredicate(cases)
	}
	r.Summary.Given = append(r.Summary.Given, summary.Given{
		Param: r.Source.Param, Path: r.Source.Path, State: r.Source.State, Cases: cases, Uses: r.summariser.uses,
		NeedsRecord: r.summariser.needsRecord,
	})
}

// reportedResults frees the function's callers to use a default that has been reported in it. One fault needs one allow.
func (r *run) reportedResults() *summary.Shape {
	if !r.returnsDefault {
		return nil
	}
	results := &summary.Shape{}
	for i := range r.Func.Signature.Results().Len() {
		results.Parts = append(results.Parts, &summary.Shape{Step: i, Labels: label.Exempt})
	}
	return results
}

// summarisePredicate labels the result as the parameter's presence, if the abstention alone decides it.
func (r *run) summarisePredicate(cases []summary.Case) {
	cases = solve.Without(cases, func(c summary.Case) bool { return c.Match == summary.Ordinary })
	if len(cases) == 0 {
		return
	}
	verdict := cases[0].Results.At(0).Says()
	if verdict == summary.Unsure || slices.ContainsFunc(cases, func(c summary.Case) bool { return c.Results.At(0).Says() != verdict }) {
		return
	}
	for _, c := range cases {
		c.Results.At(0).Labels = label.Presence
	}
	r.Summary.Marks |= summary.Tests
	if !r.Source.SummaryOnly || r.summariser.discerns || r.Source.Recordless() {
		r.Summary.Marks |= summary.Predicate
	}
}

// summariseGaps notes an abstention in results whose types do not show it: an error, a struct or a text.
func (r *run) summariseGaps(results *summary.Shape) {
	const shown = label.Holds | label.Text
	for i := range r.Func.Signature.Results().Len() {
		shape, kind := results.At(i), r.Index.Kind(r.Func.Signature.Results().At(i).Type())
		if kind.Abstains() || !shape.Has(label.Holds) && (!shape.Has(label.Text) || kind != index.Plain) {
			continue
		}
		if kind == index.Error {
			r.Summary.Marks |= summary.Carries
		}
		gap := value.OfShape(&summary.Shape{Parts: []*summary.Shape{shape}}, nil, nil)
		gaps := r.Summary.Gaps
		if n := slices.IndexFunc(gaps, func(old *summary.Shape) bool {
			return slices.Equal(value.OfShape(old, nil, nil).PathTo(shown), gap.PathTo(shown))
		}); n >= 0 {
			gaps[n] = value.Join(value.OfShape(gaps[n], nil, nil), gap).Shape(label.All, false)
		} else {
			r.Summary.Gaps = append(gaps, gap.Shape(label.All, false))
		}
	}
}

// summariseCallback says what becomes of an abstention that a function parameter returns.
func (r *run) summariseCallback() {
	use, kept := r.Summary.EnsureCallback(r.Source.Callback), false
	for _, c := range r.summariser.cases {
		if c.Match != summary.Ordinary {
			use.Passes = use.Passes || c.Results.Has(label.Holds)
			use.Charges = use.Charges || c.Fault.Punishes()
			use.Kept = use.Kept || c.Into == summary.Param(0) && r.Func.Signature.Recv() != nil
			kept = kept || c.Keeps()
		}
	}
	use.Kept = use.Kept && !use.Passes
	use.Drops = !use.Passes && !kept && !r.Faulty
}
