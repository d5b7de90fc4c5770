// Package policy signs policies and finds the one that was in force when an
// assertion was made. Without one, no determination is made.
//
// It also holds the one exception to the conversion bar, [Policy.Magnitude].
// A runnable program is in the repository's examples/policy.
package policy

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/internal/dsse"
	"github.com/abstainvet/abstainvet/abstaintype/internal/name"
)

const payloadType = "application/vnd.abstainvet.policy.v1+json"

// Terms are what a policy declares. Only Markers and ReasonTypes may be empty.
// The ID, markers and reason-types are names of up to 128 letters, digits and ._:/@-
type Terms struct {
	ID string `json:"id"`
	// The policy is in force from From up to, but not including, Until.
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
	// AcceptanceWindow is how long a party has to answer an assertion: see package acceptance.
	AcceptanceWindow time.Duration `json:"acceptance_window_ns"`
	// Markers is the closed set of abstention type markers that an attestation may bear.
	Markers []string `json:"markers,omitempty"`
	// ReasonTypes gives the magnitude of modification for each reason-type of an edge.
	// None is below the minimum.
	ReasonTypes map[string]float64 `json:"reason_types,omitempty"`
	// MinimumMagnitude applies where a reason-type cannot be resolved. It is above zero.
	MinimumMagnitude float64 `json:"minimum_magnitude"`
}

func (t Terms) check() error {
	switch {
	case !(t.MinimumMagnitude > 0): // so written to catch NaN
		return errors.New("the minimum magnitude must be declared and above zero")
	case t.From.IsZero() || !t.Until.After(t.From):
		return errors.New("the period of force must have a start and a later end")
	case t.AcceptanceWindow <= 0:
		return errors.New("the acceptance window must be declared and above zero")
	}
	reasons := slices.Sorted(maps.Keys(t.ReasonTypes))
	for _, reason := range reasons {
		if !(t.ReasonTypes[reason] >= t.MinimumMagnitude) {
			return fmt.Errorf("the magnitude of reason-type %q is below the minimum", reason)
		}
	}
	return errors.Join(name.Check("id", t.ID), name.Check("marker", t.Markers...), name.Check("reason-type", reasons...))
}

// Sign checks the terms and returns them in a DSSE envelope of at most 64 KiB.
func Sign(terms Terms, key ed25519.PrivateKey) ([]byte, error) {
	if err := terms.check(); err != nil {
		return nil, fmt.Errorf("policy: %w", err)
	}
	payload, err := json.Marshal(terms)
	if err != nil {
		return nil, fmt.Errorf("policy: %w", err)
	}
	envelope, err := dsse.Sign(payloadType, payload, key)
	if err != nil {
		return nil, fmt.Errorf("policy: %w", err)
	}
	return envelope, nil
}

// A Policy is a set of terms whose signature was verified. It is immutable,
// and only [Verify] makes one.
type Policy struct {
	terms   Terms
	payload string
}

// Verify returns the policy in envelope if a trusted key signed it and its terms are whole.
// It accepts one whose period is over: that still governs the assertions made within it.
func Verify(envelope []byte, trusted ...ed25519.PublicKey) (*Policy, error) {
	signed, err := dsse.Verify(envelope, payloadType, trusted...)
	if err != nil {
		return nil, fmt.Errorf("policy: %w", err)
	}
	p := &Policy{payload: string(signed.Payload)}
	if err := dsse.DecodeOnce(signed.Payload, &p.terms); err != nil {
		return nil, fmt.Errorf("policy: %w", err)
	}
	if err := p.terms.check(); err != nil {
		return nil, fmt.Errorf("policy: %w", err)
	}
	return p, nil
}

// Terms returns a copy of what the policy declares.
func (p *Policy) Terms() Terms {
	t := p.terms
	t.Markers, t.ReasonTypes = slices.Clone(t.Markers), maps.Clone(t.ReasonTypes)
	return t
}
