package flow

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
)

// dispatch adds a call of an effect, or of a parameter that may be one, whose outcome is unknown.
func (c *collector) dispatch(call *ir.Value) {
	callee, results := call.Callee(), call.Site.Signature.Results()
	probe := calledParam(call) >= 0
	if !probe && (callee == nil || len(callee.Effects) == 0 || callee.Has(contract.Drains)) {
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
		if kind := c.Index.Kind(results.At(i).Type()); facts == nil && (kind == model.Outcome || kind.Signals()) {
			facts = append(facts, abstaining(kind).within(resultPath(call, i)))
		}
	}
	for i, f := range facts {
		c.add(&Source{Root: call, world: unknownEffect, State: i, fact: f, probe: probe})
	}
}

// again applies the source's own instruction when a loop comes back to it, and says whether s goes on.
func (r *run) again(s *state, v *ir.Value) bool {
	switch {
	case r.source.world == unknownEffect:
		r.dispatch(s, v)
		return false
	case r.source.world == notArrived && v.Op == ir.Receive:
		return false
	case !s.is(tested):
	case !r.varies(s):
		s.lapse()
	case r.owes(s) && !s.is(lost) && !s.holding(holds|text):
		r.sight(s, Sighting{Kind: Dropped, Instr: s.test})
		s.flags |= lost
	}
	return true
}

// varies says whether the loop that has gone round asks the source about something else each time, and is not polling it.
func (r *run) varies(s *state) bool {
	root := r.source.Root
	if root.Op != ir.Call || s.round == nil {
		return root.Op != ir.Call && (root.Op != ir.Receive || !s.is(lastResort))
	}
	retrying := s.is(lastResort) || s.region != nil && s.loop == nil
	args := slices.DeleteFunc(slices.Clone(root.Args), func(arg *ir.Value) bool { return model.IsContext(arg.Type) })
	if !retrying && (len(args) == 0 || len(args) == 1 && (root.Site.Method || root.Site.Func != nil)) && len(root.Site.Callbacks) == 0 {
		return true
	}
	outside := func(v *ir.Value) bool {
		return !s.round.Contains(v.Block) && !v.Floats() || v.Op == ir.Phi && r.isOneObject(v)
	}
	return slices.ContainsFunc(args, func(arg *ir.Value) bool {
		return ir.Any(arg.Inputs(outside), func(v *ir.Value) bool {
			if outside(v) {
				return false
			}
			if v.Op == ir.Elem {
				return ir.Any(v.Inputs(outside), func(v *ir.Value) bool { return !outside(v) && (v.Op == ir.Phi || v.Op == ir.Next) })
			}
			return isElement(v) || !retrying && (v.Op == ir.Phi || v.Op == ir.Next || v.Op == ir.Call && model.ReadsStore(v))
		})
	})
}

// isElement says whether v is read from the collection or the queue that a loop works through.
func isElement(v *ir.Value) bool {
	if v.Op == ir.Next || v.Op == ir.Receive {
		return !model.IsBasic(v.Args[0].Type, types.IsInteger) && !expires(v.Args[0])
	}
	return v.Op == ir.Opaque && v.Index == 1
}

// polls says whether a call asks the source the same question again.
func (r *run) polls(v *ir.Value) bool {
	root := r.source.Root
	if root.Op != ir.Call {
		return false
	}
	asked := slices.DeleteFunc(slices.Clone(root.Args), func(arg *ir.Value) bool { return model.IsContext(arg.Type) })
	if v.Site.Callee != nil && v.Site.Callee == r.Self {
		return !slices.ContainsFunc(asked, func(arg *ir.Value) bool {
			p := arg.Root()
			return arg.Op != ir.Const && (p.Op != ir.Param || p.Index >= v.Site.Written || !sameObject(v.Args[p.Index], p))
		})
	}
	again := slices.DeleteFunc(slices.Clone(v.Args), func(arg *ir.Value) bool { return model.IsContext(arg.Type) })
	return v.Site.Callee == root.Site.Callee && slices.EqualFunc(asked, again, sameObject)
}

func (r *run) sameEffect(v *ir.Value) bool {
	if r.source.callback >= 0 {
		return calledParam(v) == r.source.callback
	}
	c := v.Callee()
	return c != nil && !c.Has(contract.Drains) && slices.ContainsFunc(c.Effects, func(name string) bool {
		return slices.Contains(r.source.Root.Callee().Effects, name)
	})
}

// dispatch applies law 4 to a further call of the effect, and says whether s goes on.
func (r *run) dispatch(s *state, v *ir.Value) bool {
	if s.steerTags&answer != 0 {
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
	r.sight(s, Sighting{Kind: Resent, Instr: v})
	return false
}

func (r *run) sameOperation(s *state, v *ir.Value) bool {
	root := r.source.Root
	var novelty contract.Tag
	for _, arg := range v.Args {
		if !model.IsContext(arg.Type) {
			novelty |= r.fact(s, arg).flat(advanced | another | dequeued).clone().tags
		}
	}
	retrying := s.is(lastResort) || s.region != nil && !s.is(searching)
	switch {
	case novelty&dequeued != 0, novelty != 0 && !retrying:
		return false
	case v == root, r.source.callback >= 0, retrying && v.Site.Func != nil:
		return true
	case retrying:
		first, second := r.terms(root, false), r.terms(v, false)
		return (len(first) == 0) == (len(second) == 0) && (covers(first, second) || covers(second, first))
	}
	if root.Site.Method && root.Site.Callee == v.Site.Callee && !sameObject(root.Args[0], v.Args[0]) {
		return false
	}
	first, second := r.terms(root, true), r.terms(v, true)
	return covers(first, second) && covers(second, first)
}

// terms lists what the operation of a call is made from. Its receiver, its context and a fresh id are no part of it.
func (r *run) terms(call *ir.Value, withConstants bool) []*ir.Value {
	composed := func(v *ir.Value) bool {
		switch v.Op {
		case ir.Update, ir.Insert, ir.Ref, ir.Binary, ir.Convert, ir.Make:
			return true
		}
		return v.Op == ir.Call && (model.IsPure(v) || len(v.Args) == 0)
	}
	args := call.Written()
	if call.Site.Method && len(args) > 1 && !model.IsContext(args[len(args)-1].Type) {
		args = args[1:]
	}
	var terms []*ir.Value
	for _, arg := range args {
		for v := range arg.Inputs(func(v *ir.Value) bool { return !composed(v) }) {
			constant := v.Op == ir.Const
			if !composed(v) && !types.IsInterface(v.Type) && (!constant || withConstants && !v.IsZero()) {
				terms = append(terms, v)
			}
		}
	}
	return terms
}

// covers says whether each of the terms is one of the others, or a part of one.
func covers(others, terms []*ir.Value) bool {
	return !slices.ContainsFunc(terms, func(term *ir.Value) bool {
		for ; ; term = term.Args[0] {
			if slices.ContainsFunc(others, func(other *ir.Value) bool { return sameObject(term, other) }) {
				return false
			}
			if term.Op != ir.Field {
				return true
			}
		}
	})
}

// novel adds to f what shows that v, computed after the dispatch, belongs to another operation.
func (r *run) novel(s *state, v *ir.Value, f *fact) *fact {
	switch {
	case v.Op == ir.Binary && !v.IsComparison():
		if x := r.fact(s, v.Args[0]); x.is(advanced) && x.origin != nil && undoes(v, x.origin) {
			return nil
		}
		return f.plus(stepped(v)).from(v)
	case v.Op == ir.Next && !isElement(v):
		return f.plus(advanced)
	case v.Op == ir.Receive && isElement(v):
		return f.plus(dequeued)
	case v.Op == ir.Elem && r.anyHas(s, v.Args, advanced), isElement(v):
		return f.plus(another)
	}
	return f.plus(stepped(v))
}

// stepped says how v moves a loop's variable on: by counting, or to the rest of a slice or the next link of a list.
func stepped(v *ir.Value) contract.Tag {
	switch {
	case len(v.Args) == 0 || v.Args[0].Op != ir.Phi:
	case v.Op == ir.Binary && !v.IsComparison():
		return advanced
	case v.Op == ir.Slice, v.Op == ir.Field && types.Identical(v.Type, v.Args[0].Type):
		return another
	}
	return 0
}

// undoes says whether v steps a number back to where it was before earlier.
func undoes(v, earlier *ir.Value) bool {
	opposite := v.Token == token.ADD && earlier.Token == token.SUB || v.Token == token.SUB && earlier.Token == token.ADD
	return opposite && ir.Equal(v.Args[1], earlier.Args[1])
}

// fresh marks the result of a call that reads a queue or a store anew.
func (r *run) fresh(s *state, v *ir.Value, f *fact) *fact {
	results := v.Site.Signature.Results()
	if results.Len() == 0 || !model.ReadsStore(v) || r.Index.Kind(results.At(0).Type()) == model.Error {
		return f
	}
	first := results.At(0).Type()
	_, isArray := first.Underlying().(*types.Array)
	identifier := isArray || model.IsBasic(first, types.IsString|types.IsNumeric)
	tags := another
	asksNothing := !slices.ContainsFunc(v.Written()[min(1, v.Site.Written):], func(arg *ir.Value) bool { return !model.IsContext(arg.Type) })
	if asksNothing && results.Len() > 1 && (!identifier || model.IsBasic(results.At(1).Type(), types.IsBoolean)) {
		tags = dequeued
	}
	return join(f, tagged(tags, contract.Unsure).within(resultPath(v, 0)))
}

// awaitsReconciler says whether a reconciler's answer would end the path's uncertainty.
func (r *run) awaitsReconciler(s *state) bool {
	return r.source.world >= notArrived || r.source.world == recorded && !s.is(lapsed) && (s.is(tested) || r.fromEffect())
}

// reconcile forks the path on which a reconciler abstains or fails, and returns its result on the path on which it answers.
func (r *run) reconcile(s *state, v *ir.Value) *fact {
	results := v.Site.Signature.Results()
	var known *fact
	for i := range results.Len() {
		f := tagged(answer, contract.Unsure)
		if kind := r.Index.Kind(results.At(i).Type()); kind == model.Outcome || kind.Signals() && results.Len() > 1 {
			silent := *s
			silent.bind(v, tagged(0, contract.True).within(resultPath(v, i)))
			r.fork(silent)
			if f = tagged(0, contract.False); kind == model.Outcome {
				f = f.with(contract.Member, tagged(answer, contract.Unsure))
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
func (r *run) retry(s *state, v *ir.Value) {
	if r.source.world == unknownEffect && r.truth(s, v.Args[0]) != contract.False && r.repeatsAfter(r.fact(s, v.Args[0]), v) {
		again := *s
		again.flags, again.retrier = s.flags|lastResort, v
		r.stops = append(r.stops, v.Site.Contract.Callback(v.Index).StopsOn...)
		r.follow(again, 0)
	}
	r.follow(*s, 1)
}

// repeatsAfter says whether a retry helper, with the options that it is given, goes round after the error f.
func (r *run) repeatsAfter(f *fact, v *ir.Value) bool {
	if f.has(answer) {
		return false
	}
	stopped := f != nil && f.wrapper != "" && slices.Contains(v.Site.Contract.Callback(v.Index).StopsOn, f.wrapper)
	var options contract.Mark
	for _, arg := range v.Site.Call.Written() {
		options |= r.Index.Options(arg)
	}
	if options&contract.Overrides != 0 && options&contract.LiftsLimit == 0 && !v.Site.Contract.Has(contract.Inferred) {
		stopped = false
	}
	return !stopped && options&contract.Cautious == 0
}
