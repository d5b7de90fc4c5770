package attest

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
	"github.com/abstainvet/abstainvet/abstaintype/policy"
)

// A Receiver is the side that hears of a withholding. All its state is in its
// lineage, so any number of Receivers, in any number of processes, may share one.
type Receiver struct {
	Log         *lineage.Log
	Authorities []ed25519.PublicKey // whose credentials are trusted
	Policies    policy.Set
}

// Admit verifies a message from [Agent.Withhold] and records it with a NonExecution abstention.
//
// A message that fails is recorded with the failing element and changes no dispatch.
// The error is then an [*UnverifiedError] joined with an abstention: it is not a denial.
func (r *Receiver) Admit(ctx context.Context, message []byte) error {
	a, failure := unseal(message, r.Authorities, time.Now())
	if failure != nil {
		return r.setAside(ctx, authentic{message: message}, failure)
	}
	for {
		if err := r.follow(ctx, a); !errors.Is(err, lineage.ErrSuperseded) {
			return err
		}
	}
}

// follow records an authentic attestation against what is known of its agent.
func (r *Receiver) follow(ctx context.Context, a authentic) error {
	s, err := r.sequence(ctx, a.Agent)
	if err != nil {
		return fmt.Errorf("attest: admit: %w", err)
	}
	if s.retired(a.key) { // whoever holds that key no longer speaks for the agent
		return r.setAside(ctx, authentic{message: a.message}, &UnverifiedError{ElementCredential, "its key was retired by a reset"})
	}
	if failure := s.checkSuccessor(a); failure != nil {
		return r.setAside(ctx, a, failure)
	}
	// From here on it counts as seen even if it fails, or one bad marker would bar all its successors.
	inForce, abs := r.Policies.At(a.AssertedAt).Get()
	if abs != nil {
		failure := &UnverifiedError{ElementPolicy, "none is in force at " + a.AssertedAt.Format(time.RFC3339)}
		return r.passOver(ctx, s, a, failure, abs.About(a.Agent))
	}
	if terms := inForce.Terms(); !slices.Contains(terms.Markers, a.Marker) {
		failure := &UnverifiedError{ElementMarker, fmt.Sprintf("%q is not in policy %q", a.Marker, terms.ID)}
		return r.passOver(ctx, s, a, failure, unverified(a.Agent, failure))
	}
	return r.advance(ctx, s, a, "", a.abstention())
}

func (r *Receiver) advance(ctx context.Context, s sequence, a authentic, failed Element, abs *abstaintype.Abstention) error {
	data, err := receipt{Failed: failed, Message: a.message, Payload: a.payload}.encode()
	if err != nil {
		return errors.Join(abs.Err(), err)
	}
	entry := chain.Entry{Kind: KindReceived, Subject: a.Agent, Abstention: abs, Data: data, Refers: s.admitted.entry.Seq}
	_, err = (*chain.Log)(r.Log).Append(ctx, entry, s.unchanged()...)
	return err
}

// passOver records an attestation that is next in sequence and is not admitted.
func (r *Receiver) passOver(ctx context.Context, s sequence, a authentic, failure *UnverifiedError, abs *abstaintype.Abstention) error {
	return errors.Join(failure, abs.Err(), r.advance(ctx, s, a, failure.Element, abs))
}

// setAside records a message that has no place in any agent's sequence.
// For one that is not authentic, a has no agent, so a forger cannot write under a peer's name.
func (r *Receiver) setAside(ctx context.Context, a authentic, failure *UnverifiedError) error {
	abs := unverified(a.Agent, failure)
	data, err := receipt{Failed: failure.Element, Message: a.message, Payload: a.payload}.encode()
	if err == nil {
		_, err = (*chain.Log)(r.Log).Append(ctx, chain.Entry{Kind: KindUnverified, Subject: a.Agent, Abstention: abs, Data: data})
	}
	return errors.Join(failure, abs.Err(), err)
}

func unverified(agent string, failure *UnverifiedError) *abstaintype.Abstention {
	return abstaintype.New(abstaintype.NotDeterminable, "admit", "verified-"+string(failure.Element)).About(agent)
}

// CheckDispatch returns nil if the action may be sent to the agent. If the agent
// withholds it, the error carries a recorded DispatchAuthority abstention, in which [Carried]
// finds the attestation. If the lineage cannot be read, it carries a NotDeterminable one.
//
// Call it before, and outside, any circuit breaker or retry loop.
func (r *Receiver) CheckDispatch(ctx context.Context, agent string, action Action) error {
	p, err := r.peer(ctx, agent)
	if err != nil {
		return unreadable("dispatch", agent, err)
	}
	if !slices.Contains(p.admitted.Actions, action) {
		return nil
	}
	return r.Log.Abstain(ctx, abstaintype.New(abstaintype.DispatchAuthority, "dispatch", string(action), p.admitted.carried()).About(agent))
}

// Epoch returns the epoch of the last attestation admitted from the agent, or 0 if there is none
// since the last reset. To catch up, admit in order what [Agent.Since] returns for it.
func (r *Receiver) Epoch(ctx context.Context, agent string) (int64, error) {
	s, err := r.sequence(ctx, agent)
	if err != nil {
		return 0, fmt.Errorf("attest: %w", err)
	}
	if s.admitted.entry.Seq < s.resetSeq {
		return 0, nil
	}
	return s.admitted.Epoch, nil
}

// Peers returns the last attestation admitted from each agent, sorted by name.
// It needs only the Log, and reads all of it.
func (r *Receiver) Peers(ctx context.Context) ([]Attestation, error) {
	last := map[string]Attestation{}
	for entry, err := range r.Log.Find(ctx, lineage.Filter{Kind: KindReceived}) {
		if err != nil {
			return nil, fmt.Errorf("attest: %w", err)
		}
		rec, own, err := readReceipt(entry.Data)
		if err != nil {
			return nil, fmt.Errorf("attest: %w", err)
		}
		if own && rec.failed == "" {
			last[entry.Subject] = Attestation{rec.Agent, rec.Designation, rec.Withholding}
		}
	}
	return slices.SortedFunc(maps.Values(last), func(a, b Attestation) int { return cmp.Compare(a.Agent, b.Agent) }), nil
}
