package attest

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
)

// A peer is what the lineage says of one agent's attestations. It is zero for a stranger.
type peer struct {
	seen     latest // the last in sequence
	admitted latest // the last that was admitted
}

func (r *Receiver) peer(ctx context.Context, agent string) (peer, error) {
	seen, err := readLatest(ctx, r.Log, KindReceived, agent)
	switch {
	case err != nil:
		return peer{}, err
	case seen.failed == "":
		return peer{seen, seen}, nil
	case seen.entry.Refers == 0: // each entry refers to the last one admitted before it
		return peer{seen: seen}, nil
	}
	entry, err := r.Log.Get(ctx, seen.entry.Refers)
	if err != nil {
		return peer{}, err
	}
	admitted, _, err := readReceipt(entry.Data)
	return peer{seen, latest{recorded: admitted, entry: entry}}, err
}

// A sequence is all that decides which message may come next from an agent.
type sequence struct {
	peer
	resets   []Reset // oldest first
	resetSeq int64   // of the last of them
	resetTip int64   // of the last entry of their kind, whoever wrote it
}

func (r *Receiver) sequence(ctx context.Context, agent string) (s sequence, err error) {
	for entry, err := range r.Log.History(ctx, KindReset, agent) {
		if err != nil {
			return sequence{}, err
		}
		reset, own, err := readReset(entry.Data)
		if err != nil {
			return sequence{}, err
		}
		if own {
			s.resets, s.resetSeq = append(s.resets, reset), entry.Seq
		}
		s.resetTip = entry.Seq
	}
	s.peer, err = r.peer(ctx, agent)
	return s, err
}

// unchanged is the condition for an append that was decided on s.
func (s sequence) unchanged() []chain.Latest {
	return []chain.Latest{{Kind: KindReceived, Seq: s.seen.tip}, {Kind: KindReset, Seq: s.resetTip}}
}

func (s sequence) retired(key ed25519.PublicKey) bool {
	return slices.ContainsFunc(s.resets, func(r Reset) bool { return r.retires(key) })
}

func (s sequence) checkSuccessor(a authentic) *UnverifiedError {
	startsAnew := s.resetSeq > s.seen.entry.Seq
	switch {
	case startsAnew && !a.key.Equal(s.resets[len(s.resets)-1].Key):
		return &UnverifiedError{ElementCredential, "the first attestation after a reset must be signed with the key that it names"}
	case startsAnew:
		return nil
	case s.seen.failed != "" && a.digest() == s.seen.digest():
		return nil // passed over before, and presented again now that the policy may be at hand
	case a.Epoch <= s.seen.Epoch || a.PreviousEpoch != s.seen.Epoch:
		return &UnverifiedError{ElementEpoch, fmt.Sprintf("epoch %d follows %d, but the last one seen is %d", a.Epoch, a.PreviousEpoch, s.seen.Epoch)}
	case a.Continuity != s.seen.digest():
		return &UnverifiedError{ElementContinuity, fmt.Sprintf("it does not continue the attestation seen at epoch %d", s.seen.Epoch)}
	}
	return nil
}
