package reply

import (
	"go/constant"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A signal is a value that says whether a reply is an answer.
type signal struct {
	subject *ssa.Value
	normal  constant.Value
	failed  []constant.Value
}

// madeKnown looks for a known outcome that is made because a reply is no answer.
//
//	if result.IsError {
//		return abstaintype.Known(0)
//	}
func (w *watcher) madeKnown() {
	for _, sig := range w.signals() {
		w.summariseTest(sig)
		if slices.ContainsFunc(w.Func.Values, w.isKnown) {
			w.add(sig.subject, func(w *watcher) []event.Misread { return w.knownsOf(sig) })
		}
	}
}

func (w *watcher) isKnown(v *ssa.Value) bool {
	call, _ := v.ResultOf()
	return call != nil && w.Kind(v) == index.Outcome && w.Index.Says(v) == summary.False
}

func (w *watcher) signals() []signal {
	var all []signal
	for _, v := range w.Func.Values {
		switch tells := w.tells(v); {
		case tells != summary.Unsure:
			all = append(all, signal{v, constantOf(-tells), []constant.Value{constantOf(tells)}})
		case v.Same != v || !reads(v, w.Failed):
		case isText(v):
			all = append(all, signal{v, constant.MakeString(""), append(w.wordsFor(v), constant.MakeString("some reason"))})
		default:
			all = append(all, signal{v, no, []constant.Value{yes}})
		}
	}
	for _, r := range w.reasons() {
		vendor := r.vendors[0]
		words := slices.Concat(vendor.Unfinished, vendor.Rare)
		if !w.isEvident(r) {
			// One word is enough for what a remote call brought, if it is a word for a failure.
			if words = r.among(words); len(r.named) > r.fitting || !isRemote(r.subject) {
				continue
			}
		}
		sig := signal{subject: r.subject, normal: constant.MakeString(vendor.Finished[0])}
		for _, word := range words {
			sig.failed = append(sig.failed, constant.MakeString(word))
		}
		all = append(all, sig)
	}
	return all
}

// tells returns the truth that a call of a helper has because a reply of the watched kind failed.
func (w *watcher) tells(v *ssa.Value) summary.Truth {
	tells := v.Callee().OfReplies().Tells
	if tells == summary.Unsure {
		return tells
	}
	// A helper that is given no SDK's type looks at a plain string.
	aboutThis := slices.ContainsFunc(v.Written(), w.isOfSDK)
	aboutAnother := slices.ContainsFunc(w.Index.ReplyWatches(), func(other *preset.ReplyWatch) bool {
		return other.Reply != w.Reply && slices.ContainsFunc(v.Written(), func(arg *ssa.Value) bool { return other.Reply.Whole.Is(arg.Type) })
	})
	if aboutThis || w.Vendors != nil && !aboutAnother {
		return tells
	}
	return summary.Unsure
}

// wordsFor returns the words that a string is compared with.
func (w *watcher) wordsFor(v *ssa.Value) []constant.Value {
	var found []constant.Value
	for _, use := range v.Uses {
		if _, words := w.compared(use); len(words) == 1 && preset.IsStopWord(words[0]) {
			found = append(found, constant.MakeString(words[0]))
		}
	}
	return found
}

// isRemote says whether v comes from a call that asks the outside world, or is decoded from what one gave.
func isRemote(v *ssa.Value) bool {
	return ssa.Any(v.Inputs(nil), asks)
}

func asks(v *ssa.Value) bool { return v.Op == ssa.Call && !index.IsPure(v) && index.Fetches(v) }

// summariseTest notes a helper whose only result, a Boolean or an error, says whether a reply failed:
//
//	func cutOff(c openai.ChatCompletionChoice) bool { return c.FinishReason == "length" }
func (w *watcher) summariseTest(sig signal) {
	results := w.Func.Signature.Results()
	if w.Func.Return == nil || results.Len() != 1 || isRemote(sig.subject) {
		return
	}
	if t := results.At(0).Type(); !index.IsBasic(t, types.IsBoolean) && w.Index.Kind(t) != index.Error {
		return
	}
	answer := func(k constant.Value) summary.Truth {
		return w.supposeFromEntry(is(sig.subject, k)).truth(w.Func.Return.Args[0])
	}
	usual := answer(sig.normal)
	for _, k := range sig.failed {
		if got := answer(k); got != summary.Unsure && got != usual {
			w.Summary.Replies.Tells = got
			return
		}
	}
}

func (w *watcher) knownsOf(sig signal) []event.Misread {
	normal := w.supposeFromEntry(is(sig.subject, sig.normal))
	var found valueSet
	for _, k := range sig.failed {
		failed := w.supposeFromEntry(w.unexplained(sig.subject, k))
		for _, known := range w.Func.Values {
			if w.isKnown(known) && failed.reaches(known) && isMadeBecause(failed, normal, known) && !comesLater(failed, known, sig.subject) {
				found.add(known)
			}
		}
	}
	var all []event.Misread
	for _, known := range found.list {
		all = append(all, event.Misread{Instr: known, Cause: sig.subject})
	}
	return all
}

// unexplained supposes that the signal is the constant, and that the payload beside it does not identify the failure,
// as "not found" would.
func (w *watcher) unexplained(subject *ssa.Value, k constant.Value) supposition {
	var payload []*ssa.Value
	if w.Vendors == nil {
		payload = slices.DeleteFunc(slices.Clone(w.Func.Values), func(v *ssa.Value) bool { return !reads(v, w.Payload) && !w.isTextOfReply(v) })
	}
	text, signal := &modelText{w.forward(payload, w.carriesContent)}, is(subject, k)
	return func(v *ssa.Value) constant.Value {
		if k := signal(v); k != nil || comparesWithZero(v) {
			return k
		}
		return text.matches(v)
	}
}

func (w *watcher) isTextOfReply(v *ssa.Value) bool {
	return v.Op == ssa.Call && isText(v) && slices.ContainsFunc(v.Written(), func(arg *ssa.Value) bool { return w.Whole.Is(arg.Type) })
}

// isMadeBecause says whether the failure leads to a known outcome, or chooses it or its value, where a normal reply need not.
func isMadeBecause(failed, normal *scenario, known *ssa.Value) bool {
	if !normal.reaches(known) || isForced(failed, normal, known.Block) {
		return true
	}
	// n := 0; if !result.IsError { n = parse(result) }; return Known(n)
	chosen := func(v *ssa.Value, leaf func(*ssa.Value) bool) bool {
		got, usual := failed.leaves(v), normal.leaves(v)
		return !slices.Equal(got, usual) && !slices.ContainsFunc(got, func(v *ssa.Value) bool { return !leaf(v) })
	}
	if known.Callee().Plays(summary.MakeKnown) && chosen(known.Args[0], func(v *ssa.Value) bool { return v.Op == ssa.Const }) {
		return true
	}
	// o := Known(0); if !result.IsError { o = parse(result) }; return o
	return slices.ContainsFunc(known.Uses, func(phi *ssa.Value) bool {
		return phi.Op == ssa.Phi && !mergesReturns(phi) && failed.reaches(phi) && chosen(phi, func(v *ssa.Value) bool { return v == known })
	})
}

// isForced says whether a branch that the failure decides must lead to b, although the other side need not:
//
//	if result.IsError || len(result.Content) == 0 {
func isForced(failed, normal *scenario, b *ssa.Block) bool {
	return slices.ContainsFunc(failed.blocks, func(branch *ssa.Block) bool {
		taken := failed.edgeOf(branch)
		return taken >= 0 && normal.edgeOf(branch) == 1-taken && b.Postdominates(branch.Succs[taken].To) && !b.Postdominates(branch)
	})
}

// comesLater says whether a known outcome is computed from a request that was made after the failure, such as one with a higher limit.
func comesLater(failed *scenario, known, subject *ssa.Value) bool {
	return slices.ContainsFunc(failed.inputs([]*ssa.Value{known}, func(v *ssa.Value) bool { return !asks(v) }), func(v *ssa.Value) bool {
		return asks(v) && v.Block.Order > subject.Block.Order
	})
}

// mergesReturns says whether a phi only gathers the results of the return statements.
func mergesReturns(phi *ssa.Value) bool {
	return slices.ContainsFunc(phi.Block.Preds[0].Instrs, isReturn)
}
