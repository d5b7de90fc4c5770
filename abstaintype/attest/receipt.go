package attest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/abstainvet/abstainvet/abstaintype/internal/dsse"
	"github.com/abstainvet/abstainvet/abstaintype/lineage"
)

// The kinds of the lineage entries that this package appends.
const (
	// KindEmitted is an agent's own attestation.
	KindEmitted = "attest.emitted"
	// KindReceived is a peer's attestation that was authentic and next in its sequence.
	// It was admitted unless it names a failing element.
	KindReceived = "attest.received"
	// KindUnverified is any other message, with its failing element.
	KindUnverified = "attest.unverified"
	// KindReset is an authority's [Reset].
	KindReset = "attest.reset"
)

const receiptVersion = 1

// An Element is a part of a message that the receiver checks.
type Element string

// The elements, in the order in which they are checked.
const (
	ElementMessage    Element = "message"    // size, syntax and version
	ElementCredential Element = "credential" // from a trusted authority, for this agent, valid now, its key not retired
	ElementSignature  Element = "signature"  // by the credential's key
	ElementPayload    Element = "payload"    // enumerated values only, and the designation
	ElementEpoch      Element = "epoch"      // succeeds the last one seen
	ElementContinuity Element = "continuity" // the hash of the last one seen
	ElementPolicy     Element = "policy"     // one was in force at the assertion time
	ElementMarker     Element = "marker"     // is in that policy
)

// An UnverifiedError says which element of a message failed.
// It is no finding against the agent named in it, who may not have sent it.
type UnverifiedError struct {
	Element Element
	Detail  string // for people
}

// Error names the element and what is wrong with it.
func (e *UnverifiedError) Error() string {
	return fmt.Sprintf("attest: not admitted: %s: %s", e.Element, e.Detail)
}

// A receipt is the Data of this package's lineage entries.
type receipt struct {
	Version int     `json:"version"`
	Failed  Element `json:"failed,omitempty"`
	Message []byte  `json:"message"`           // as sent or received, but for unsigned additions to an authentic one
	Payload []byte  `json:"payload,omitempty"` // the attestation in it, if authentic
}

func (r receipt) encode() ([]byte, error) {
	r.Version = receiptVersion
	r.Message = r.Message[:min(len(r.Message), MaxMessageSize)]
	return json.Marshal(r)
}

// decodeReceipt reports whether this package wrote the data. Earlier releases let anybody
// append under its kinds, and such a note must not block the peer for good.
func decodeReceipt(data []byte) (r receipt, own bool, err error) {
	if json.Unmarshal(data, &r) != nil && r.Version <= receiptVersion {
		return receipt{}, false, nil
	}
	if r.Version > receiptVersion {
		return receipt{}, false, fmt.Errorf("read recorded attestation: format version %d is not supported", r.Version)
	}
	return r, r.Version == receiptVersion && r.Payload != nil, nil
}

// A recorded attestation is one read back from the lineage.
type recorded struct {
	attestation
	failed Element
}

// readReceipt does not check the attestation again: it was admitted by the rules of its day.
func readReceipt(data []byte) (rec recorded, own bool, err error) {
	r, own, err := decodeReceipt(data)
	if !own {
		return recorded{}, false, err
	}
	rec = recorded{attestation{payload: r.Payload}, r.Failed}
	return rec, dsse.Decode(r.Payload, &rec.attestation) == nil, nil
}

// A latest is the last entry of a kind and subject that this package wrote. It is zero if there is none.
type latest struct {
	recorded
	entry lineage.Record
	tip   int64 // the Seq of the last entry, whoever wrote it
}

func readLatest(ctx context.Context, log *lineage.Log, kind, agent string) (latest, error) {
	last, err := log.Last(ctx, kind, agent)
	if errors.Is(err, lineage.ErrNotFound) {
		return latest{}, nil
	}
	if err != nil {
		return latest{}, err
	}
	if rec, own, err := readReceipt(last.Data); own || err != nil {
		return latest{rec, last, last.Seq}, err
	}
	var found latest
	for entry, err := range log.History(ctx, kind, agent) {
		if err != nil {
			return latest{}, err
		}
		rec, own, err := readReceipt(entry.Data)
		if err != nil {
			return latest{}, err
		}
		if own {
			found.recorded, found.entry = rec, entry
		}
		found.tip = entry.Seq
	}
	return found, nil
}
