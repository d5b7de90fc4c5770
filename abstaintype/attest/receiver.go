package attest

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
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
		return r.setAside(ctx, message, attestation{}, failure)
	}
	for {
		if err := r.follow(ctx, message, a); !errors.Is(err, lineage.ErrSuperseded) {
			return err
		}
	}
}

// follow records an authentic attestation against what is known of its agent.
func (r *Receiver) follow(ctx context.Context, message []byte, a attestation) error {
	p, err := r.peer(ctx, a.Agent)
	if err != nil {
		return fmt.Errorf("attest: admit: %w", err)
	}
	if failure := p.checkSuccessor(a); failure != nil {
		return r.setAside(ctx, message, a, failure)
	}
	// From here on it counts as seen even if it fails, or one bad marker would bar all its successors.
	inForce, abs := r.Policies.At(a.AssertedAt).Get()
	if abs != nil {
		failure := &UnverifiedError{ElementPolicy, "none is in force at " + a.AssertedAt.Format(time.RFC3339)}
		return r.passOver(ctx, p, message, a, failure, abs.About(a.Agent))
	}
	if terms := inForce.Terms(); !slices.Contains(terms.Markers, a.Marker) {
		failure := &UnverifiedError{ElementMarker, fmt.Sprintf("%q is not in policy %q", a.Marker, terms.ID)}
		return r.passOver(ctx, p, message, a, failure, unverified(a.Agent, failure))
	}
	var carried *abstaintype.Abstention
	if len(a.Actions) > 0 {
		carried = abstaintype.New(abstaintype.NonExecution, "admit", "peer-execution").About(a.Agent)
	}
	return r.advance(ctx, p, a.Agent, receipt{Message: message, Payload: a.payload}, carried)
}

func (r *Receiver) advance(ctx context.Context, p peer, agent string, rec receipt, abs *abstaintype.Abstention) error {
	data, err := rec.encode()
	if err != nil {
		return errors.Join(abs.Err(), err)
	}
	_, err = r.Log.AppendAfter(ctx, p.seenSeq, lineage.Entry{
		Kind: KindReceived, Subject: agent, Abstention: abs, Data: data, Refers: p.admittedSeq,
	})
	return err
}

// passOver records an attestation that is next in sequence and is not admitted.
func (r *Receiver) passOver(ctx context.Context, p peer, message []byte, a attestation, failure *UnverifiedError, abs *abstaintype.Abstention) error {
	err := r.advance(ctx, p, a.Agent, receipt{Failed: failure.Element, Message: message, Payload: a.payload}, abs)
	return errors.Join(failure, abs.Err(), err)
}

// setAside records a message that has no place in any agent's sequence.
// For one that is not authentic, a is zero, so a forger cannot write under a peer's name.
func (r *Receiver) setAside(ctx context.Context, message []byte, a attestation, failure *UnverifiedError) error {
	abs := unverified(a.Agent, failure)
	data, err := receipt{Failed: failure.Element, Message: message, Payload: a.payload}.encode()
	if err == nil {
		_, err = r.Log.Append(ctx, lineage.Entry{Kind: KindUnverified, Subject: a.Agent, Abstention: abs, Data: data})
	}
	return errors.Join(failure, abs.Err(), err)
}

func unverified(agent string, failure *UnverifiedError) *abstaintype.Abstention {
	return abstaintype.Wrap(failure, abstaintype.NotDeterminable, "admit", "verified-"+string(failure.Element)).About(agent)
}

// CheckDispatch returns nil if the action may be sent to the agent. If the agent
// withholds it, the error carries a recorded DispatchAuthority abstention, and if
// the lineage cannot be read, a NotDeterminable one.
//
// Call it before, and outside, any circuit breaker or retry loop.
func (r *Receiver) CheckDispatch(ctx context.Context, agent string, action Action) error {
	p, err := r.peer(ctx, agent)
	if err != nil {
		return errors.Join(abstaintype.Wrap(err, abstaintype.NotDeterminable, "dispatch", "lineage").About(agent).Err(), err)
	}
	if !slices.Contains(p.withheld, action) {
		return nil
	}
	return r.Log.Abstain(ctx, abstaintype.New(abstaintype.DispatchAuthority, "dispatch", string(action), p.carried).About(agent))
}

// Epoch returns the epoch of the last attestation admitted from the agent, or 0.
// To catch up, admit in order what [Agent.Since] returns for it.
func (r *Receiver) Epoch(ctx context.Context, agent string) (int64, error) {
	p, err := r.peer(ctx, agent)
	if err != nil {
		return 0, fmt.Errorf("attest: %w", err)
	}
	return p.admittedEpoch, nil
}
