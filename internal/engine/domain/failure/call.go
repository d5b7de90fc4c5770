package failure

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/outside"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// call gives a call its results, and says whether the path goes on.
func (r *run) call(p *path, v *ssa.Value) bool {
	c := r.calls[v]
	p.made = p.made || c.makes()
	switch {
	case c.complains, c.mayComplain && p.Truth(v.Args[0]) == summary.True, r.reportsError(p, c), r.raisesFlag(p, c), answersRequest(p, c):
		return false
	case p.failing && slices.Contains(r.source.errCalls, v):
		p.Bind(v, theError)
		return true
	case !p.AnyRelated(v.Args):
		p.Bind(v, r.asked(p, c))
		return true
	}
	for i, arg := range v.Written() {
		if h := handlingOf(v, i); h != nil && p.Value(arg).Is(r.handled(arg)) && !slices.Contains(v.Callee().Failures().Sentinels, p.Value(arg).Wrapper()) {
			r.handOver(p, c, p.Value(arg), h)
			return false
		}
	}
	r.noteHandOff(p, c)
	p.Bind(v, r.results(p, c))
	return true
}

// handled gives the labels of an argument for which a callee's [summary.Handling] holds.
func (r *run) handled(arg *ssa.Value) label.Set {
	if r.Kind(arg) == index.Error {
		return failed
	}
	return zero | short
}

func handlingOf(call *ssa.Value, arg int) *summary.Handling {
	if param, gathered := call.Site.Param(arg); !gathered {
		return call.Callee().Failures().Handling(param)
	}
	return nil
}

// handOver goes on in each way that a callee returns when it is given the error or a zero.
func (r *run) handOver(p *path, c *call, given *value.Value, h *summary.Handling) {
	if h.Deletes && r.source.mayGuard() && !p.sized && !p.left && !r.isIncidental(p) {
		r.destroy(fault{act: c.Value}, harmOf(given.Labels()|collectionLabel(c, h)))
		return
	}
	if h.Forgets && r.mayForget(p) {
		p.pending = c.Value
	}
	r.noteHandOff(p, c)
	for _, results := range h.Returns {
		p.Bind(c.Value, fromShape(c.Value, results))
		r.Fork(p)
	}
}

func collectionLabel(c *call, h *summary.Handling) label.Set {
	if args := c.ArgsFor(h.Param); len(args) == 1 && index.Member(args[0].Type) != nil {
		return absent
	}
	return 0
}

// reportsError says whether a library's function is given the error to make a diagnostic of.
//
//	return sdkdiag.AppendErrorf(diags, "reading: %s", err)
func (r *run) reportsError(p *path, c *call) bool {
	isDiagnostics := func(v *ssa.Value) bool { return index.TypeIs(v.Type, outside.IsDiagnostics) }
	if c.listed || c.read || !p.AnyHas(c.Written(), failed|detail) || outside.Warns.In(c.name) {
		return false
	}
	return isDiagnostics(c.Value) || slices.ContainsFunc(c.Written(), isDiagnostics)
}

// answersRequest says whether the error is sent to the client of a request. The handler's callers learn that from the request.
//
//	c.Error(err)
//	…
//	if c.Written() {
func answersRequest(p *path, c *call) bool {
	isRequest := func(v *ssa.Value) bool {
		return !index.IsContext(v.Type) && index.TypeIs(v.Type, outside.ServesRequest)
	}
	return slices.ContainsFunc(c.Written(), isRequest) && p.AnyHas(c.Written(), failed|detail) && len(p.openings) > 0 && !c.Callee().Failures().ActsOnGiven()
}

// raisesFlag says whether the error branch sets a flag that this domain cannot follow, and that may hold the act back.
//
//	incomplete.Store(true)
func (r *run) raisesFlag(p *path, c *call) bool {
	callee := c.Callee()
	return callee != nil && !c.read && (callee.Stores|callee.Counts) != 0 && callee.Writes != nil && c.Site.Callee != nil &&
		outside.IsFlag(c.Site.Callee) && r.askedBecause(p, c) == fallback
}

// noteHandOff notes that the error goes into a list or a group, from which another call may bring it back.
func (r *run) noteHandOff(p *path, c *call) {
	gathered := c.Site.Method && outside.Gathers.In(c.name) && p.AnyHas(c.Written(), failed)
	kept := r.errorResult(c.Value) < 0 && p.AnyHas(c.Args[c.Site.Written:], failed)
	p.handedOff = p.handedOff || gathered || kept
}

// asked gives the results of a call that is not given anything of the failure.
func (r *run) asked(p *path, c *call) *value.Value {
	if !c.Asks || c.inquiry() == summary.Command && c.Verb != outside.Probes {
		return nil
	}
	return value.Of(r.askedBecause(p, c))
}

// askedBecause returns the label of a call that is made only because of the failure, or 0.
func (r *run) askedBecause(p *path, c *call) label.Set {
	var because label.Set
	for _, o := range p.openings {
		switch {
		case r.side(o.Edge).has(c.Block):
		case o.because == tested:
			return fallback
		default:
			because = followUp
		}
	}
	return because
}

// results gives the results of a call that is given something of the failure, and whose callee's summary does not say what becomes of it.
func (r *run) results(p *path, c *call) *value.Value {
	switch {
	case p.AnyHas(c.Args[c.Site.Written:], failed) && r.errorResult(c.Value) >= 0:
		return r.failedResults(c.Value) // a transaction or a retrier passes its callback's error on
	case r.rejectsZero(p, c):
		return r.failedResults(c.Value)
	case c.Asks:
		return r.asked(p, c)
	}
	given := p.Blend(c.Written(), label.All)
	return eachResult(c.Value, func(i int, t types.Type) *value.Value {
		if leavesTooMany(p, c, i) && index.Member(t) != nil && !index.IsText(t) {
			return value.Of(excess)
		}
		if given.Is(failed | detail | status) {
			return r.fromError(p, c, t)
		}
		return r.fromZero(p, c, t)
	})
}

// leavesTooMany says whether result i is a collection from which a call has taken the members of a short one.
//
//	stored.Difference(wanted)
//	slices.DeleteFunc(stored, func(name string) bool { return wanted[name] })
func leavesTooMany(p *path, c *call, i int) bool {
	for k, arg := range c.Args {
		isAnswer := k >= c.Site.Written || arg.Op == ssa.Closure
		switch a := p.Value(arg); {
		case k < c.Site.Written && k != i && a.Is(zero|short) && outside.Subtracts.In(c.name):
			return true
		case isAnswer && a.Is(absent) && a.Truth() == summary.False && outside.Subtracts.In(c.name):
			return true
		case isAnswer && a.Is(absent) && a.Truth() == summary.True && outside.Selects.In(c.name):
			return true
		}
	}
	return false
}

// rejectsZero says whether a call fails in its turn, because it is given an empty text to parse or a nil file to read.
func (r *run) rejectsZero(p *path, c *call) bool {
	if r.errorResult(c.Value) < 0 || len(c.accesses) > 0 || c.Site.Callee != nil && outside.AcceptsEmpty(c.Site.Callee) {
		return false
	}
	return slices.ContainsFunc(c.Written(), func(arg *ssa.Value) bool {
		a := p.Value(arg)
		isInput := index.IsText(arg.Type) || index.IsPointer(arg.Type) || types.IsInterface(arg.Type)
		return a.Is(zero) && a.Truth() == summary.False && isInput
	})
}

// fromError gives a result of a call that is given the error, its text or the status. A predicate does not know the error.
func (r *run) fromError(p *path, c *call, t types.Type) *value.Value {
	var subject *value.Value
	for _, arg := range c.Written() {
		if a := p.Value(arg); subject == nil && a.Is(failed|status) {
			subject = a
		}
	}
	switch {
	case index.IsBasic(t, types.IsBoolean):
		return identified(r.matches(subject, c))
	case r.Index.Kind(t) == index.Error && subject.Is(status) && c.Callee().Plays(summary.Match):
		return subject
	case r.Index.Kind(t) == index.Error && c.Callee().Plays(summary.Match):
		return value.New(detail, summary.False)
	case r.Index.Kind(t) == index.Error:
		return theError.WithWrapper(r.absenceAmong(p, r.kept(c.Value)))
	case subject.Is(failed) && index.IsPointer(t) && index.TypeIs(t, outside.WrapsError):
		return theError
	case subject.Is(status) && c.Site.Method && c.Site.Written == 1:
		return statusPart(subject, c.Value)
	}
	return value.Of(detail)
}

// matches says whether a predicate holds of an error that a helper has turned into "not found", or that has a status.
func (r *run) matches(subject *value.Value, c *call) bool {
	if name := subject.Wrapper(); name != "" {
		knows := slices.Contains(c.Callee().Failures().Sentinels, name) || outside.Recognises(c.name, name)
		return knows && outside.SaysAbsent(c.name) || slices.ContainsFunc(c.Written(), func(arg *ssa.Value) bool { return absenceNamedBy(arg) == name })
	}
	return subject.Is(status) && c.Callee().Plays(summary.Match) && outside.Narrows(c.name)
}

// fromZero gives a result of a call that is given a zero or a short collection.
func (r *run) fromZero(p *path, c *call, t types.Type) *value.Value {
	i := slices.IndexFunc(c.Written(), func(arg *ssa.Value) bool { return p.Value(arg).Is(zero|short) || isFailureList(p, arg) })
	rest := p.Blend(c.Written(), inherited)
	if i < 0 || r.Index.Kind(t) == index.Error {
		return rest.Flat(fallback | followUp).Plus(rest.Labels() & lostUnless(r.Index.Kind(t) == index.Error))
	}
	arg, a := c.Args[i], p.Value(c.Args[i])
	isGetter := c.Site.Method && c.Site.Written == 1
	keepsZero := c.Site.Callee != nil && i == 0 && (preset.ZeroForFirst.Of(c.Site.Callee) || c.Callee().Plays(summary.View))
	switch {
	case index.IsBasic(t, types.IsBoolean):
		return r.predicate(c, arg, a)
	case a.Is(tested):
		return rest
	case c.Site.Callee != nil && i == 0 && outside.FindsIndex(c.Site.Callee):
		return value.New(absent, summary.True).WithConstant(noIndex)
	case a.Is(zero) && (isGetter || keepsZero):
		return value.New(a.Labels()&(zero|lost), summary.False)
	case index.Member(t) != nil && !index.IsText(t), isGetter, !index.IsText(arg.Type) && index.Member(arg.Type) != nil && !index.IsText(t):
		return rest.Plus(short) // strings.Fields(text), sets.New(list...), set.Len()
	}
	return rest
}

func lostUnless(excluded bool) label.Set {
	if excluded {
		return 0
	}
	return lost
}

func isFailureList(p *path, v *ssa.Value) bool {
	return p.Value(v).Is(tested) && index.Member(v.Type) != nil
}

// predicate guesses what a function says of a zero: that it is empty, and has no other property. A time is before or after any other.
func (r *run) predicate(c *call, arg *ssa.Value, a *value.Value) *value.Value {
	labels := reason(a)
	searches := outside.Membership.In(c.name) || index.Member(arg.Type) != nil && !index.IsText(arg.Type) && c.Site.Written > 1
	switch {
	case a.Is(tested):
		return value.New(tested, a.Truth())
	case outside.Empty.In(c.name):
		return value.New(labels, -a.Truth()).WithOtherwise(summary.True)
	case outside.Compares.In(c.name) && a.Is(zero):
		return value.New(labels, summary.TruthOf(slices.ContainsFunc(c.Written(), isBlank)))
	case searches:
		return value.New(labels|absent, summary.False)
	case c.Callee().Plays(summary.Order), !a.Is(zero):
		return nil
	}
	return value.New(labels, summary.False)
}

// fromShape gives a call the results that its callee's summary has.
func fromShape(call *ssa.Value, results *summary.Shape) *value.Value {
	return eachResult(call, func(i int, _ types.Type) *value.Value {
		part := results.At(i)
		if part == nil {
			return nil
		}
		if part.Has(status) {
			return value.New(status, summary.True).WithConstant(serverFault)
		}
		return value.New(part.Labels, part.Truth).WithWrapper(part.Wrapper)
	})
}
