package reply

import (
	"go/constant"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// succeeds says whether an exit is sure to give no error, and a reply that does not say that it failed.
func (w *watcher) succeeds(s *scenario, exit *ssa.Value) bool {
	reply, others := exit.Args[0], exit.Args[1:]
	if n := len(others); n > 0 && w.isErrorResult(others[n-1]) {
		// In "return jsonResult(v)", the maker's summary answers for its error too.
		maker, _ := reply.ResultOf()
		if s.truth(others[n-1]) != summary.False && (maker == nil || others[n-1].Root() != maker) {
			return false
		}
		others = others[:n-1]
	}
	// The SDK makes a reply of a typed output, if the handler gives none.
	hasOutput := slices.ContainsFunc(others, func(v *ssa.Value) bool { return s.truth(v) != summary.False })
	if s.truth(reply) == summary.False && !hasOutput {
		return false
	}
	return !w.isRewritten(exit) && w.isUnflagged(s, reply)
}

func (w *watcher) isErrorResult(v *ssa.Value) bool {
	return w.Kind(v) == index.Error || v.Op == ssa.Const && ssa.Nillable(v.Type)
}

// isRewritten says whether a deferred call may change the reply or the error that a return statement gives.
func (w *watcher) isRewritten(exit *ssa.Value) bool {
	if exit.Op != ssa.Leave || w.Func.Return == nil {
		return false
	}
	return slices.ContainsFunc([]int{0, len(exit.Args) - 1}, func(i int) bool {
		return ssa.Any(w.Func.Return.Args[i].Leaves(), func(v *ssa.Value) bool {
			return v.Block != exit.Block && v.Block.Order > exit.Block.Order && w.runsAfterReturn(v.Block)
		})
	})
}

// runsAfterReturn says whether the block belongs to a deferred call: no return statement of the function comes after it.
func (w *watcher) runsAfterReturn(b *ssa.Block) bool {
	for ; len(b.Preds) > 0; b = b.Preds[0] {
		if pred := b.Preds[0]; pred.Order >= b.Order {
			return false
		} else if slices.ContainsFunc(pred.Instrs, isReturn) {
			return true
		}
	}
	return false
}

// isUnflagged says whether the flag is false in every reply that v can be. One that cannot be followed may have it set.
func (w *watcher) isUnflagged(s *scenario, v *ssa.Value) bool {
	var versions valueSet
	versions.add(v)
	for i := 0; i < len(versions.list); i++ {
		v := versions.list[i]
		if w.mayBeFlaggedByCall(s, v) {
			return false
		}
		switch call, _ := v.ResultOf(); {
		case v.Op == ssa.Const:
		case v.Op == ssa.Phi:
			for _, operand := range s.operands(v) {
				versions.add(operand)
			}
		case v.Op == ssa.Update && v.Object != nil && slices.Contains(w.Failed[0].Members, v.Object.Name()):
			if s.truth(v.Args[1]) != summary.False {
				return false
			}
		case v.Op == ssa.Update && v.Index == ssa.Whole:
			versions.add(v.Args[1])
		case v.Op == ssa.Update, v.Op == ssa.Ref:
			versions.add(v.Args[0])
		case call == nil || !w.makesUnflagged(s, call):
			return false
		}
	}
	return true
}

// mayBeFlaggedByCall says whether a pointer to a reply is handed to something that may write through it, as in r.SetError(err).
func (w *watcher) mayBeFlaggedByCall(s *scenario, v *ssa.Value) bool {
	return index.IsPointer(v.Type) && slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
		handsOver := use.Op == ssa.Closure || use.Op == ssa.Call && !isShown(use) && !index.IsPure(use)
		return handsOver && (s.reaches(use) || use.Block.Order < s.start.Order)
	})
}

func (w *watcher) makesUnflagged(s *scenario, call *ssa.Value) bool {
	if callee := call.Site.Callee; callee != nil && w.Whole.Declares(callee) {
		_, listed := w.Makers[callee.Name()]
		return listed
	}
	made := call.Callee().OfReplies()
	for i, arg := range call.Written() {
		if param, _ := call.Site.Param(i); made.Unless&summary.Param(param) != 0 && s.truth(arg) != summary.False {
			return false
		}
	}
	return made.Unflagged
}

// summariseMaker notes whether the function gives a reply without the flag, whatever it is given or unless it is given true or an error:
//
//	func text(s string, failed bool) *mcp.CallToolResult
//
// One that tests an error parameter and never sets the flag is reported itself, and not again at each call.
func (w *watcher) summariseMaker() {
	if w.Makers == nil || !slices.ContainsFunc(w.Func.Values, w.givesReply) {
		return
	}
	testsParameter := slices.ContainsFunc(w.Func.Blocks, func(b *ssa.Block) bool {
		err := w.testedError(b)
		return err != nil && err.Op == ssa.Param
	})
	var switches summary.Reach
	for _, p := range w.Func.Params {
		if p.Op == ssa.Param && (isBoolean(p) || w.Kind(p) == index.Error) {
			switches |= summary.Param(p.Index)
		}
	}
	switch made := &w.Summary.Replies; {
	case w.neverFlags(0):
		made.Unflagged = !testsParameter
	case switches != 0 && w.neverFlags(switches):
		made.Unflagged, made.Unless = true, switches
	}
}

// neverFlags says whether every exit succeeds, given that the parameters are false or nil and that no call fails.
func (w *watcher) neverFlags(params summary.Reach) bool {
	s := w.supposeFromEntry(func(v *ssa.Value) constant.Value {
		call, _ := v.ResultOf()
		worked := call != nil && w.Kind(v) == index.Error && w.Index.Says(v) != summary.True
		if worked || v.Op == ssa.Param && params&summary.Param(v.Index) != 0 {
			return no
		}
		return nil
	})
	gives := func(v *ssa.Value) bool { return isReturn(v) && w.givesReply(v) }
	return ssa.Any(s.instrs(), gives) && ssa.All(s.instrs(), func(v *ssa.Value) bool { return !gives(v) || w.succeeds(s, v) })
}
