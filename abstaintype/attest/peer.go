package attest

import (
	"context"
	"errors"
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// A peer is what the lineage says of one agent. It is zero for a stranger.
type peer struct {
	// The last attestation in sequence.
	seen    attestation
	seenSeq int64

	// The last one that was admitted.
	admittedSeq   int64
	admittedEpoch int64
	withheld      []Action
	carried       *abstaintype.Abstention
}

func (r *Receiver) peer(ctx context.Context, agent string) (peer, error) {
	record, err := r.Log.Last(ctx, KindReceived, agent)
	if errors.Is(err, lineage.ErrNotFound) {
		return peer{}, nil
	}
	if err != nil {
		return peer{}, err
	}
	a, failed, err := readReceipt(record.Data)
	if err != nil {
		return peer{}, err
	}
	p := peer{seen: a, seenSeq: record.Seq}
	if failed != "" {
		// Each entry refers to the last one admitted before it.
		if record.Refers == 0 {
			return p, nil
		}
		if record, err = r.Log.Get(ctx, record.Refers); err != nil {
			return peer{}, err
		}
		if a, _, err = readReceipt(record.Data); err != nil {
			return peer{}, err
		}
	}
	p.admittedSeq, p.admittedEpoch, p.withheld, p.carried = record.Seq, a.Epoch, a.Actions, record.Abstention
	return p, nil
}

func (p peer) checkSuccessor(a attestation) *UnverifiedError {
	switch {
	case p.seenSeq != p.admittedSeq && a.digest() == p.seen.digest():
		return nil // passed over before, and presented again now that the policy may be at hand
	case a.Epoch <= p.seen.Epoch || a.PreviousEpoch != p.seen.Epoch:
		return &UnverifiedError{ElementEpoch, fmt.Sprintf("epoch %d follows %d, but the last one seen is %d", a.Epoch, a.PreviousEpoch, p.seen.Epoch)}
	case a.Continuity != p.seen.digest():
		return &UnverifiedError{ElementContinuity, fmt.Sprintf("it does not continue the attestation seen at epoch %d", p.seen.Epoch)}
	}
	return nil
}
