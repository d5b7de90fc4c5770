package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

func (r *run) beforeCall(p *path, call *ssa.Value) {
	if call != r.Source.Root && p.Tested && r.Polls(call) && r.isRetry(p, call) {
		r.Lapse(p)
	}
	if p.Tested {
		r.Raise(p, event.Call{Instr: call})
	}
	if c := call.Callee(); !index.IsPure(call) && !c.Plays(summary.Log) && !c.Has(summary.Quiet) {
		r.raiseLooseCompare(p)
	}
	r.setStatus(p, call)
	if !asksForAbstention(call) || !r.Source.Recorded() {
		return
	}
	for _, arg := range call.Written() {
		switch {
		case !p.Value(arg).Has(label.Holds):
		case r.Source.Conditional:
			p.Asked, r.summariser.discerns = true, true
		case !r.Source.SummaryOnly:
			r.answered.Add(arg.ID)
		}
	}
}

// isRetry says whether a call that asks the source again does so because it abstained, and is not merely a second reading.
// A path that had an answer may come to it too, if the function returns what it gives:
//
//	if abs == nil && score > 0 {
//		return score
//	}
//	return bureau.Score(id)
func (r *run) isRetry(p *path, call *ssa.Value) bool {
	if !p.Region.IsOpen() {
		return false
	}
	return !r.OnOtherSide(p.Region.Region, call.Block) || slices.ContainsFunc(call.Uses, func(use *ssa.Value) bool { return use.Op == ssa.Leave })
}

// Calls applies law 3 to what a call does, whatever its arguments are.
func (r *run) Calls(p *path, call *ssa.Value) {
	c, args := call.Callee(), call.Written()
	r.noteIterator(p, call)
	r.handsText(p, call)
	if r.Index.WritesBody(call) {
		r.respond(p, call, p.AnyHas(args, label.Holds|label.Text))
	}
	if c != nil && index.Through(call, c.Counts) != 0 && !c.Has(summary.Boundary) {
		isCategory := func(arg *ssa.Value) bool {
			return p.Value(arg).Has(label.Category) && !index.IsBasic(arg.Type, types.IsNumeric)
		}
		if slices.ContainsFunc(args, isCategory) {
			r.release(p) // a metric that is labelled with the class
		} else {
			r.moves(p, call, c.Harm, nil)
		}
	}
	if p.Undecided() && !r.Source.Summarised() {
		return
	}
	if c.Has(summary.Adverse) || r.forecloses(call.Site.Callee) || call.Site.Func != nil && slices.Contains(r.Foreclosed, call.Site.Func.Object) {
		r.harms(p, call, c.HarmOr(call.Site.Callee), nil)
	}
	switch {
	case isSink(c):
		if r.Source.Recordless() && p.Region.IsOpen() {
			r.release(p) // without a record, saying that there is no value is all that a log can do
		}
	case !index.IsPure(call) && !c.Has(summary.Boundary):
		r.acts(p, call)
	}
}

// handsText raises an error that has only the abstention's text, and is given to a function that would have kept the record:
//
//	hold(fmt.Errorf("scoring: %v", abs)) // hold stores it
func (r *run) handsText(p *path, call *ssa.Value) {
	c := call.Callee()
	if c == nil || !r.owes(p) || !r.Source.Recorded() || p.AnyHas(call.Args, label.Holds) {
		return
	}
	for _, g := range c.Given {
		for _, arg := range call.ArgsFor(g.Param) {
			if g.NeedsRecord && r.isFlattened(p, arg) {
				r.Raise(p, event.Diverge{Instr: call, Operand: arg, How: event.Replaces})
			}
		}
	}
}

func isSink(c *summary.Summary) bool {
	onlyLogs := c.Has(summary.Quiet) && !c.Has(summary.Pure)
	return onlyLogs || c.Plays(summary.Log) || c.Plays(summary.Print) || c.Plays(summary.Emit)
}

func (r *run) forecloses(fn *types.Func) bool {
	return fn != nil && slices.Contains(r.Foreclosed, types.Object(fn))
}

// acts applies a call that may change something.
func (r *run) acts(p *path, call *ssa.Value) {
	args := call.Written()
	for _, arg := range args {
		r.yieldsHarm(p, call, arg)
	}
	if p.AnyHas(args, label.Holds|label.Text) {
		return
	}
	r.changes(p, call)
	if r.SaysNoValue(p, args...) {
		r.release(p)
	} else if p.Region.IsOpen() && !r.tellsOfFailure(p, call) {
		r.passesInvented(p, call)
	}
}

func (r *run) changes(p *path, v *ssa.Value) {
	if !p.Undecided() {
		r.Raise(p, event.Act{Instr: v, Does: event.Changes})
	}
}

// yieldsHarm applies an instruction that hands on a value which may be marked adverse, such as the constant Declined.
func (r *run) yieldsHarm(p *path, v, operand *ssa.Value) {
	if harm := r.Index.Harm(operand, r.Foreclosed); harm != nil {
		r.harms(p, v, harm.Name(), nil)
	}
}

func (r *run) harms(p *path, v *ssa.Value, what string, stored *value.Value) {
	p.State.summary.harms = p.State.summary.harms || r.Source.Summarised()
	r.Raise(p, event.Act{Instr: v, Does: event.Harms, Name: what, Value: stored})
}

func (r *run) moves(p *path, v *ssa.Value, counter string, stored *value.Value) {
	p.State.summary.counts = p.State.summary.counts || r.Source.Summarised()
	r.Raise(p, event.Act{Instr: v, Does: event.Moves, Name: counter, Value: stored})
}

// passesInvented raises a call that stores a constant, or is given one where the other side gives the payload:
//
//	if abs != nil {
//		save(650)
//	} else {
//		save(score)
//	}
func (r *run) passesInvented(p *path, call *ssa.Value) {
	for i, arg := range call.Written() {
		isReceiver := call.Site.Method && i == 0
		if isReceiver || r.Kind(arg) == index.Error || r.IsDerived(arg) || p.Value(arg).Has(label.Exempt) || index.Waits(call, arg) {
			continue
		}
		inPlaceOfPayload := func(other *ssa.Value) bool { return r.givesPayload(other, call, i) }
		if (r.storesMadeUp(p, call, i) || r.OtherSideHas(p.Region.Region, inPlaceOfPayload)) && r.ActsOnTest(p, call) {
			r.invents(p, call, arg)
			return
		}
	}
	if c := call.Callee(); c != nil && index.Through(call, c.Resets) != 0 && !r.storedBeside(call, call.Args) && r.ActsOnTest(p, call) {
		r.Raise(p, event.Diverge{Instr: call, How: event.Invents})
	}
}

// givesPayload says whether another instruction calls the same function, with the payload as argument i.
func (r *run) givesPayload(other, call *ssa.Value, i int) bool {
	if other == call || other.Op != ssa.Call || other.Site.Callee != call.Site.Callee || i >= other.Site.Written {
		return false
	}
	given := other.Args[i]
	if !r.IsDerived(given) || call.Site.Func != nil && !ssa.Equal(call.Site.Func, other.Site.Func) {
		return false
	}
	return !index.IsAny(given.Type) && types.Identical(types.Default(given.Type), types.Default(call.Args[i].Type))
}

// CallEnds applies what the callee's summary says that it did with the abstention.
func (r *run) CallEnds(p *path, call *ssa.Value, ending summary.Case) {
	c := call.Callee()
	r.summariser.needsRecord = r.summariser.needsRecord || slices.ContainsFunc(c.Given, func(g summary.Given) bool {
		return g.NeedsRecord && p.AnyHas(call.ArgsFor(g.Param), label.Holds)
	})
	if ending.Fault != "" {
		r.Raise(p, event.Act{Instr: call, Does: event.Breaks, Rule: ending.Fault})
	}
	markedItself := call.Site.Callee != nil && c.Has(summary.Adverse) && c.Harm == call.Site.Callee.Name()
	if ending.Harms || markedItself || r.forecloses(call.Site.Callee) {
		r.harms(p, call, c.Harm, nil)
	}
	if ending.Counts && index.Through(call, c.Counts) != 0 {
		r.moves(p, call, c.Harm, nil)
	}
	if ending.Body != summary.Unsure {
		r.respond(p, call, ending.Body == summary.True)
	}
	r.calleeHandles(p, call, ending)
	if ending.Halts {
		r.halt(p, call)
	}
}

func (r *run) calleeHandles(p *path, call *ssa.Value, ending summary.Case) {
	// What a callee logs and gives back is still for its caller to deal with.
	givenBack := ending.Results.Has(label.Holds) && call.IsRead() && r.Source.Recorded()
	if ending.Carried && !givenBack || r.Source.Recordless() && !ending.Results.Has(label.Holds|label.Presence) {
		r.release(p)
	}
	if ending.Excused && !p.Tested && !r.fromEffect() && !r.Source.Summarised() && (ending.Fails || p.State.obligation.work == noWork) {
		p.State.obligation.delegated = true
	}
	if !ending.Excused && call.Callee().Has(summary.Works) && r.Source.Recorded() {
		r.calleeWorked(p, call)
	}
	if passesOver(call.Callee(), ending) && r.Source.Recorded() {
		p.State.obligation.classified = true
	}
	if ending.Into == 0 {
		return
	}
	p.State.obligation.collected = true
	if reach := index.Through(call, ending.Into); reach != 0 {
		r.keep(p, reach)
	} else if !slices.ContainsFunc(call.Uses, func(use *ssa.Value) bool { return use.Op == ssa.Mutated }) {
		r.release(p)
	}
}

// calleeWorked applies a callee that stores or sends something, and has looked at the abstention. What it did may hang on that.
// One that is given it inside a struct may have had no reason to look.
func (r *run) calleeWorked(p *path, call *ssa.Value) {
	bare := slices.ContainsFunc(call.Written(), func(arg *ssa.Value) bool { return r.Kind(arg).Signals() && p.Value(arg).Is(label.Holds) })
	o := &p.State.obligation
	o.work, o.handedBack = sharedWork, o.handedBack || bare && !r.Source.Summarised()
}

// passesOver says whether a callee that keeps some abstentions has ended without keeping this one:
//
//	func note(abs *abstaintype.Abstention) {
//		if abs.Has(abstaintype.Pending) {
//			queue <- abs
//		}
//	}
func passesOver(callee *summary.Summary, ending summary.Case) bool {
	if ending.Keeps() || ending.Excused || ending.Match == summary.Ordinary || ending.Results.Has(label.Holds) {
		return false
	}
	return slices.ContainsFunc(callee.Given, func(g summary.Given) bool {
		return slices.ContainsFunc(g.Cases, ending.Equal) && slices.ContainsFunc(g.Cases, summary.Case.Keeps)
	})
}

// Returned ends the abstaining path when a reconciler answers.
func (r *run) Returned(p *path, call *ssa.Value, a *value.Value) *value.Value {
	awaited := r.Source.Recorded() && !p.Lapsed && (p.Tested || r.fromEffect())
	if awaited && r.isResumedBy(call) {
		r.Lapse(p)
		return a
	}
	if awaited && call.Callee().Has(summary.Reconciles) {
		a = r.Reconcile(p, call)
		r.Lapse(p)
	}
	return a
}

// isResumedBy says whether a call is a reconciler whose own error carries the same doubt, and is a source of its own:
//
//	if _, err := dispatcher.Do(ctx, op); err != nil {
//		_, err = dispatcher.Reconcile(ctx, op.ID)
//		return err
//	}
func (r *run) isResumedBy(call *ssa.Value) bool {
	root := r.Source.Root
	if !call.Callee().Has(summary.Reconciles) || root.Op != ssa.Call {
		return false
	}
	return library.IsDispatcher(call.Site.Callee) && library.IsDispatcher(root.Site.Callee)
}
