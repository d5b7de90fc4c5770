package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// consequences applies law 3 to what a call does, whatever its arguments are.
func (r *run) consequences(s *state, v *ssa.Value) {
	if r.source.world > recordless {
		return
	}
	c, args := v.Callee(), v.Written()
	if r.Index.WritesBody(v) {
		r.respond(s, v, r.anyHas(s, args, holds|text))
	}
	if c != nil && index.Through(v, c.Counts) != 0 && !c.Has(summary.Boundary) {
		if slices.ContainsFunc(args, func(arg *ssa.Value) bool {
			return r.fact(s, arg).has(labelled) && !index.IsBasic(arg.Type, types.IsNumeric)
		}) {
			r.carry(s)
		} else {
			r.move(s, v, c.Harm)
		}
	}
	if s.region == nil && s.steer == nil && !r.source.summarised() {
		return
	}
	sink := c.Plays(summary.Log) || c.Plays(summary.Print) || c.Plays(summary.Emit) || c.Has(summary.Quiet) && !c.Has(summary.Pure)
	if r.reachesAdverse(v) {
		r.harm(s, v, c.HarmOr(v.Site.Callee))
	}
	if sink && r.source.world == recordless && s.region != nil {
		r.carry(s) // without a record, saying that there is no value is all that a log can do
	}
	if sink || index.IsPure(v) || c.Has(summary.Boundary) {
		return
	}
	for _, arg := range args {
		if harm := r.Index.Harm(arg, r.Foreclosed); harm != nil {
			r.harm(s, v, harm.Name())
		}
	}
	if r.anyHas(s, args, holds|text) {
		return
	}
	r.underSteer(s, v)
	if r.source.world == recordless && s.region != nil && slices.ContainsFunc(args, r.carriesNoValue) {
		r.carry(s)
	} else if s.region != nil {
		r.passesMadeUp(s, v)
	}
}

func (r *run) isForeclosed(object types.Object) bool { return slices.Contains(r.Foreclosed, object) }

// reachesAdverse says whether a call is adverse, by a mark or by what this function forecloses.
func (r *run) reachesAdverse(v *ssa.Value) bool {
	return v.Callee().Has(summary.Adverse) || v.Site.Callee != nil && r.isForeclosed(v.Site.Callee) ||
		v.Site.Func != nil && v.Site.Func.Object != nil && r.isForeclosed(v.Site.Func.Object)
}

func (r *run) harm(s *state, v *ssa.Value, what string) {
	if r.source.summarised() {
		s.flags |= harmed
	}
	if r.dependent(s, v) || s.steerTags&chosen != 0 {
		r.sight(s, Sighting{Kind: Adverse, Instr: v, Harm: what})
	}
}

func (r *run) move(s *state, v *ssa.Value, counter string) {
	if r.source.summarised() {
		s.flags |= counted
	}
	if r.acts(s, v) {
		r.sight(s, Sighting{Kind: Counted, Instr: v, Harm: counter})
	}
}

// underSteer reports an action that a partial aggregate has decided.
func (r *run) underSteer(s *state, v *ssa.Value) {
	if s.is(steerActs) {
		r.sight(s, Sighting{Kind: PartialUsed, Instr: s.steer, Value: s.steer.Args[0]})
	}
}

// passesMadeUp reports a call that stores a constant, or is given one where the known side gives the payload.
func (r *run) passesMadeUp(s *state, v *ssa.Value) {
	c := v.Callee()
	for i, arg := range v.Written() {
		if r.kind(arg) == index.Error || r.isDerived(arg) || r.fact(s, arg).has(exempt) || v.Site.Method && i == 0 {
			continue
		}
		param, _ := v.Site.Param(i)
		stored := c != nil && c.Stores&summary.Param(param) != 0 && arg.Op == ssa.Const && !index.IsText(arg.Type) &&
			(c.Has(summary.Inferred) || v.Args[0].Reach() != 0)
		if (stored || r.onKnownSide(s.region, func(w *ssa.Value) bool { return r.givesPayload(w, v, i) })) && r.acts(s, v) {
			r.sightMadeUp(s, v, arg, nil)
			return
		}
	}
	if c != nil && index.Through(v, c.Resets) != 0 && !r.storedBeside(v, v.Args) && r.acts(s, v) {
		r.sight(s, Sighting{Kind: MadeUp, Instr: v})
	}
}

// givesPayload says whether w calls what v calls, with the payload as argument i.
func (r *run) givesPayload(w, v *ssa.Value, i int) bool {
	return w != v && w.Op == ssa.Call && w.Site.Callee == v.Site.Callee && i < w.Site.Written && r.isDerived(w.Args[i]) &&
		(v.Site.Func == nil || ssa.Equal(v.Site.Func, w.Site.Func)) && !r.isDerived(v.Args[i]) && !isAny(w.Args[i].Type) &&
		types.Identical(types.Default(w.Args[i].Type), types.Default(v.Args[i].Type))
}

// carry notes that the abstention has been sent, recorded or logged.
func (r *run) carry(s *state) {
	s.flags |= carried | released
	r.dealt = append(r.dealt, r.at.block)
}

// keep notes that the abstention has been stored where it outlives the function.
func (r *run) keep(s *state, where summary.Reach) {
	s.flags |= carried
	if r.source.summarised() {
		s.into |= where
	}
	r.dealt = append(r.dealt, r.at.block)
}

// judgeAlways reports what may not leave the function even beside the abstention.
func (r *run) judgeAlways(s *state, v, operand *ssa.Value) {
	f := r.fact(s, operand)
	if found := f.find(harmful); found != nil {
		seen := Sighting{Kind: Adverse, Instr: v}
		if found.origin != nil {
			seen.At = r.whereChosen(s, found.origin)
			if harm := r.Index.Harm(found.origin, r.Foreclosed); harm != nil {
				seen.Harm = harm.Name()
			}
		}
		r.sight(s, seen)
	}
	if found := f.find(spent); found.is(payload) && !f.has(holds) {
		r.use(s, v, operand, rule.Substitute)
	} else if found.is(count) {
		r.sight(s, Sighting{Kind: CountUsed, Instr: v, Value: operand})
	}
	if found := f.find(presence); found != nil && !found.is(chosen) && !s.is(lapsed) {
		r.sight(s, Sighting{Kind: PresenceUsed, Instr: v, Value: operand})
	}
}

// handOver applies laws 1 to 3 to values that leave the function together.
func (r *run) handOver(s *state, v *ssa.Value, values []*ssa.Value) {
	beside := r.anyHas(s, values, holds|earlier) || r.source.world == recordless && s.region != nil && slices.ContainsFunc(values, r.carriesNoValue)
	for _, value := range values {
		r.judgeAlways(s, v, value)
		switch f := r.fact(s, value); {
		case beside, index.IsChannel(value.Type), f.has(exempt):
		case f.has(unguarded):
			r.use(s, v, value, rule.Substitute)
		case f.has(partial), f.has(tally) && r.kind(value) == index.Plain && (v.Callee() == nil || v.Callee().Counts == 0):
			r.sight(s, Sighting{Kind: PartialUsed, Instr: v, Value: value})
		case f.has(count):
			r.sight(s, Sighting{Kind: CountUsed, Instr: v, Value: value})
		case !f.has(chosen) || f.has(text) || v.Op == ssa.Call && f.has(labelled) || index.Is(value.Type, "time", "Duration") || index.IsContext(value.Type):
		case r.kind(value).Signals():
			if v.Op != ssa.Call {
				r.sight(s, Sighting{Kind: Replaced, Instr: v, Value: f.find(chosen).origin})
			}
		case v.Op != ssa.Call || !slices.ContainsFunc(v.Args, r.Index.IsResponse):
			r.sightMadeUp(s, v, value, f)
		}
	}
}
