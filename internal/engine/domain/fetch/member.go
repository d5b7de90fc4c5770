package fetch

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// absentMember returns the value that v has if it looks for a member which a decoded reply lacks, or else nil.
// Only a member that would have become a known outcome matters: the absence of another may well be the answer.
//
//	score, ok := fields["score"]
//	score, _ := fields["score"].(float64)
//	reply.Score == nil
func absentMember(v *ssa.Value) *value.Value {
	_, isPair := v.Type.(*types.Tuple)
	switch pointer := v.NilTest(); {
	case isPair && (v.Op == ssa.Assert || v.Op == ssa.Elem):
		if member := v.Result(0); member != nil && becomesKnown(member) && index.IsDecodedReply(v.Args[0]) {
			return value.Of(label.Payload).Within(0).With(1, value.New(label.Presence, summary.False))
		}
	case pointer != nil && (pointer.Op == ssa.Field || pointer.Op == ssa.Elem):
		optional := index.IsPointer(pointer.Type) || index.IsAny(pointer.Type)
		if optional && slices.ContainsFunc(readsOf(pointer), becomesKnown) && index.IsDecodedReply(pointer) {
			return value.New(label.Presence, summary.True)
		}
	}
	return nil
}

// readsOf lists the values that read the same field or element as v.
func readsOf(v *ssa.Value) []*ssa.Value {
	containers := []*ssa.Value{v.Args[0]}
	if v.Args[0].Op == ssa.Field || v.Args[0].Op == ssa.Elem {
		containers = readsOf(v.Args[0])
	}
	var reads []*ssa.Value
	for _, container := range containers {
		reads = append(reads, solve.Without(container.Uses, func(use *ssa.Value) bool { return !ssa.Equal(use, v) })...)
	}
	return reads
}

// becomesKnown says whether a known outcome is computed from the member's value, and not merely from its presence.
func becomesKnown(member *ssa.Value) bool {
	var seen ssa.Set
	for work := []*ssa.Value{member}; len(work) > 0; {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if v.Callee().Plays(summary.MakeKnown) {
			return true
		}
		if v.Op.Computes() && v.NilTest() == nil && (v.Op != ssa.Call || index.IsPure(v)) && seen.Add(v.ID) {
			work = append(work, v.Uses...)
		}
	}
	return false
}
