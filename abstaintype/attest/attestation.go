// Package attest lets an agent tell its peers "I am withholding, not broken",
// so that they stop sending it some classes of action and blame it for nothing.
//
// An [Agent] closes its gate and emits a signed message. A [Receiver] verifies
// the message, records it, and from then on abstains from dispatching those
// classes to that agent. Carrying the message between them is the caller's business.
// The package keeps no counter and no standing.
//
// A runnable program is in the repository's examples/attest.
package attest

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/internal/dsse"
	"github.com/abstainvet/abstainvet/abstaintype/internal/name"
)

const attestationType = "application/vnd.abstainvet.attestation.v1+json"

// NonDetermination is the designation of every attestation: it determines nothing about anybody.
const NonDetermination = "non-determination"

// An Action is a class of action, such as "settle". Like the names of agents and
// markers, it has up to 128 letters, digits and ._:/@- and so cannot be free text.
type Action string

// A Basis says what kind of evidence a withholding rests on, and nothing about anybody's conduct.
type Basis string

// The bases. The set is closed.
const (
	InputUnavailable Basis = "input-unavailable" // a required input is missing
	EffectUnknown    Basis = "effect-unknown"    // an earlier effect is not yet reconciled
	LineageEvidence  Basis = "lineage-evidence"  // entries in the agent's own lineage
	PeerAttestation  Basis = "peer-attestation"  // another agent's attestation
	OperatorOrder    Basis = "operator-order"    // an instruction from whoever runs the agent
)

var bases = []Basis{InputUnavailable, EffectUnknown, LineageEvidence, PeerAttestation, OperatorOrder}

// A Withholding is everything that an agent withholds. It replaces the one before.
type Withholding struct {
	Actions []Action `json:"actions"` // none ends the withholding
	Basis   Basis    `json:"basis"`
	Marker  string   `json:"marker"` // an abstention type marker of the policy in force
}

func (w Withholding) check() error {
	if !slices.Contains(bases, w.Basis) {
		return fmt.Errorf("the basis %.80q is not one of %q", w.Basis, bases)
	}
	return errors.Join(name.Check("action", w.Actions...), name.Check("marker", w.Marker))
}

// attestation is the signed payload.
type attestation struct {
	Agent string `json:"agent"`
	Withholding
	Designation string    `json:"designation"`
	AssertedAt  time.Time `json:"asserted_at"` // selects the policy and orders nothing
	// Epoch is one past the head of the agent's lineage, whose hash is LineageHead.
	Epoch       int64  `json:"epoch"`
	LineageHead string `json:"lineage_head"`
	// The agent's previous attestation: its epoch, and the SHA-256 of its payload.
	PreviousEpoch int64  `json:"previous_epoch"`
	Continuity    string `json:"continuity"`

	payload []byte
}

func parseAttestation(payload []byte) (attestation, error) {
	a := attestation{payload: payload}
	if err := dsse.DecodeOnce(payload, &a); err != nil {
		return attestation{}, err
	}
	if a.Designation != NonDetermination {
		return attestation{}, fmt.Errorf("the designation is %.80q, not %q", a.Designation, NonDetermination)
	}
	if a.LineageHead != "" {
		if hash, err := hex.DecodeString(a.LineageHead); err != nil || len(hash) != sha256.Size {
			return attestation{}, errors.New("the lineage head is not a SHA-256 hash")
		}
	}
	if hash, err := hex.DecodeString(a.Continuity); err != nil || len(hash) > sha256.Size {
		return attestation{}, errors.New("the continuity is not a hash")
	}
	return a, a.check()
}

// digest is empty for the zero attestation, which stands before an agent's first.
func (a attestation) digest() string {
	if a.payload == nil {
		return ""
	}
	sum := sha256.Sum256(a.payload)
	return hex.EncodeToString(sum[:])
}
