// Package effect is the domain of law 4. It supposes that the outcome of one effect is unknown,
// and looks for a second dispatch of the same operation:
//
//	if err := bank.Pay(ctx, order); err != nil {
//		err = bank.Pay(ctx, order)
//	}
//
// It supposes the same of each function parameter that the function calls, to find out whether the function is a retry helper.
package effect

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

type path = track.Path[state]

type state struct {
	// stop is the wrapper or variable that a callback's error has been found to be, at which a retry helper may give up.
	stop string

	// These only describe a finding.
	retrier    *ssa.Value // the retry helper that has gone round
	reconciler *ssa.Value // the reconciler that gave no answer
}

// Same implements [track.State].
func (s state) Same(t state) bool { return s.stop == t.stop }

type run struct {
	*track.Run[state]
	summariser

	// ofWrite is set if the source is a write to a database or an HTTP server, and no call of an effect.
	ofWrite bool
}

// Runs lists a run for each way in which each call of an effect can leave its outcome unknown.
func Runs(unit *domain.Unit) []domain.Run {
	runs, writes := resendingCalls(unit), writes(unit)
	for _, call := range unit.Func.Values {
		ofWrite := slices.Contains(writes, call)
		if call.Op != ssa.Call || call.CalledParam() < 0 && !dispatches(call) && !ofWrite {
			continue
		}
		for i, start := range unknownResults(unit, call) {
			source := &event.Source{Domain: event.Effect, Root: call, State: i, SummaryOnly: call.CalledParam() >= 0 || ofWrite && !unit.IsEffect}
			domain.Locate(source)
			runs = append(runs, domain.Run{Source: source, Order: call.ID, Solve: func(listener event.Listener) {
				r := &run{ofWrite: ofWrite}
				r.Run = track.NewRun(unit, source, listener, r, track.Traits{IdentifyingTests: true})
				if ofWrite && source.SummaryOnly {
					r.summariseWrite(start)
				} else if r.Solve(*r.Begin(start)); !r.Exhausted() {
					r.summarise()
				}
			}})
		}
	}
	return runs
}

// dispatches says whether a call sends an effect that calling it again would send again.
func dispatches(call *ssa.Value) bool {
	c := call.Callee()
	return c != nil && len(c.Effects) > 0 && !c.Has(summary.Drains)
}

// unknownResults lists what a call may return while its outcome is unknown: what its summary says, or else an error.
func unknownResults(unit *domain.Unit, call *ssa.Value) []*value.Value {
	results := call.Site.Signature.Results()
	if c := call.Callee(); c != nil && len(c.Unknown) > 0 {
		all := make([]*value.Value, len(c.Unknown))
		for i, shape := range c.Unknown {
			if all[i] = value.OfShape(shape, call, nil); results.Len() == 1 {
				all[i] = all[i].At(0)
			}
		}
		return all
	}
	for i := range results.Len() {
		if kind := unit.Index.Kind(results.At(i).Type()); kind == index.Outcome || kind.Signals() {
			return []*value.Value{value.Abstaining(kind).Within(call.ResultPath(i)...)}
		}
	}
	return nil
}

// Step implements [solve.Domain].
func (r *run) Step(p *path, v *ssa.Value) bool {
	switch {
	case v == r.Source.Root:
		r.dispatch(p, v)
		return false
	case v.Op == ssa.Call:
		if r.sameEffect(v) && !r.dispatch(p, v) {
			return false
		}
	case v.Op == ssa.Retry:
		r.retry(p, v)
	case v.Op == ssa.Return:
		r.noteResults(p, v)
	case v.Op == ssa.Mutated && v.Args[1] != r.Source.Root: // sending a request does not make it another
		p.Bind(v, r.Mutated(p, v).Plus(readAnew(v)))
		return true
	case v.Op.Computes() && !isInput(v) && v.Op != ssa.Closure && v.Op != ssa.Mutated:
		if a := novel(p, v, r.Compute(p, v)); a != nil {
			p.Bind(v, a)
		}
		return true
	}
	return r.Run.Step(p, v)
}

func isInput(v *ssa.Value) bool { return v.Op == ssa.Param || v.Op == ssa.Outer }

// Depart does nothing: an aggregate that leaves the effect out is for the abstention domain.
func (r *run) Depart(*path, control.Edge) {}

// Phi lets the test decide only flags, such as "done". Any other value that it chooses is still part of the same operation.
func (r *run) Phi(p *path, phi, arg *ssa.Value) *value.Value {
	a := p.Value(arg)
	// A step that was computed before the dispatch takes effect when the loop goes round.
	if phi.Block.Loop != nil && (arg.Block.Order <= r.Source.Root.Block.Order || arg.Floats()) {
		a = a.Plus(stepped(arg))
	}
	return r.Select(p, a, phi, arg, index.IsBasic(phi.Type, types.IsBoolean))
}

// Arrive never ends a path, since a resend needs no value from the first dispatch.
func (r *run) Arrive(p *path, e control.Edge) *ssa.Block {
	r.CloseBranches(p, e)
	return e.Target()
}

// Identified ends a path on which the error proves that nothing was sent.
func (r *run) Identified(p *path, _ *value.Value, verdict summary.Verdict, target types.Object) bool {
	if verdict == summary.NotSent {
		return false
	}
	if target != nil && r.Source.Callback >= 0 {
		p.State.stop = r.Index.Name(target).String()
		r.stops = append(r.stops, p.State.stop)
	}
	return true
}

// Returned implements [track.Domain].
func (r *run) Returned(p *path, call *ssa.Value, a *value.Value) *value.Value {
	if call.Callee().Has(summary.Reconciles) {
		unanswered := *p
		unanswered.State.reconciler = call
		return r.Reconcile(&unanswered, call)
	}
	return r.fresh(call, r.wrapped(p, call, a))
}
