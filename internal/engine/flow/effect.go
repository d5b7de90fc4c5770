package flow

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// dispatch adds a call of an effect, or of a parameter that may be one, whose outcome is unknown.
func (c *collector) dispatch(call *ssa.Value) {
	callee, results := call.Callee(), call.Site.Signature.Results()
	probe := calledParam(call) >= 0
	if !probe && (callee == nil || len(callee.Effects) == 0 || callee.Has(summary.Drains)) {
		return
	}
	var facts []*fact
	if callee != nil {
		for _, shape := range callee.Unknown {
			f := factOf(shape, call, nil)
			if results.Len() == 1 {
				f = f.at(0)
			}
			facts = append(facts, f)
		}
	}
	for i := range results.Len() {
		if kind := c.Index.Kind(results.At(i).Type()); facts == nil && (kind == index.Outcome || kind.Signals()) {
			facts = append(facts, abstaining(kind).within(resultPath(call, i)))
		}
	}
	for i, f := range facts {
		c.add(&Source{Root: call, world: unknownEffect, State: i, fact: f, probe: probe})
	}
}

func (r *run) sameEffect(v *ssa.Value) bool {
	if r.source.callback >= 0 {
		return calledParam(v) == r.source.callback
	}
	c := v.Callee()
	return c != nil && !c.Has(summary.Drains) && slices.ContainsFunc(c.Effects, func(name string) bool {
		return slices.Contains(r.source.Root.Callee().Effects, name)
	})
}

// dispatch applies law 4 to a further call of the effect, and says whether s goes on.
func (r *run) dispatch(s *state, v *ssa.Value) bool {
	if s.steerTags&answer != 0 && r.decides(s.steer.Block) {
		return false
	}
	if !r.sameOperation(s, v) {
		return true
	}
	if r.source.callback >= 0 {
		r.repeats = true
		r.ignoredStops = append(r.ignoredStops, s.wrapper)
		return false
	}
	r.sight(s, Sighting{Kind: Resent, Instr: v, silent: s.silent})
	return false
}

// decides says whether some arm of a branch does without the effect, so that the branch decides whether it is sent.
func (r *run) decides(branch *ssa.Block) bool {
	seen := ssa.NewSet(len(r.Func.Blocks))
	for work := []*ssa.Block{branch}; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b == branch.Ipdom || len(b.Succs) == 0 {
			return true
		}
		if seen.Add(b.Order) && (b == branch || !slices.ContainsFunc(b.Instrs, func(v *ssa.Value) bool { return v.Op == ssa.Call && r.sameEffect(v) })) {
			for _, e := range b.Succs {
				work = append(work, e.To)
			}
		}
	}
	return false
}

// awaitsReconciler says whether a reconciler's answer would end the path's uncertainty.
func (r *run) awaitsReconciler(s *state) bool {
	return r.source.world >= notArrived || r.source.world == recorded && !s.is(lapsed) && (s.is(tested) || r.fromEffect())
}

// reconcile forks the path on which a reconciler abstains or fails, and returns its result on the path on which it answers.
func (r *run) reconcile(s *state, v *ssa.Value) *fact {
	results := v.Site.Signature.Results()
	var known *fact
	for i := range results.Len() {
		f := tagged(answer, summary.Unsure)
		if kind := r.Index.Kind(results.At(i).Type()); kind == index.Outcome || kind.Signals() && results.Len() > 1 {
			silent := *s
			silent.silent = v
			silent.bind(v, tagged(0, summary.True).within(resultPath(v, i)))
			r.fork(silent)
			if f = tagged(0, summary.False); kind == index.Outcome {
				f = f.with(summary.Member, tagged(answer, summary.Unsure))
			}
		}
		known = join(known, f.within(resultPath(v, i)))
	}
	if r.source.world != unknownEffect {
		s.lapse()
		s.facts = without(s.facts, func(b binding) bool { return r.source.world == notArrived })
	}
	return known
}

// retry follows the edges of a Retry. Only an effect's unknown outcome cares that the callback runs again.
func (r *run) retry(s *state, v *ssa.Value) {
	if r.source.world == unknownEffect && r.truth(s, v.Args[0]) != summary.False && r.repeatsAfter(r.fact(s, v.Args[0]), v) {
		again := *s
		again.flags, again.retrier = s.flags|lastResort, v
		r.stops = append(r.stops, v.Site.Summary.Callback(v.Index).StopsOn...)
		r.follow(again, 0)
	}
	r.follow(*s, 1)
}

// repeatsAfter says whether a retry helper, with the options that it is given, goes round after the error f.
func (r *run) repeatsAfter(f *fact, v *ssa.Value) bool {
	if f.has(answer) {
		return false
	}
	stopped := f != nil && f.wrapper != "" && slices.Contains(v.Site.Summary.Callback(v.Index).StopsOn, f.wrapper)
	var options summary.Mark
	for _, arg := range v.Site.Call.Written() {
		options |= r.Index.Options(arg)
	}
	if options&summary.Overrides != 0 && options&summary.LiftsLimit == 0 && !v.Site.Summary.Has(summary.Inferred) {
		stopped = false
	}
	return !stopped && options&summary.Cautious == 0
}
