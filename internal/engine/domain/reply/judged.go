package reply

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// judged supposes that the text of each unguarded reply is empty, and looks for a Boolean that this decides.
//
//	return strings.HasPrefix(r.Choices[0].Message.Content, "yes"), nil
func (w *watcher) judged() {
	var replies valueSet
	readsOf := map[*ssa.Value][]*ssa.Value{}
	for _, v := range w.Func.Values {
		if call, i := v.ResultOf(); reads(v, w.Payload) || call != nil && isText(v) && call.Callee().OfReplies().Texts&summary.Param(i) != 0 {
			reply := w.replyOf(v)
			replies.add(reply)
			readsOf[reply] = append(readsOf[reply], v)
		}
	}
	for _, reply := range replies.list {
		text := w.textFrom(readsOf[reply])
		if text.isTested() || w.isGuarded(reply) {
			continue
		}
		w.summariseText(text)
		w.add(readsOf[reply][0], func(w *watcher) []event.Misread { return w.verdicts(text) })
	}
	w.summariseJudge()
	w.summariseTidier()
}

// replyOf returns the outermost value that v is read from, also through a helper such as textOf(reply).
func (w *watcher) replyOf(v *ssa.Value) *ssa.Value {
	if call, _ := v.ResultOf(); call != nil && call.Callee().OfReplies().Texts != 0 {
		if i := slices.IndexFunc(call.Written(), w.holdsReply); i >= 0 {
			v = call.Args[i]
		}
	}
	if all := holders(v); all != nil {
		v = all[len(all)-1]
	}
	return v.Same
}

func (w *watcher) holdsReply(v *ssa.Value) bool {
	return w.Whole.Is(v.Type) || len(holders(v)) > 0 && w.isOfSDK(holders(v)[0]) && index.Member(v.Type) != nil
}

// isGuarded says whether the function asks if the model answered, or gives the reply to something that may.
func (w *watcher) isGuarded(reply *ssa.Value) bool {
	asksSize := func(use *ssa.Value) bool { return use.NilTest() != nil || use.Op == ssa.Len && !isLoopBound(use) }
	mayAsk := func(use *ssa.Value) bool {
		if use.Op != ssa.Call {
			return use.Op == ssa.Leave
		}
		return !isShown(use) && !w.Whole.Declares(memberOf(use)) && use.Callee().OfReplies().Texts == 0
	}
	w.Budget -= len(w.Func.Values) / stepsPerUnit
	return slices.ContainsFunc(w.Func.Values, func(v *ssa.Value) bool {
		switch {
		case v.Type == nil || w.replyOf(v) != reply:
			return false
		case reads(v, w.Failed), reads(v, w.Reasons):
			return !isOnlyShown(v)
		case reads(v, w.Bodies):
			return slices.ContainsFunc(v.Uses, asksSize)
		}
		return w.Whole.Is(v.Type) && slices.ContainsFunc(v.Uses, mayAsk)
	})
}

func isLoopBound(length *ssa.Value) bool {
	return !slices.ContainsFunc(length.Uses, func(use *ssa.Value) bool { return !use.Block.IsHeader() && use.Op != ssa.Range })
}

func (w *watcher) summariseText(text *modelText) {
	if w.Func.Return == nil {
		return
	}
	for i, result := range w.Func.Return.Args {
		if isText(result) && text.has(result) {
			w.Summary.Replies.Texts |= summary.Param(i)
		}
	}
}

// summariseJudge notes a predicate that has an answer for the empty string:
//
//	func saysYes(text string) bool { return strings.HasPrefix(text, "yes") }
func (w *watcher) summariseJudge() {
	if w.Func.Return == nil || len(w.Func.Return.Args) != 1 || !isBoolean(w.Func.Return.Args[0]) {
		return
	}
	for _, p := range w.Func.Params {
		if p.Op != ssa.Param || !index.IsBasic(p.Type, types.IsString) {
			continue
		}
		text := w.textFrom([]*ssa.Value{p})
		if text.isTested() {
			continue
		}
		if verdict := w.supposeFromEntry(text.isEmpty).truth(w.Func.Return.Args[0]); verdict != summary.Unsure && w.verdicts(text) != nil {
			w.Summary.Replies.Judges, w.Summary.Replies.Verdict = summary.Param(p.Index), verdict
			return
		}
	}
}

// summariseTidier notes a helper that leaves an empty text empty:
//
//	func tidy(text string) string { return strings.ToLower(strings.TrimSpace(text)) }
func (w *watcher) summariseTidier() {
	if w.Func.Return == nil || len(w.Func.Return.Args) != 1 || !isText(w.Func.Return.Args[0]) {
		return
	}
	for _, p := range w.Func.Params {
		if p.Op != ssa.Param || !isText(p) {
			continue
		}
		if text := w.textFrom([]*ssa.Value{p}); text.has(w.Func.Return.Args[0]) && !text.isTested() {
			w.Summary.Replies.Tidies = summary.Param(p.Index)
			return
		}
	}
}

// verdicts returns the first test of the text that decides a Boolean which leaves the function.
func (w *watcher) verdicts(text *modelText) []event.Misread {
	for test := range w.supposeFromEntry(text.isEmpty).instrs() {
		if text.matches(test) == nil {
			continue
		}
		// Whether a loop found something shows only after it.
		start := test.Block
		for loop := start.Loop; loop != nil; loop = loop.Parent {
			start = loop.Header.Idom
		}
		if w.decidesBoolean(w.suppose(start, text.isEmpty), w.suppose(start, supposeNothing)) {
			return []event.Misread{{Instr: test, Cause: test}}
		}
	}
	return nil
}

// decidesBoolean says whether the function ends without an error in the first scenario,
// and gives out a constant Boolean that could have been something else in the second.
func (w *watcher) decidesBoolean(empty, open *scenario) bool {
	if !ssa.Any(empty.instrs(), func(v *ssa.Value) bool { return isReturn(v) && !empty.fails(v) }) {
		return false
	}
	decided := empty.outputs(empty.booleans())
	for at, possible := range open.outputs(open.booleans()) {
		if decided[at][output{}] || len(missing(possible, decided[at])) == 0 {
			continue
		}
		// A field that is left false counts, unless it is only a detail of other work that was skipped.
		if decided[at] != nil || empty.outputs(empty.fillings()).actsAs(open.outputs(open.fillings())) {
			return true
		}
	}
	return false
}

// booleans lists the fillings of Booleans that are returned without an error, stored or sent, alone or inside something.
func (s *scenario) booleans() []filling {
	var leaving []*ssa.Value
	var out valueSet
	for v := range s.instrs() {
		switch {
		case isReturn(v) && !s.fails(v):
			leaving = append(leaving, v.Args...)
		case v.Op == ssa.Send, v.Op == ssa.Store && v.Outlives() != 0:
			leaving = append(leaving, v.Args[1])
		case (v.Op == ssa.Update || v.Op == ssa.Insert) && v.WritesShared():
		default:
			continue
		}
		out.add(v)
	}
	wraps := func(v *ssa.Value) bool {
		return slices.Contains([]ssa.Op{ssa.Phi, ssa.Update, ssa.Insert, ssa.Ref}, v.Op) || v.Callee().Plays(summary.MakeKnown)
	}
	for _, v := range s.inputs(leaving, wraps) {
		if wraps(v) {
			out.add(v)
		}
	}
	return slices.DeleteFunc(s.fillings(), func(f filling) bool { return f.value == nil || !isBoolean(f.value) || !out.has(f.instr) })
}
