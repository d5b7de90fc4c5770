package reply

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// escapes follows each reply that a call brings, to see whether its payload goes on without its flag.
func (w *watcher) escapes() {
	for _, v := range w.Func.Values {
		switch {
		case v.Op == ssa.Param && w.Whole.Is(v.Type):
			if u := w.usesOf(v); !u.heeded && !u.returned {
				w.Summary.Replies.Ignores |= summary.Param(v.Index)
			}
		case v.Op == ssa.Call && w.brings(v):
			u := w.usesOf(v.Result(0))
			w.Summary.Replies.Relays = w.Summary.Replies.Relays || u.returned && !u.heeded
			if !u.heeded && !u.returned {
				w.add(v, func(w *watcher) []event.Misread { return w.unreadFlag(v, u) })
			}
		}
	}
}

// brings says whether a call gives a reply that nobody has looked at, and an error.
// What stands behind an interface or a function value is taken for a client, unless its code was read.
func (w *watcher) brings(call *ssa.Value) bool {
	results, callee := call.Site.Signature.Results(), call.Site.Callee
	switch {
	case results.Len() < 2 || !w.Whole.Is(results.At(0).Type()) || w.Index.Kind(results.At(results.Len()-1).Type()) != index.Error:
		return false
	case callee != nil && w.Whole.Declares(callee):
		return slices.Contains(w.Calls, callee.Name())
	}
	return call.Callee().OfReplies().Relays || call.Site.Dynamic && !call.Callee().Has(summary.Inferred)
}

// uses say what becomes of one reply.
type uses struct {
	heeded   bool         // its flag is read, or it goes whole to something that may read it
	returned bool         // it is the function's first result
	shown    bool         // it is logged whole
	payload  []*ssa.Value // the reads of its payload, and the calls of helpers that read nothing else
}

// usesOf looks at a reply, which is nil if nothing uses it.
func (w *watcher) usesOf(reply *ssa.Value) uses {
	var u uses
	var handedOn []*ssa.Value
	if reply == nil {
		return u
	}
	isVersion := func(from, use *ssa.Value) bool {
		return use.Op == ssa.Phi || (use.Op == ssa.Update || use.Op == ssa.Mutated || use.Op == ssa.Ref) && use.Args[0] == from
	}
	for _, v := range w.forward([]*ssa.Value{reply}, isVersion).list {
		for _, use := range v.Uses {
			switch {
			case isVersion(v, use), use.NilTest() != nil, use.Op == ssa.Yield && use.Inlined:
			case use.Op == ssa.Store && use.Args[1] != v: // a write to one of its fields
			case reads(use, w.Payload):
				u.payload = append(u.payload, use)
			case use.Op == ssa.Field:
				u.heeded = u.heeded || reads(use, w.Failed)
			case (use.Op == ssa.Leave || use.Op == ssa.Return) && use.Args[0] == v:
				u.returned = true
			case use.Op == ssa.Call && ignoresFlag(use, v):
				u.payload = append(u.payload, use)
			case isShown(use) && !use.Callee().Has(summary.Inferred):
				u.shown = true
			default:
				handedOn = append(handedOn, use)
			}
		}
	}
	if handedOn != nil && !u.heeded {
		u.payload = w.apartFrom(handedOn, u.payload)
		u.heeded = len(u.payload) == 0
	}
	return u
}

// apartFrom returns the reads of a payload that share no path with a use of the whole reply:
//
//	if hook != nil {
//		return hook(result)
//	}
//	return textOf(result.Content), nil
func (w *watcher) apartFrom(handedOn, payload []*ssa.Value) []*ssa.Value {
	for _, use := range handedOn {
		if len(payload) == 0 {
			break
		}
		after := w.suppose(use.Block, supposeNothing)
		payload = slices.DeleteFunc(payload, func(read *ssa.Value) bool {
			return after.reaches(read) || w.suppose(read.Block, supposeNothing).reaches(use)
		})
	}
	return payload
}

func ignoresFlag(call, reply *ssa.Value) bool {
	param, _ := call.Site.Param(slices.Index(call.Args, reply))
	return call.Callee().OfReplies().Ignores&summary.Param(param) != 0
}

func (w *watcher) unreadFlag(call *ssa.Value, u uses) []event.Misread {
	err := call.Result(call.Site.Signature.Results().Len() - 1)
	if err == nil || w.isTest() {
		return nil
	}
	failed := w.suppose(call.Block, w.unidentified(err))
	content := w.forward(u.payload, w.carriesContent)
	var guilty bool
	if len(u.payload) == 0 && !u.shown {
		guilty = returnsError(failed)
	} else {
		guilty = w.leaves(content) && w.treatsApart(failed, w.suppose(call.Block, is(err, no)), content)
	}
	if !guilty {
		return nil
	}
	return []event.Misread{{Instr: call, Cause: call}}
}

// isTest says whether the function is a test or its helper, which looks at the content of a failure as well.
func (w *watcher) isTest() bool {
	return slices.ContainsFunc(w.Func.Params, func(p *ssa.Value) bool { return library.Test.Is(p.Type) || library.AnyTest.Is(p.Type) })
}

// carriesContent says whether a use of the content gives something that holds it. An error that is made of it is a failure already.
func (w *watcher) carriesContent(from, use *ssa.Value) bool {
	switch {
	case !use.Op.Computes() || use.Op == ssa.Len || use.Op == ssa.Make || use.NilTest() != nil:
		return false
	case use.Op == ssa.Field && from.Op == ssa.Assert && isTuple(from):
		return use.Index == 0
	case use.Op == ssa.Call:
		return !isShown(use)
	}
	return w.Kind(use) != index.Error
}

// leaves says whether the content is returned, stored or sent.
func (w *watcher) leaves(content *valueSet) bool {
	return slices.ContainsFunc(content.list, func(v *ssa.Value) bool {
		if v.Op == ssa.Call && w.keeps(v) {
			return true
		}
		return w.Kind(v) != index.Error && slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
			stored := use.Op == ssa.Store && use.Args[1] == v && use.Outlives() != 0
			return isReturn(use) || use.Op == ssa.Send || stored
		})
	})
}

// keeps says whether a call stores or sends what it is given.
func (w *watcher) keeps(call *ssa.Value) bool {
	c, args := call.Callee(), call.Written()
	switch {
	case c.Plays(summary.Decode):
		return args[len(args)-1].Reach() != 0
	case c.Plays(summary.Emit):
		return w.Index.WritesBody(call)
	}
	return c.Has(summary.Works) || !index.IsPure(call) && index.Fetches(call)
}

func returnsError(s *scenario) bool {
	return ssa.Any(s.instrs(), func(v *ssa.Value) bool { return isReturn(v) && s.fails(v) })
}

// treatsApart says whether the function has a way to say that a call failed, which a tool's own failure misses.
// It has none if an error is put in words and goes where the content would:
//
//	if err != nil {
//		return "no reply: " + err.Error(), nil
//	}
//	return textOf(result.Content), nil
//
// Nor has it if it only skips a call that failed, and gives the content to a model in a message that has no flag.
func (w *watcher) treatsApart(failed, worked *scenario, content *valueSet) bool {
	// What only makes a text is no destination.
	words := func(f filling) bool {
		return f.op == ssa.Call && !f.acts && (isText(f.instr) || w.Kind(f.instr) == index.Error)
	}
	onFailure, onSuccess := slices.DeleteFunc(failed.fillings(), words), slices.DeleteFunc(worked.fillings(), words)
	carrying := map[slot]bool{}
	for _, f := range onSuccess {
		carrying[f.slot] = carrying[f.slot] || f.value != nil && content.has(f.value)
	}
	inWords := slices.ContainsFunc(onFailure, func(f filling) bool {
		return carrying[f.slot] && isText(f.value) && slices.ContainsFunc(failed.leaves(f.value), func(v *ssa.Value) bool { return !v.IsZero() })
	})
	if !inWords && (returnsError(failed) || !slices.ContainsFunc(content.list, isFlaglessMessage)) {
		return true
	}
	usual := worked.outputs(onSuccess)
	for at, got := range failed.outputs(onFailure) {
		if !carrying[at] && saysSo(at, got, usual[at]) {
			return true
		}
	}
	return ssa.All(failed.instrs(), func(v *ssa.Value) bool { return !isReturn(v) || failed.fails(v) }) && returnsError(failed)
}

// isFlaglessMessage says whether v makes a tool message for a model, in a form that has only words for a failure:
//
//	Message{Role: "tool", Content: text}
//	openai.ToolMessage(text, id)
func isFlaglessMessage(v *ssa.Value) bool {
	if v.Op == ssa.Call {
		return index.IsNotice(v, (*ssa.Value).Value) && !slices.ContainsFunc(v.Written(), isBoolean)
	}
	hasFlag := func(field *types.Var) bool { return index.IsBasic(field.Type(), types.IsBoolean) }
	if v.Op != ssa.Update || index.Fields(v.Type) == nil || slices.ContainsFunc(slices.Collect(index.Fields(v.Type).Fields()), hasFlag) {
		return false
	}
	for ; v.Op == ssa.Update; v = v.Args[0] {
		if v.Args[1].IsConstant(preset.ToolRole) {
			return true
		}
	}
	return false
}

// saysSo says whether what a slot gets on a failure marks it as one, as Failed: true and Status: "error" do.
func saysSo(at slot, got, usual map[output]bool) bool {
	if usual == nil && at.op == ssa.Call || usual[output{}] {
		return false
	}
	return slices.ContainsFunc(missing(got, usual), func(o output) bool { return o.constant != "" && (usual != nil || o.constant != no.ExactString()) })
}
