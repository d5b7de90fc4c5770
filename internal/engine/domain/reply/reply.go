// Package reply is the domain of a message that is no answer although no error came with it: a tool's result
// that is flagged as a failure, or the reply of a model that refused or was cut off.
//
//	result, err := session.CallTool(ctx, params)
//	if err != nil {
//		return "", err
//	}
//	return textOf(result.Content), nil // also if result.IsError
//
// What a reply looks like, and which sinks it must not reach, is in the rows of [preset.ReplyWatch]. Each sink has a file.
//
// Most sinks ask whether a function does the same in two cases, such as a refusal and a normal stop. So the domain
// compares whole [scenario]s, each found in one pass over the blocks, where the other domains follow single paths.
package reply

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A watcher applies one row to one function.
type watcher struct {
	*domain.Unit
	*preset.Reply
	watch *preset.ReplyWatch
	runs  []domain.Run
}

// sinks add the runs of a function, and what its callers need to its summary.
var sinks = [...]func(*watcher){
	preset.Unflagged:  (*watcher).unflagged,
	preset.Escapes:    (*watcher).escapes,
	preset.Translated: (*watcher).translated,
	preset.Judged:     (*watcher).judged,
	preset.MadeKnown:  (*watcher).madeKnown,
}

// Runs lists a run for each source that a row applies to.
func Runs(unit *domain.Unit) []domain.Run {
	if exit := unit.Func.Return; exit != nil && len(exit.Args) > 0 && index.Fields(exit.Args[0].Type) != nil {
		unit.Summary.Replies.Notifies = index.HoldsNotice(exit.Args[0])
	}
	w := watcher{Unit: unit}
	for _, watch := range unit.Index.ReplyWatches() {
		w.Reply, w.watch = watch.Reply, watch
		// With no preset on, text(abs.String(), true) must still be seen to set the flag.
		if watch.Preset == "" {
			w.summariseMaker()
		}
		sinks[watch.Sink](&w)
	}
	return w.runs
}

// add lists a run, in which find returns the places where the source reaches the sink.
func (w *watcher) add(source *ssa.Value, find func(*watcher) []event.Misread) {
	own := &watcher{Unit: w.Unit, Reply: w.Reply, watch: w.watch}
	s := &event.Source{Domain: event.Reply, Root: source, Param: -1, Callback: -1}
	w.runs = append(w.runs, domain.Run{Source: s, Order: source.ID, Solve: func(listener event.Listener) {
		for _, misread := range find(own) {
			misread.Watch = own.watch
			listener.Raise(event.NoPath{}, misread)
		}
	}})
}

// reads says whether v is one of the listed fields, or a call of one of the listed methods.
func reads(v *ssa.Value, list []preset.Access) bool {
	member := memberOf(v)
	return member != nil && slices.ContainsFunc(list, func(a preset.Access) bool {
		if !slices.Contains(a.Members, member.Name()) || !a.Of.Is(v.Args[0].Type) {
			return false
		}
		outer := preset.Type{Packages: a.Of.Packages, Names: []string{a.Inside}}
		return a.Inside == "" || slices.ContainsFunc(holders(v), func(h *ssa.Value) bool { return outer.Is(h.Type) })
	})
}

// memberOf returns the field that v reads or the method that it calls, or nil.
func memberOf(v *ssa.Value) types.Object {
	switch {
	case v.Op == ssa.Field:
		return v.Object
	case v.Op == ssa.Call && v.Site.Method && v.Site.Callee != nil:
		return v.Site.Callee
	}
	return nil
}

// holders returns what v is a part of, from the inside out: for r.Choices[0].Message, they are r.Choices[0], r.Choices and r.
func holders(v *ssa.Value) []*ssa.Value {
	var all []*ssa.Value
	for isPart(v) {
		v = v.Args[0]
		all = append(all, v)
	}
	return all
}

func isPart(v *ssa.Value) bool {
	switch v.Op {
	case ssa.Field:
		call, _ := v.ResultOf()
		return call == nil
	case ssa.Call:
		return v.Site.Method && v.Site.Written == 1 // a getter, such as block.AsText()
	}
	return v.Op == ssa.Elem || v.Op == ssa.Next || v.Op == ssa.Assert || v.Op == ssa.Ref
}

// isShown says whether a call only prints or logs its arguments.
func isShown(call *ssa.Value) bool {
	c := call.Callee()
	switch {
	case c.Plays(summary.Log), c.Plays(summary.Print):
		return true
	case c.Plays(summary.Emit):
		return index.IsDiagnostic(call.Args[0])
	}
	return c.Has(summary.Quiet) && call.Site.Signature.Results().Len() == 0
}

// isOnlyShown says whether all that becomes of v is that it is printed or logged, perhaps inside a text.
func isOnlyShown(v *ssa.Value) bool {
	return !slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
		computes := use.Op == ssa.Convert || use.Op == ssa.Field || use.Op == ssa.Call && index.IsPure(use)
		return !isShown(use) && (!computes || len(use.Uses) == 0 && use.Op == ssa.Call || !isOnlyShown(use))
	})
}

// forward returns the seeds and the values that they flow into. A value is followed into those of its uses that the test accepts.
func (w *watcher) forward(seeds []*ssa.Value, flows func(from, use *ssa.Value) bool) *valueSet {
	found := &valueSet{}
	for _, seed := range seeds {
		found.add(seed)
	}
	for i := 0; i < len(found.list); i++ {
		for _, use := range found.list[i].Uses {
			if flows(found.list[i], use) {
				found.add(use)
			}
		}
	}
	w.Budget -= len(found.list) / stepsPerUnit
	return found
}

// stepsPerUnit is how many steps of a linear walk cost as much as one step of the solver.
const stepsPerUnit = 16

// A valueSet lists values in the order in which they were added.
type valueSet struct {
	ids  ssa.Set
	list []*ssa.Value
}

func (s *valueSet) has(v *ssa.Value) bool { return s.ids.Has(v.ID) }

func (s *valueSet) add(v *ssa.Value) bool {
	added := s.ids.Add(v.ID)
	if added {
		s.list = append(s.list, v)
	}
	return added
}

func isBoolean(v *ssa.Value) bool { return v.Type != nil && index.IsBasic(v.Type, types.IsBoolean) }

func isText(v *ssa.Value) bool { return v.Type != nil && index.IsText(v.Type) }

// isReturn says whether v is a return statement of the function itself.
func isReturn(v *ssa.Value) bool { return v.Op == ssa.Leave && !v.Inlined }
