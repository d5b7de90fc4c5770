// Package abstention is the domain of laws 1 to 3. It supposes that one value abstains: an outcome, a carrying error,
// a sentinel or a declared value. Package track follows it; this package adds the obligation to carry it out,
// judges stores and results, and works out what the function does with one that it is given.
package abstention

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

type path = track.Path[state]

// A state is what has become of the abstention on a path. Each part is kept up by the file of its name.
type state struct {
	obligation obligation
	enum       enumTest
	response   response
	summary    pathSummary
	sentinel   heldBack

	// ownReturn is set if the path takes a return statement of its own, past work that the other side does.
	ownReturn bool

	// payloadUsed is set once the payload of a declared value has been used.
	payloadUsed bool
}

// Same implements [track.State].
func (s state) Same(t state) bool {
	if s.response.at != nil && t.response.at != nil {
		s.response.at = t.response.at // it only locates a finding
	}
	return s == t
}

type run struct {
	*track.Run[state]
	*function
	source *source

	drops      dropLog
	summariser summariser
	fillings   map[*types.Struct]*filling

	// returnsDefault is set once a made-up result has been reported.
	returnsDefault bool
}

// A function is what the runs in one function share.
type function struct {
	// answered holds the errors and wrappers that an earlier run has followed, which need no run of their own.
	answered ssa.Set

	nextStops []int // see [run.nextStop]
}

func (f *function) solve(unit *domain.Unit, s *source, listener event.Listener) {
	repeats := s.Conditional && !s.Summarised() || s.Root.Callee().Plays(summary.Originate)
	if repeats && f.answered.Has(s.Value().ID) {
		return
	}
	r := &run{function: f, source: s}
	r.Run = track.NewRun(unit, &s.Source, listener, r, track.Traits{})
	if r.Solve(*r.begin()); !r.Exhausted() {
		r.judgeDrops()
		r.summarise()
		r.summariseFills()
	}
}

func (r *run) begin() *path {
	p, root := r.Begin(r.source.start), r.Source.Root
	if root.Callee().Plays(summary.Originate) && r.Kind(root.Args[0]) == index.Error {
		p.Assume(root.Args[0], summary.True, root.Block.Order) // Wrap(nil, …) is nil
	}
	for _, payload := range r.writtenBeside(root) {
		p.Bind(payload, value.Of(label.Payload))
	}
	p.State.obligation = obligation{kept: r.source.stored, work: workBehind(r.Unit, root)}
	if r.Source.Param >= 0 && r.Source.Recorded() && (r.Source.Kind.Signals() || len(r.Source.Path) > 0) {
		r.handIn(p)
	}
	return p
}

// handIn labels the parameters, or the fields beside the abstention, that a caller may have filled with its payload:
//
//	func decide(score int, err error) bool
func (r *run) handIn(p *path) {
	root, steps := r.Source.Root, r.Source.Path
	switch {
	case len(steps) == 0:
		for _, param := range r.Func.Params {
			_, isFunc := param.Type.Underlying().(*types.Signature)
			if param != root && r.Kind(param) == index.Plain && !isFunc && !index.IsContext(param.Type) {
				p.Bind(param, value.Of(label.Handed).From(param))
			}
		}
	case len(steps) == 1 && steps[0] >= 0:
		a := r.source.start
		for _, field := range root.Uses {
			if field.Op == ssa.Field && r.Kind(field) == index.Plain && a.At(field.Index) == nil {
				a = a.With(field.Index, value.Of(label.Handed).From(field))
			}
		}
		p.Bind(root, a)
	}
}

// Step implements [solve.Domain].
func (r *run) Step(p *path, v *ssa.Value) bool {
	if v == r.Source.Root && v.Op != ssa.Outer {
		r.again(p, v)
	}
	switch v.Op {
	case ssa.Call:
		r.beforeCall(p, v)
	case ssa.Store:
		r.store(p, v)
	case ssa.Update:
		r.fill(p, v)
	case ssa.Send:
		r.send(p, v)
	case ssa.Leave:
		r.leave(p, v)
	case ssa.Yield:
		r.yield(p, v)
		return true
	case ssa.Return:
		r.finish(p, v)
	case ssa.Panic:
		r.Show(p, v, v.Args, summary.Log)
		r.panicsWithReplacement(p, v)
		r.halt(p, v)
	}
	return r.Run.Step(p, v)
}

// Arrive implements [solve.Domain].
func (r *run) Arrive(p *path, e control.Edge) *ssa.Block {
	if e.GoesBack() {
		r.raiseLooseCompare(p)
	}
	r.CloseBranches(p, e)
	r.noteDrop(p, e.Target())
	if o := &p.State.obligation; (p.Tested || o.kept || o.delegated) && !r.Source.Summarised() {
		o.untested = untested{} // so that paths which differ only in that can merge
	}
	if r.settled(p) {
		return nil
	}
	return r.nextConcern(p, e.Target())
}

// settled says whether nothing that the path may still do can matter.
func (r *run) settled(p *path) bool {
	s := &p.State
	pending := s.enum.loose != nil || s.ownReturn || s.response.carries == summary.False || r.owes(p) && !s.obligation.dropped || s.obligation.mustFail
	return p.Empty() && p.Undecided() && !pending && !r.Source.Summarised()
}

// Lapse implements [track.Domain].
func (r *run) Lapse(p *path) {
	r.Run.Lapse(p)
	p.State.response = response{}
}

// Took implements [track.Domain].
func (r *run) Took(p *path, branch *ssa.Value, why track.Choice) {
	switch why {
	case track.Missing:
		p.State.enum = enumTest{}
		// A closure that tests a captured value has taken it on.
		p.Asked = p.Asked || r.Source.Conditional && r.Source.Recordless()
		if !r.Source.Conditional || p.Asked {
			if o := &p.State.obligation; !p.Tested {
				o.dropped, o.mustFail = false, false // a flag may outlive the abstention, and be tested after that is gone
			}
			p.Tested = true
			r.drops.handledIn(branch.Block)
		}
	case track.OtherClass:
		p.State.obligation.classified = true
	case track.OtherFailure:
		if o := &p.State.obligation; !p.Tested && (o.work != noWork || o.classified) {
			o.otherFailed = true
		}
		if r.owes(p) && !p.Tested && r.testsAbstention(branch.Args[0]) {
			p.State.obligation.outranked = true
		}
	}
}

// testsAbstention says whether a condition tests another abstention, and not an ordinary error.
func (r *run) testsAbstention(cond *ssa.Value) bool {
	v, _ := control.Asked(cond)
	call, _ := v.ResultOf()
	return r.Kind(v) != index.Error || call != nil && call.Callee().Has(summary.Carries)
}

// Identified implements [track.Domain].
func (r *run) Identified(p *path, err *value.Value, verdict summary.Verdict, target types.Object) bool {
	switch {
	case verdict == summary.Unmatched, r.Source.Recordless():
		return true
	case verdict == summary.NotSent && r.fromEffect() && err.Has(label.Doubtful):
		// An effect that provably sent nothing has no unknown outcome to carry.
	case verdict != summary.Ordinary && err.Has(label.Mixed):
		// The error that matched may be wrapped beside the abstention.
		if r.Source.Summarised() && p.Error.Verdict != summary.Ordinary {
			p.Error.Learn(verdict, target)
		}
		return true
	case !err.Has(label.Doubtful) || p.Error.Confirmed:
		return false
	}
	// An abstention matches no other error, so this one is ordinary.
	p.Error.Verdict = summary.Ordinary
	r.Lapse(p)
	p.Kill(func(a *value.Value) bool { return a.Has(label.Partial|label.Tally) && !a.Has(label.Holds) })
	return true
}
