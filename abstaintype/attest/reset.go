package attest

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/internal/dsse"
	"github.com/abstainvet/abstainvet/abstaintype/internal/name"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

const resetType = "application/vnd.abstainvet.reset.v1+json"

// A Reset is an authority's order to let an agent's chain of attestations start anew, as after
// the agent was restored from a backup. The agent needs a new key for that: otherwise
// anybody could replay a message of the abandoned chain as the start of the new one.
type Reset struct {
	Agent    string              `json:"agent"`
	Key      ed25519.PublicKey   `json:"key"`       // signs the first attestation of the new chain
	Retired  []ed25519.PublicKey `json:"retired"`   // never work again, whatever their credentials say
	IssuedAt time.Time           `json:"issued_at"` // orders the resets of one agent
}

func (r Reset) check() error {
	malformed := func(key ed25519.PublicKey) bool { return len(key) != ed25519.PublicKeySize }
	switch {
	case malformed(r.Key) || slices.ContainsFunc(r.Retired, malformed):
		return errors.New("a key is not an Ed25519 public key")
	case len(r.Retired) == 0:
		return errors.New("it must retire the key that the agent used before")
	case r.retires(r.Key):
		return errors.New("the new key is among the retired ones")
	case r.IssuedAt.IsZero():
		return errors.New("the time of issue is not set")
	}
	return name.Check("agent", r.Agent)
}

func (r Reset) retires(key ed25519.PublicKey) bool {
	return slices.ContainsFunc(r.Retired, func(retired ed25519.PublicKey) bool { return retired.Equal(key) })
}

// IssueReset returns the reset in a DSSE envelope signed by the authority.
func IssueReset(r Reset, authority ed25519.PrivateKey) ([]byte, error) {
	envelope, err := issue(resetType, r, authority)
	if err != nil {
		return nil, fmt.Errorf("attest: issue reset: %w", err)
	}
	return envelope, nil
}

// Reset verifies an envelope from [IssueReset] and records it. The agent's next attestation
// need not follow the last one. Until that is admitted, what it withheld stays withheld.
//
// Giving it the same reset again does nothing, so a replay cannot restart the chain.
func (r *Receiver) Reset(ctx context.Context, envelope []byte) error {
	reset, signed, err := verifyReset(envelope, r.Authorities)
	if err != nil {
		return fmt.Errorf("attest: reset: %w", err)
	}
	for {
		err := r.recordReset(ctx, reset, signed)
		if err == nil {
			return nil
		}
		if !errors.Is(err, lineage.ErrSuperseded) {
			return fmt.Errorf("attest: reset: %w", err)
		}
	}
}

func verifyReset(envelope []byte, authorities []ed25519.PublicKey) (reset Reset, signed dsse.Signed, err error) {
	if signed, err = dsse.Verify(envelope, resetType, authorities...); err != nil {
		return reset, signed, err
	}
	if err = dsse.DecodeOnce(signed.Payload, &reset); err != nil {
		return reset, signed, err
	}
	return reset, signed, reset.check()
}

func (r *Receiver) recordReset(ctx context.Context, reset Reset, signed dsse.Signed) error {
	s, err := r.sequence(ctx, reset.Agent)
	if err != nil {
		return err
	}
	same := func(earlier Reset) bool {
		return earlier.IssuedAt.Equal(reset.IssuedAt) && earlier.Key.Equal(reset.Key)
	}
	switch n := len(s.resets); {
	case slices.ContainsFunc(s.resets, same):
		return nil
	case n > 0 && !reset.IssuedAt.After(s.resets[n-1].IssuedAt):
		return fmt.Errorf("it is no later than the last reset of %q, issued at %s", reset.Agent, s.resets[n-1].IssuedAt.Format(time.RFC3339))
	case s.retired(reset.Key):
		return errors.New("its key was retired by an earlier reset")
	}
	data, err := receipt{Message: signed.Envelope, Payload: signed.Payload}.encode()
	if err != nil {
		return err
	}
	entry := chain.Entry{Kind: KindReset, Subject: reset.Agent, Data: data, Refers: s.seen.entry.Seq}
	_, err = (*chain.Log)(r.Log).Append(ctx, entry, s.unchanged()...)
	return err
}

func readReset(data []byte) (reset Reset, own bool, err error) {
	r, own, err := decodeReceipt(data)
	own = own && json.Unmarshal(r.Payload, &reset) == nil && reset.check() == nil
	return reset, own, err
}
