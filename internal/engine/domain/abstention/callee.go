package abstention

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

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
	if !ending.Excused && track.Works(call) && r.Source.Recorded() {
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
