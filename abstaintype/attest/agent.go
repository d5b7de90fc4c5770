package attest

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/internal/name"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// An Agent is the side that withholds. Its state is in its lineage, so it survives a restart.
// Set the fields before first use; after that it is safe for concurrent use and must not be copied.
type Agent struct {
	Name       string
	Key        ed25519.PrivateKey
	Credential []byte // from [Issue], for Name and Key
	Log        *lineage.Log

	gate gate
}

// Execute runs do unless the agent withholds the action. If it does, the error
// carries a recorded NonExecution abstention. If the lineage cannot be read, do is not run either.
func (a *Agent) Execute(ctx context.Context, action Action, do func(context.Context) error) error {
	if !a.gate.enter(action) {
		return a.decline(ctx, action)
	}
	defer a.gate.leave(action)
	last, err := readLatest(ctx, a.Log, KindEmitted, a.Name)
	if err != nil {
		return unreadable("gate", a.Name, err)
	}
	if slices.Contains(last.Actions, action) {
		return a.decline(ctx, action)
	}
	return do(ctx)
}

func (a *Agent) decline(ctx context.Context, action Action) error {
	return a.Log.Abstain(ctx, abstaintype.New(abstaintype.NonExecution, "gate", string(action)).About(a.Name))
}

// Withhold closes the gate for w.Actions, waits until this Agent executes none of
// them, and only then records the attestation and returns it as a message for peers.
// Actions that w leaves out are executed again from that moment.
//
// That completes the emission: nothing depends on a peer receiving or admitting it.
// The gate always follows the last recorded attestation, so it reopens if none could be recorded.
// A call from inside [Agent.Execute] for the same action waits until ctx ends.
func (a *Agent) Withhold(ctx context.Context, w Withholding) ([]byte, error) {
	if err := errors.Join(name.Check("agent", a.Name), w.check()); err != nil {
		return nil, fmt.Errorf("attest: withhold: %w", err)
	}
	w.Actions = append([]Action{}, slices.Compact(slices.Sorted(slices.Values(w.Actions)))...)
	a.gate.hold(w.Actions)
	defer a.gate.release(w.Actions)
	if err := a.gate.drain(ctx, w.Actions); err != nil {
		return nil, fmt.Errorf("attest: withhold: still executing: %w", err)
	}
	for {
		message, err := a.emit(ctx, w)
		if err == nil {
			return message, nil
		}
		if !errors.Is(err, lineage.ErrSuperseded) {
			return nil, fmt.Errorf("attest: withhold: %w", err)
		}
	}
}

func (a *Agent) emit(ctx context.Context, w Withholding) ([]byte, error) {
	previous, err := readLatest(ctx, a.Log, KindEmitted, a.Name)
	if err != nil {
		return nil, err
	}
	head, err := a.Log.Head(ctx)
	if err != nil {
		return nil, err
	}
	payload, err := json.Marshal(attestation{
		Agent: a.Name, Withholding: w, Designation: NonDetermination, AssertedAt: time.Now().UTC(),
		Epoch: head.Seq + 1, LineageHead: head.Hash, PreviousEpoch: previous.Epoch, Continuity: previous.digest(),
	})
	if err != nil {
		return nil, err
	}
	message, err := seal(payload, a.Key, a.Credential)
	if err != nil {
		return nil, fmt.Errorf("sign with the agent's key and credential: %w", err)
	}
	data, err := receipt{Message: message, Payload: payload}.encode()
	if err != nil {
		return nil, err
	}
	entry := chain.Entry{Kind: KindEmitted, Subject: a.Name, Data: data, Refers: previous.entry.Seq}
	if _, err := (*chain.Log)(a.Log).Append(ctx, entry, chain.Latest{Kind: KindEmitted, Seq: previous.tip}); err != nil {
		return nil, err
	}
	return message, nil
}

// unreadable names the lineage's error in its text, which is why that is not the abstention's reason.
func unreadable(stage, agent string, err error) error {
	return errors.Join(abstaintype.New(abstaintype.NotDeterminable, stage, "lineage").About(agent).Err(), err)
}

// Since returns the messages after the epoch, oldest first, for a peer that missed some:
// see [Receiver.Epoch]. They bear the agent's present key and credential.
func (a *Agent) Since(ctx context.Context, epoch int64) ([][]byte, error) {
	var messages [][]byte
	for record, err := range a.Log.History(ctx, KindEmitted, a.Name) {
		if err != nil {
			return nil, fmt.Errorf("attest: %w", err)
		}
		emitted, own, err := readReceipt(record.Data)
		if err != nil {
			return nil, fmt.Errorf("attest: %w", err)
		}
		if !own || emitted.Epoch <= epoch {
			continue
		}
		message, err := seal(emitted.payload, a.Key, a.Credential)
		if err != nil {
			return nil, fmt.Errorf("attest: %w", err)
		}
		messages = append(messages, message)
	}
	return messages, nil
}
