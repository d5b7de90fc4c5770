package reply

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// unflagged follows each error that a maker of replies tests.
//
//	if err != nil {
//		return mcp.NewToolResultText(err.Error()), nil
//	}
func (w *watcher) unflagged() {
	if !slices.ContainsFunc(w.Func.Values, w.givesReply) {
		return
	}
	var tested valueSet
	for _, b := range w.Func.Blocks {
		if err := w.testedError(b); err != nil && !isYielded(err) && tested.add(err.Same) {
			w.add(err, func(w *watcher) []event.Misread { return w.unflaggedExits(err) })
		}
	}
}

// testedError returns the error that the block compares with nil, or nil.
func (w *watcher) testedError(b *ssa.Block) *ssa.Value {
	if w.FailureEdge(b) < 0 {
		return nil
	}
	if err, _ := control.Asked(b.Cond()); w.Kind(err) == index.Error {
		return err
	}
	return nil
}

// isYielded says whether the error is what a callback returns. Its callee tests that, and the function sees only the callee's own error.
func isYielded(err *ssa.Value) bool {
	return err.Op == ssa.Phi && slices.ContainsFunc(err.Uses, func(use *ssa.Value) bool { return use.Op == ssa.Yield && !use.Inlined })
}

// givesReply says whether v returns from a function or a callback whose first result is a reply.
func (w *watcher) givesReply(v *ssa.Value) bool {
	var results *types.Tuple
	switch {
	case isReturn(v):
		results = w.Func.Signature.Results()
	case v.Op == ssa.Yield && !v.Inlined:
		results = v.Type.(*types.Tuple)
	}
	return results.Len() > 0 && w.Whole.Is(results.At(0).Type())
}

func (w *watcher) unflaggedExits(err *ssa.Value) []event.Misread {
	s := w.suppose(err.Root().Block, w.unidentified(err))
	var found []event.Misread
	for exit := range s.instrs() {
		if !w.givesReply(exit) || !w.succeeds(s, exit) {
			continue
		}
		statement := s.statementOf(exit)
		told := s.inputs(exit.Args, func(v *ssa.Value) bool { return !isBoolean(v) && !isCauseOf(v, err) })
		if statement == nil || w.reportsStatus(exit) || slices.ContainsFunc(told, func(v *ssa.Value) bool { return w.isOtherAnswer(v, err) }) {
			continue
		}
		mentioned := slices.ContainsFunc(told, func(v *ssa.Value) bool { return v.Same == err.Same })
		if mentioned || w.isSharedWithEmpty(statement.Block, err) {
			misread := event.Misread{Instr: statement, Cause: err}
			if mentioned && w.TruthAt(statement.Block, err) == summary.True {
				misread.Flaggable, _ = statement.Node.(*ast.ReturnStmt)
			}
			found = append(found, misread)
		}
	}
	return found
}

// reportsStatus says whether a reply holds a command's exit status, which is how a shell tool answers for any command.
func (w *watcher) reportsStatus(exit *ssa.Value) bool {
	told := w.supposeFromEntry(supposeNothing).inputs(exit.Args, func(v *ssa.Value) bool { return !isBoolean(v) })
	return slices.ContainsFunc(told, func(v *ssa.Value) bool { return reads(v, w.Statuses) })
}

// statementOf returns the return statement that leads to an exit. For a callback, it is nil unless there is just one.
func (s *scenario) statementOf(exit *ssa.Value) *ssa.Value {
	if exit.Op == ssa.Leave {
		return exit
	}
	var statements []*ssa.Value
	for v := range s.instrs() {
		if v.Op == ssa.Leave && exit.Node.Pos() <= v.Pos() && v.Pos() < exit.Node.End() {
			statements = append(statements, v)
		}
	}
	if len(statements) != 1 {
		return nil
	}
	return statements[0]
}

// unidentified supposes that the error is not nil and matches nothing. These are all false:
//
//	errors.Is(err, fs.ErrNotExist)
//	strings.Contains(err.Error(), "exists")
//	resp.StatusCode == 404 // beside err
func (w *watcher) unidentified(err *ssa.Value) supposition {
	looksInto := func(from, use *ssa.Value) bool {
		return !isBoolean(from) && (use.Op == ssa.Call || use.Op == ssa.Field || use.Op == ssa.Assert || use.Op == ssa.Convert)
	}
	details, beside := w.forward([]*ssa.Value{err}, looksInto), &valueSet{}
	if call, _ := err.ResultOf(); call != nil {
		beside = w.forward([]*ssa.Value{call}, func(_, use *ssa.Value) bool { return use.Op == ssa.Field })
	}
	return func(v *ssa.Value) constant.Value {
		switch asked, _ := control.Asked(v); {
		case v.Same == err.Same:
			return yes
		case asked != v || !isBoolean(v):
		case details.has(v):
			return no
		case v.Op != ssa.Binary || v.Token != token.EQL:
		case slices.ContainsFunc(v.Args, details.has), beside.has(v.Args[0]) && v.Args[1].Op == ssa.Const && !v.Args[1].IsZero():
			return no
		}
		return nil
	}
}

// isCauseOf says whether v is the error, or a call that gave it.
func isCauseOf(v, err *ssa.Value) bool {
	return v.Same == err.Same || v.Op == ssa.Call && ssa.Any(err.Leaves(), func(leaf *ssa.Value) bool { return leaf.Root() == v })
}

// isOtherAnswer says whether a part of a reply shows that the tool did its work, in spite of the error:
//
//	fmt.Sprintf("%s (not filed: %v)", report, err) // what another call brought
//	"saved, but not indexed: " + err.Error()       // a caveat, after some other work
//	lines = append(lines, err.Error())             // beside what other turns of a loop gave
func (w *watcher) isOtherAnswer(v, err *ssa.Value) bool {
	switch {
	case isCauseOf(v, err):
		return false
	case v.Op == ssa.Const:
		return isText(v) && v.Constant != nil && w.Caveat.MatchString(constant.StringVal(v.Constant)) && w.worksBefore(err)
	case v.Op == ssa.Phi:
		return v.Block.IsHeader() && v.Block.Loop.Contains(err.Root().Block) && v.ComesFrom(err.Root())
	}
	return v.Op == ssa.Call && w.bringsAnswer(v, err)
}

// worksBefore says whether the function may have done something by the time that it gets the error.
func (w *watcher) worksBefore(err *ssa.Value) bool {
	return slices.ContainsFunc(w.Func.Values, func(v *ssa.Value) bool {
		works := v.Op == ssa.Store || v.Op == ssa.Call && !index.IsPure(v) && !isShown(v) && !w.Whole.Declares(memberOf(v))
		return works && v.ID < err.Root().ID && !isCauseOf(v, err)
	})
}

// bringsAnswer tells a call that does some of a tool's work from one that reads the tool's arguments or words its reply.
func (w *watcher) bringsAnswer(call, err *ssa.Value) bool {
	results := call.Site.Signature.Results()
	if results.Len() == 0 || index.IsPure(call) || index.IsContext(results.At(0).Type()) {
		return false
	}
	fromSDK := func(v *ssa.Value) bool {
		return w.isOfSDK(v) || slices.ContainsFunc(holders(v), w.isOfSDK)
	}
	mayFail := w.Index.Kind(results.At(results.Len()-1).Type()) == index.Error
	switch {
	case slices.ContainsFunc(call.Written(), func(arg *ssa.Value) bool { return index.IsContext(arg.Type) }):
		return !w.Whole.Is(results.At(0).Type()) || !call.ComesFrom(err)
	case !mayFail:
		return false
	}
	return index.Fetches(call) || !slices.ContainsFunc(call.Written(), fromSDK) && !call.ComesFrom(err) && !w.Whole.Is(results.At(0).Type())
}

func (w *watcher) isOfSDK(v *ssa.Value) bool {
	named := index.Named(v.Type)
	return named != nil && w.Whole.Declares(named.Obj())
}

// isSharedWithEmpty says whether a block that does nothing but return is entered on the error, and also on an empty payload of the same call:
//
//	if err != nil || len(found) == 0 {
func (w *watcher) isSharedWithEmpty(exit *ssa.Block, err *ssa.Value) bool {
	call, _ := err.ResultOf()
	acts := func(v *ssa.Value) bool { return v.Op == ssa.Call && index.Fetches(v) && !isShown(v) }
	if call == nil || slices.ContainsFunc(exit.Instrs, acts) {
		return false
	}
	var onError, onEmpty bool
	for _, b := range branchesInto(exit) {
		if exit.Postdominates(b) {
			return false
		}
		if tested := w.testedError(b); tested != nil {
			onError = onError || tested.Same == err.Same
		} else {
			onEmpty = onEmpty || testsEmptiness(b.Cond(), call)
		}
	}
	return onError && onEmpty
}

// branchesInto returns the blocks whose branch leads straight to b, or through blocks that only log.
func branchesInto(b *ssa.Block) []*ssa.Block {
	var found []*ssa.Block
	for _, pred := range b.Preds {
		idle := !slices.ContainsFunc(pred.Instrs, func(v *ssa.Value) bool { return !isShown(v) })
		if pred.Cond() != nil {
			found = append(found, pred)
		} else if idle && pred.Order < b.Order {
			found = append(found, branchesInto(pred)...)
		}
	}
	return found
}

// testsEmptiness says whether a condition compares something that the call gave with zero or nil.
// A Boolean is a verdict and no payload: "err != nil || !allowed" fails closed on purpose.
func testsEmptiness(cond, call *ssa.Value) bool {
	v, _ := control.Subject(cond)
	if v.IsComparison() && (v.Args[1].IsZero() || v.Token == token.LSS && v.Args[1].IsConstant("1")) {
		v = v.Args[0]
	}
	if isBoolean(v) {
		return false
	}
	for v.Op == ssa.Len || v.Op == ssa.Convert || v.Op == ssa.Call && index.IsPure(v) && v.Site.Written == 1 {
		v = v.Args[0]
	}
	// What row.Scan(&n) leaves in n is a payload too.
	return v.Root() == call || v.Root().Op == ssa.Mutated && v.Root().Args[1] == call
}
