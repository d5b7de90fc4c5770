// Package failure is the domain of an error that nobody identified. It supposes that one call to the outside world fails,
// and looks for the acts that destroy stored state because it did.
//
//	loans, _ := catalogue.Loans(ctx, title) // fails, and gives nil
//	if len(loans) > 0 {
//		return ErrInUse
//	}
//	return catalogue.Delete(ctx, title)
//
// In this failed run the error is not nil and matches nothing, so every way to ask "was it not found?" says no.
// The call's other results are zero, and every other call succeeds.
package failure

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// What the labels mean in this domain.
const (
	failed = label.Holds    // the error, or one that wraps or replaces it; its Wrapper names a "not found" that it has become
	detail = label.Text     // computed from the error, and equal to nothing: err.Error(), status.Code(err)
	status = label.Category // the failing status, or a response or an error that holds it

	zero   = label.Payload  // a result that is zero because of the failure, with all its parts
	short  = label.Partial  // a collection or a count that lacks what the call would have given
	absent = label.Tally    // says that an item is not in such a collection
	tested = label.Presence // chosen by a test of the error alone: err == nil, or a flag that the error branch sets
	excess = label.Count    // a collection with members that an answer would have kept out of it, or such a member
	lost   = label.StandIn  // would have held what was read

	fallback = label.Another // comes from a call that is made only because this one failed
	followUp = label.Answer  // comes from a call that is made because a result was zero
	replaced = label.Exempt  // a field of a zero struct that has been set since

	// A branch on a value with one of these labels goes its way because of the failure.
	caused = failed | zero | short | absent | tested
)

// A function is a unit with what its runs share.
type function struct {
	*domain.Unit
	losses  []*preset.Loss
	calls   map[*ssa.Value]*call
	sides   map[control.Edge]*side
	blamed  []fault // what has a finding already
	effects []*call // the calls that change something outside, in order

	// The steps that are left for the runs that can reach an act, and for the others.
	reportBudget, summaryBudget int
}

// Nearly every call of ordinary code is a source, so the runs have budgets of their own, and leave the unit's to the other domains.
// These are multiples of it. A function that runs out of the first is unanalysed.
const (
	reportShare  = 8
	summaryShare = 1
)

// Runs lists a run for each way in which a call of the function may fail, and for each parameter that may bring a caller's failure.
func Runs(unit *domain.Unit) []domain.Run {
	losses := unit.Index.Losses()
	if len(losses) == 0 || unit.Index.InTest(unit.Func.Node) {
		return nil
	}
	f := &function{Unit: unit, losses: losses, calls: map[*ssa.Value]*call{}}
	f.reportBudget, f.summaryBudget = reportShare*unit.Budget, summaryShare*unit.Budget
	f.classify()
	f.summariseActs()
	var runs []domain.Run
	for _, s := range f.sources() {
		runs = append(runs, domain.Run{Source: &s.Source, Order: s.Root.ID, Solve: func(listener event.Listener) { f.solve(s, listener) }})
	}
	return runs
}

// loss returns the selected presets' row for a harm, or nil.
func (f *function) loss(harm preset.Harm) *preset.Loss {
	if i := slices.IndexFunc(f.losses, func(l *preset.Loss) bool { return l.Harm == harm }); i >= 0 {
		return f.losses[i]
	}
	return nil
}

// watchesStores says whether a selected preset needs to know which places are read, written and deleted.
func (f *function) watchesStores() bool {
	return f.loss(preset.LostRecord) != nil || f.loss(preset.LostInUse) != nil
}

type path struct {
	solve.Env
	state

	// openings are the branches that the failure has decided, and whose sides have not met again.
	openings []opening
}

type state struct {
	failing bool // the source has not been called again

	// pending is an act that is a fault unless the function goes on to report the error.
	pending *ssa.Value

	// searched is the header of a loop that might have found what it looks for in the turn that failed.
	searched *ssa.Block

	made      bool // the path has created or replaced something outside
	left      bool // the path has taken a return statement, so only deferred calls are left
	byStatus  bool // it has compared the failing status
	followed  bool // it has branched on a follow-up call
	sized     bool // it has made sure that a short collection is not empty
	handedOff bool // the error is where this function cannot follow it: in a channel, a group or a list
}

type run struct {
	*function
	*solve.Solver[path]
	source   *source
	listener event.Listener

	edge     control.Edge // the one being crossed
	returns  []*summary.Shape
	handling summary.Handling
	unfilled summary.Reach // the parameters that are maps, and that some path has left short
}

func (f *function) solve(s *source, listener event.Listener) {
	r := &run{function: f, source: s, listener: listener}
	r.Solver = solve.New(&f.Graph, s.Root, r)
	p := path{Env: r.NewEnv(), state: state{failing: true}}
	p.Bind(s.Root, s.start)
	r.leaveUnloaded(&p)
	pool := &f.reportBudget
	if s.SummaryOnly {
		pool = &f.summaryBudget
	}
	f.Budget, *pool = *pool, f.Budget
	r.Solve(p)
	f.Budget, *pool = *pool, f.Budget
	switch {
	case *pool >= 0:
		r.summarise()
	case !s.SummaryOnly:
		f.Budget = -1
	case s.call != nil:
		f.failures().Unfinished = true
	}
}

// Env implements [solve.Domain].
func (r *run) Env(p *path) *solve.Env { return &p.Env }

// Same implements [solve.Domain].
func (r *run) Same(a, b *path) bool {
	return a.state == b.state && slices.Equal(a.openings, b.openings)
}

// Depart implements [solve.Domain].
func (r *run) Depart(_ *path, e control.Edge) { r.edge = e }

// Arrive implements [solve.Domain]. A path on which the failure has left no trace is of no more interest,
// except to a caller, who must know that the function returns.
func (r *run) Arrive(p *path, e control.Edge) *ssa.Block {
	if e.GoesBack() && slices.ContainsFunc(p.openings, func(o opening) bool { return r.mightEndSearch(o, e.Target()) }) {
		p.searched = e.Target()
	}
	p.openings = solve.Without(p.openings, func(o opening) bool { return r.closes(o, e) })
	tellsCaller := r.unfilled != 0 && len(r.returns) == 0
	forgotten := !tellsCaller && !p.Holding(^(fallback | followUp)) && len(p.openings) == 0 && p.pending == nil && p.searched == nil
	if forgotten && r.source.Param < 0 && (!p.failing || !r.source.awaited(e.Target())) {
		return nil
	}
	return e.Target()
}

// Step implements [solve.Domain].
func (r *run) Step(p *path, v *ssa.Value) bool {
	if v == r.source.Root {
		p.failing = false
		p.Bind(v, nil)
		return true
	}
	switch v.Op {
	case ssa.Param, ssa.Outer:
	case ssa.If:
		r.branch(p, v)
		return false
	case ssa.Range:
		return r.iterate(p, v)
	case ssa.Call:
		return r.reaches(p, r.calls[v]) && r.call(p, v)
	case ssa.Send:
		p.handedOff = p.handedOff || p.Value(v.Args[1]).Has(failed)
	case ssa.Leave:
		p.left = p.left || !v.Inlined
	case ssa.Return:
		r.exit(p, v)
		return false
	default:
		if isErrorDiagnostic(v) {
			return false
		}
		p.byStatus = p.byStatus || v.IsComparison() && p.AnyHas(v.Args, status) && v.NilTest() == nil
		p.Bind(v, r.compute(p, v))
	}
	return true
}
