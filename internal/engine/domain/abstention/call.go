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
		if !g.NeedsRecord {
			continue
		}
		for _, arg := range call.ArgsFor(g.Param) {
			if r.isFlattened(p, arg) {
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
