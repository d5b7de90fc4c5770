package reply

import (
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// translated looks at each stop reason that picks among constants.
//
//	switch choice.FinishReason {
//	case "length":
//		return cut
//	}
//	return finished // also for "content_filter"
//
// A reason that is kept beside its translation makes the two scenarios differ, so it needs no test of its own.
func (w *watcher) translated() {
	for _, r := range w.reasons() {
		w.add(r.first, func(w *watcher) []event.Misread {
			var words []string
			for _, vendor := range r.vendors {
				words = append(words, w.takenForNormal(r, vendor))
			}
			// Where the words fit several vendors, it must be wrong for each.
			if slices.Contains(words, "") {
				return nil
			}
			return []event.Misread{{Instr: r.first, Cause: r.subject, Word: words[0]}}
		})
	}
}

// takenForNormal returns a word for an unfinished reply that the function does not name and cannot tell from a normal stop, or "".
func (w *watcher) takenForNormal(r *reason, vendor *preset.Vendor) string {
	outputsFor := func(word string) outputs {
		s := w.stopsWith(r, word)
		return s.outputs(s.fillings())
	}
	normal := outputsFor(vendor.Finished[0])
	var picked []slot
	for _, word := range r.among(vendor.Words()) {
		picked = append(picked, w.picks(r, normal, outputsFor(word))...)
	}
	if picked == nil || w.keepsReply(r) {
		return ""
	}
	for _, word := range vendor.Unfinished {
		if r.names(word) || !r.canBe(word) {
			continue
		}
		got := outputsFor(word)
		labelled := func(at slot) bool { return slices.ContainsFunc(missing(got[at], nil), isLabel) }
		if got.passesFor(normal) && slices.ContainsFunc(picked, labelled) {
			return word
		}
	}
	return ""
}

func isLabel(o output) bool { return o.isLabel }

// picks returns the slots that get one label on a normal stop and another for a named word.
// A branch that does other work, such as running the tools that the model asked for, is no translation.
func (w *watcher) picks(r *reason, normal, named outputs) []slot {
	if !normal.actsAs(named) {
		return nil
	}
	isStopWord := func(o output) bool { return preset.IsStopWord(strings.Trim(o.constant, `"`)) }
	var picked []slot
	for at := range normal {
		usual, other := missing(normal[at], named[at]), missing(named[at], normal[at])
		if !slices.ContainsFunc(usual, isLabel) || !slices.ContainsFunc(other, isLabel) {
			continue
		}
		// From one vendor's word to another's, as in a gateway: if why == "max_tokens" { return "length" }; return "stop"
		betweenVendors := r.fitting == len(r.named) && slices.ContainsFunc(usual, isStopWord) && slices.ContainsFunc(other, isStopWord)
		if w.isEvident(r) || betweenVendors {
			picked = append(picked, at)
		}
	}
	return picked
}

// keepsReply says whether what the reason was read from is itself put in a field, as in Turn{Ending: ending, Raw: message}.
func (w *watcher) keepsReply(r *reason) bool {
	return slices.ContainsFunc(holders(r.subject), func(holder *ssa.Value) bool {
		return slices.ContainsFunc(holder.Uses, func(use *ssa.Value) bool { return use.Op == ssa.Update && use.Args[1] == holder })
	})
}
