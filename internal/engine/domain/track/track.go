// Package track follows a missing input through a function: which values hold it, which are computed from it,
// and which would have been different without it. It raises the events that need no more than that.
//
// The abstention, fetch and effect domains are built on it. Each embeds a [Run], adds a state of its own to each [Path],
// and replaces those methods of [Domain] in which it differs.
package track

import (
	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// A Run follows one source.
type Run[S State[S]] struct {
	*domain.Unit
	*solve.Solver[Path[S]]
	Source *event.Source

	// Faulty is set once a rule has been broken on a path that [Run.Reports].
	Faulty bool

	domain   Domain[S]
	traits   Traits
	listener event.Listener
	view     view[S]

	opened  []*control.Region // those that a presence test has opened on any path
	derived *ssa.Set          // the values computed from the payload
}

// Traits are the ways in which a domain changes what values mean.
type Traits struct {
	// IdentifyingTests is set if errors.Is(err, X) is a presence test. It is where the error is itself the missing input.
	IdentifyingTests bool

	// ErrorEndsTaint is set if a helper that is given a non-nil error takes over: in "report(n, err)", n is no longer followed.
	ErrorEndsTaint bool

	// JudgesCallbacks is set if what a callback returns is judged there, although the function goes on to use it.
	JudgesCallbacks bool
}

// NewRun returns the shared part of a domain's run.
func NewRun[S State[S]](unit *domain.Unit, source *event.Source, listener event.Listener, d Domain[S], traits Traits) *Run[S] {
	r := &Run[S]{Unit: unit, Source: source, domain: d, traits: traits, listener: listener}
	r.Solver, r.view.run = solve.New(&unit.Graph, source.Root, d), r
	return r
}

// Begin returns the path on which the source's root has the value a.
func (r *Run[S]) Begin(a *value.Value) *Path[S] {
	p := &Path[S]{Env: r.NewEnv()}
	p.Bind(r.Source.Root, a)
	return p
}

// Raise tells the rules of an event.
func (r *Run[S]) Raise(p *Path[S], e event.Event) {
	r.view.path = p
	broken := r.listener.Raise(&r.view, e)
	switch {
	case broken == "":
	case r.Reports(p):
		r.Faulty = true
	case p.Broken == "" || broken.Rank() < p.Broken.Rank():
		p.Broken = broken
	}
}

// Reports says whether what a path does is this function's own fault, and not its caller's.
func (r *Run[S]) Reports(p *Path[S]) bool {
	return !r.Source.SummaryOnly || r.Source.Conditional && p.Asked
}

// A view shows a path to the rules.
type view[S State[S]] struct {
	run  *Run[S]
	path *Path[S]
}

func (v *view[S]) Value(of *ssa.Value) *value.Value { return v.path.Value(of) }

func (v *view[S]) DependsOnTest(instr *ssa.Value) bool { return v.run.DependsOnTest(v.path, instr) }

func (v *view[S]) Status() event.Status {
	p := v.path
	return event.Status{
		Test: p.Test, Exit: p.Exit, Trail: p.Trail(), Silent: !v.run.Reports(p),
		Tested: p.Tested, Lapsed: p.Lapsed, Failing: p.Failing, Searching: p.Region.Searching,
		ByAssertion: p.ByAssertion, ByExclusion: p.ByExclusion,
		Branch: p.Branch.If, BranchLabels: p.Branch.Labels, OnPartial: p.Branch.OnPartial,
	}
}
