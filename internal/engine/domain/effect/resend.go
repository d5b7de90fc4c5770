package effect

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

func (r *run) sameEffect(call *ssa.Value) bool {
	if r.Source.Callback >= 0 {
		return call.CalledParam() == r.Source.Callback
	}
	if r.ofWrite {
		return sameWrite(r.Source.Root, call) || r.Self != nil && call.Site.Callee == r.Self
	}
	return dispatches(call) && slices.ContainsFunc(call.Callee().Effects, func(name string) bool {
		return slices.Contains(r.Source.Root.Callee().Effects, name)
	})
}

// dispatch applies law 4 to a further call of the effect, and says whether the path goes on.
func (r *run) dispatch(p *path, call *ssa.Value) bool {
	switch {
	case p.Branch.Labels&label.Answer != 0 && r.decidesDispatch(p.Branch.If.Block):
		// A reconciler's known answer has led here.
	case !r.sameOperation(p, call):
		return true
	case r.Source.Callback >= 0:
		r.repeats, r.ignoredStops = true, append(r.ignoredStops, p.State.stop)
	case r.ofWrite && !r.IsEffect:
		r.noteResend()
	default:
		r.Raise(p, event.Act{Instr: call, Does: event.Resends, Retrier: p.State.retrier, Reconciler: p.State.reconciler})
	}
	return false
}

// decidesDispatch says whether some arm of a branch does without the effect, so that the branch decides whether it is sent.
func (r *run) decidesDispatch(branch *ssa.Block) bool {
	sends := func(v *ssa.Value) bool { return v.Op == ssa.Call && r.sameEffect(v) }
	seen := ssa.NewSet(len(r.Func.Blocks))
	for work := []*ssa.Block{branch}; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b == branch.Ipdom || len(b.Succs) == 0 {
			return true
		}
		if seen.Add(b.Order) && (b == branch || !slices.ContainsFunc(b.Instrs, sends)) {
			for _, e := range b.Succs {
				work = append(work, e.To)
			}
		}
	}
	return false
}
