package track

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// Varies says whether the loop that has gone round asks the source about something else each time.
// If it does not, it is polling, and a later answer ends the abstaining path.
//
//	for _, id := range ids { bureau.Score(id) } // varies
//	for range 3 { bureau.Score(id) }            // polls
func (r *Run[S]) Varies(open OpenRegion) bool {
	root := r.Source.Root
	if root.Op != ssa.Call {
		return root.Op != ssa.Receive || !open.Retrying
	}
	if open.Round == nil {
		return false
	}
	retrying := open.Retrying || open.IsOpen() && open.Loop == nil
	args := question(root)
	// "queue.Next()" has no argument that could show a difference.
	asksNothing := len(args) == 0 || len(args) == 1 && (root.Site.Method || root.Site.Func != nil)
	if !retrying && asksNothing && len(root.Site.Callbacks) == 0 {
		return true
	}
	outside := func(v *ssa.Value) bool {
		return !open.Round.Contains(v.Block) && !v.Floats() || v.Op == ssa.Phi && r.IsOneObject(v)
	}
	changes := func(v *ssa.Value) bool { return !outside(v) && (v.Op == ssa.Phi || v.Op == ssa.Next) }
	return slices.ContainsFunc(args, func(arg *ssa.Value) bool {
		return ssa.Any(arg.Inputs(outside), func(v *ssa.Value) bool {
			switch {
			case outside(v):
				return false
			case v.Op == ssa.Elem:
				return ssa.Any(v.Inputs(outside), changes)
			}
			// A retry may pass its attempt number, and still ask the same.
			return IsElement(v) || !retrying && (changes(v) || v.Op == ssa.Call && index.ReadsStore(v))
		})
	})
}

// question returns the arguments that say what a call asks.
func question(call *ssa.Value) []*ssa.Value {
	return solve.Without(call.Args, func(arg *ssa.Value) bool { return index.IsContext(arg.Type) })
}

// IsElement says whether v is read from the collection or the queue that a loop works through.
func IsElement(v *ssa.Value) bool {
	if v.Op == ssa.Next || v.Op == ssa.Receive {
		return !index.IsBasic(v.Args[0].Type, types.IsInteger) && !index.Expires(v.Args[0])
	}
	return v.Op == ssa.Opaque && v.Item
}

// Polls says whether a call asks the source the same question again, directly or by calling the function itself.
func (r *Run[S]) Polls(call *ssa.Value) bool {
	root := r.Source.Root
	if root.Op != ssa.Call || call.Site.Callee != root.Site.Callee && (call.Site.Callee == nil || call.Site.Callee != r.Self) {
		return false
	}
	if call.Site.Callee == nil || call.Site.Callee != r.Self {
		return slices.EqualFunc(question(root), question(call), control.SameObject)
	}
	passedOn := func(p *ssa.Value) bool {
		return p.Op == ssa.Param && p.Index < call.Site.Written && control.SameObject(call.Args[p.Index], p)
	}
	return !slices.ContainsFunc(question(root), func(arg *ssa.Value) bool { return arg.Op != ssa.Const && !passedOn(arg.Root()) })
}

// Reconcile forks the paths on which a reconciler abstains or fails, and returns its result on the path on which it answers.
func (r *Run[S]) Reconcile(p *Path[S], call *ssa.Value) *value.Value {
	results := call.Site.Signature.Results()
	var known *value.Value
	for i := range results.Len() {
		a := value.Of(label.Answer)
		if kind := r.Index.Kind(results.At(i).Type()); kind == index.Outcome || kind.Signals() && results.Len() > 1 {
			silent := *p
			silent.Bind(call, value.New(0, summary.True).Within(call.ResultPath(i)...))
			r.Fork(&silent)
			if a = value.New(0, summary.False); kind == index.Outcome {
				a = a.With(summary.Member, value.Of(label.Answer))
			}
		}
		known = value.Join(known, a.Within(call.ResultPath(i)...))
	}
	return known
}
