package peer

import (
	"encoding/json"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// omittedStage is the stage of the record that stands for the part of a chain that was too long to send.
const omittedStage = "omitted-causes"

// Redact returns the record to send for a, which is Unset for nil. If it would take more than limit
// bytes it loses the middle of its chain, then its origins, and then its subject. The receiver sees that:
//
//	offer ← rate ← … ← bureau   is sent as   offer ← omitted-causes ← bureau
func Redact(a *abstaintype.Abstention, limit int, options []abstaintype.RedactOption) *abstaintype.Abstention {
	if a == nil {
		a = new(abstaintype.Abstention)
	}
	public := a.Redact(options...)
	if fits(public, limit) {
		return public
	}
	bare := public.Redact(abstaintype.OmitCauses)
	if len(public.Causes()) == 0 {
		return bare
	}
	withSubject := public.Redact(abstaintype.OmitCauses, abstaintype.KeepSubjects)
	gap := func(origins ...*abstaintype.Abstention) *abstaintype.Abstention {
		return abstaintype.New(bare.Class(), omittedStage, bare.Input(), origins...)
	}
	shorter := []*abstaintype.Abstention{withCause(withSubject, gap(public.Origins()...)), withCause(withSubject, gap()), withCause(bare, gap())}
	if i := slices.IndexFunc(shorter, func(a *abstaintype.Abstention) bool { return a != nil && fits(a, limit) }); i >= 0 {
		return shorter[i]
	}
	return bare
}

func fits(a *abstaintype.Abstention, limit int) bool {
	data, err := json.Marshal(a)
	return err == nil && len(data) <= limit
}

// withCause returns a, which has no causes, with this one. It goes through JSON because only decoding keeps an id.
// The result is nil if that fails, as when a record of the cause has a's id.
func withCause(a, cause *abstaintype.Abstention) *abstaintype.Abstention {
	outer, above := membersOf(a), membersOf(cause.Through(""))
	if outer == nil {
		return nil
	}
	outer["causes"], outer["chain"] = above["causes"], above["chain"]
	joined := new(abstaintype.Abstention)
	if data, err := json.Marshal([]any{"$abstention", outer}); err != nil || json.Unmarshal(data, joined) != nil {
		return nil
	}
	return joined
}

// membersOf returns nil for a record that cannot be encoded.
func membersOf(a *abstaintype.Abstention) (members map[string]json.RawMessage) {
	if data, err := json.Marshal(a); err == nil {
		_ = json.Unmarshal(data, &[2]any{new(string), &members})
	}
	return members
}
