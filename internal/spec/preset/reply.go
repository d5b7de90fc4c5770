package preset

import (
	"bytes"
	"go/types"
	"slices"
	"strings"
	"sync"

	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Reply describes a kind of message that can be no answer although the call that brought it returned no error.
type Reply struct {
	// Whole lists the types that hold both the payload and what says that it is no answer.
	Whole Type

	// Calls lists the SDK's methods that bring a reply.
	Calls []string

	// Failed lists the members that are true, non-empty or non-nil in a reply that is no answer.
	Failed []Access

	// Reasons lists the members that hold one of the Vendors' words, and ReasonName matches what programs call their own copy of it.
	Reasons    []Access
	ReasonName Pattern
	Vendors    []*Vendor

	// Payload lists the members that hold the answer, and Bodies the lists and pointers that are empty without one.
	Payload, Bodies []Access

	// Makers lists the SDK's functions that make a reply which has not failed. Each maps to the one
	// that makes a failed reply from the same arguments, or to "".
	Makers map[string]string

	// Caveat matches a text which says that the work was done in spite of an error.
	Caveat Pattern

	// Statuses lists the members that make a reply which holds one a report on a command, however that ended.
	Statuses []Access
}

// A Type names some types of an SDK. With no Names, it stands for all of them.
type Type struct {
	Packages Pattern
	Names    []string
}

// Declares says whether the object, which may be nil, belongs to one of the packages.
func (want Type) Declares(object types.Object) bool {
	return object != nil && object.Pkg() != nil && want.Packages.MatchString(object.Pkg().Path())
}

// Is says whether t is one of the types, or points to one.
func (want Type) Is(t types.Type) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	return ok && (want.Names == nil || slices.Contains(want.Names, named.Obj().Name())) && want.Declares(named.Obj())
}

// An Access names some fields or methods of a type.
type Access struct {
	Of      Type
	Members []string

	// Inside names a type of the same SDK that the member must be reached from, where requests use its owner too.
	Inside string
}

// A Vendor lists the words by which one API says why a model stopped.
type Vendor struct {
	// SDK holds the types that use these words. With Typed, the words are too common to be told on a plain string.
	SDK   Type
	Typed bool

	// Name, if set, tells the vendor from another that has the same words and more. It matches a variable, a function or a package.
	Name Pattern

	// Finished starts with the word for a normal stop.
	Finished []string

	// Unfinished are a refusal, a filter or a truncation. So are the Rare, which a translation need not name.
	Unfinished, Rare []string

	Others []string
}

// Words returns all of the vendor's words.
func (v *Vendor) Words() []string { return slices.Concat(v.Finished, v.Unfinished, v.Rare, v.Others) }

// A ReplyWatch is one row of what is reported of replies: one that is no answer must not reach the sink.
type ReplyWatch struct {
	Preset string // empty for a row that is always on
	Reply  *Reply
	Sink   ReplySink
	Rule   rule.Name

	// Message has a %[1]s for the code to blame, and may have a %[2]s for a vendor's word. Origin is the trace's note at the source.
	Message, Origin string
}

// A ReplySink is a way to take a reply that is no answer for one.
type ReplySink uint8

// The sinks.
const (
	Unflagged  ReplySink = iota // an error goes out in a reply that does not say that it failed
	Escapes                     // the payload is returned, stored or sent, and nothing reads whether it failed
	Translated                  // a word for an unfinished reply is given the constant of a normal stop
	Judged                      // the empty payload decides a Boolean
	MadeKnown                   // a known outcome is made because the reply failed
)

// knownFromFailure needs no preset, since only a program that uses the runtime can break it.
var knownFromFailure = []*ReplyWatch{{
	Reply: toolResult, Sink: MadeKnown, Rule: rule.Fabricate, Origin: "the tool may have failed",
	Message: "a known outcome is made because %[1]s says that the tool failed; abstain with abstaintype.New, or call the tool with abstainmcp.Call",
}, {
	Reply: modelReply, Sink: MadeKnown, Rule: rule.Fabricate, Origin: "the model may not have answered",
	Message: "a known outcome is made because %[1]s says that the model refused or was cut off; abstain with abstaintype.New, or read the reply with abstainllm",
}}

// ReplyWatches returns the rows that apply under a selection.
func ReplyWatches(selection Selection) []*ReplyWatch {
	watches := slices.Clone(knownFromFailure)
	for _, p := range presets {
		if selection[p.name] != Off && p.replies != nil {
			watches = append(watches, p.replies.watches...)
		}
	}
	return watches
}

// replyRows are a preset's rows, with the signs of a package that they may apply to.
type replyRows struct {
	watches []*ReplyWatch

	// mentions lists, in lower case and without underscores, texts of which one stands in any package that has a finding without depending on an SDK.
	mentions []string
}

// DeclaresReplies says whether the package belongs to an SDK of a selected preset. Whatever depends on it may hold a finding:
// a reply can come from a wrapper and go to a helper, so no word need stand where it is misread.
func DeclaresReplies(path string, selection Selection) bool {
	return slices.ContainsFunc(presets, func(p preset) bool {
		return p.replies != nil && selection[p.name] != Off && p.packages.MatchString(path)
	})
}

// MentionsReplies says whether a Go file may hold a finding about replies although it depends on no SDK.
func MentionsReplies(source []byte, selection Selection) bool {
	return slices.ContainsFunc(presets, func(p preset) bool {
		if p.replies == nil || p.replies.mentions == nil || selection[p.name] == Off {
			return false
		}
		text := bytes.ReplaceAll(bytes.ToLower(source), []byte("_"), nil)
		return slices.ContainsFunc(p.replies.mentions, inText(text))
	})
}

// stopWords holds the words of every vendor, in their own letter case and in the other.
var stopWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for _, vendor := range modelReply.Vendors {
		for _, word := range vendor.Words() {
			words[strings.ToLower(word)], words[strings.ToUpper(word)] = true, true
		}
	}
	delete(words, "")
	return words
})

// IsStopWord says whether some vendor gives the word, in upper or lower case, as the reason why a model stopped.
func IsStopWord(word string) bool { return stopWords()[word] }
