package attest

import (
	"encoding/json"
	"fmt"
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
)

const receiptVersion = 1

// An Element is a part of a message that the receiver checks.
type Element string

// The elements, in the order in which they are checked.
const (
	ElementMessage    Element = "message"    // size, syntax and version
	ElementCredential Element = "credential" // from a trusted authority, for this agent, valid now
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
	Message []byte  `json:"message"`           // as sent or received
	Payload []byte  `json:"payload,omitempty"` // the attestation in it, if authentic
}

func (r receipt) encode() ([]byte, error) {
	r.Version = receiptVersion
	r.Message = r.Message[:min(len(r.Message), MaxMessageSize)]
	return json.Marshal(r)
}

func readReceipt(data []byte) (a attestation, failed Element, err error) {
	var r receipt
	if err := json.Unmarshal(data, &r); err != nil {
		return attestation{}, "", fmt.Errorf("read recorded attestation: %w", err)
	}
	if r.Version != receiptVersion {
		return attestation{}, "", fmt.Errorf("read recorded attestation: format version %d is not supported", r.Version)
	}
	a, err = parseAttestation(r.Payload)
	return a, r.Failed, err
}
