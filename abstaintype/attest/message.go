package attest

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/internal/dsse"
	"github.com/abstainvet/abstainvet/abstaintype/internal/name"
)

const (
	credentialType = "application/vnd.abstainvet.credential.v1+json"
	messageVersion = 1
)

// MaxMessageSize is the size of the largest message, in bytes.
const MaxMessageSize = 128 << 10

var errTooLarge = fmt.Errorf("the message is larger than %d KiB", MaxMessageSize>>10)

// A Credential is an authority's statement that Key speaks for Agent,
// from From up to, but not including, Until.
type Credential struct {
	Agent string            `json:"agent"`
	Key   ed25519.PublicKey `json:"key"`
	From  time.Time         `json:"from"`
	Until time.Time         `json:"until"`
}

func (c Credential) check() error {
	if len(c.Key) != ed25519.PublicKeySize {
		return errors.New("the agent's key is not an Ed25519 public key")
	}
	if !c.Until.After(c.From) {
		return errors.New("the credential must end after it starts")
	}
	return name.Check("agent", c.Agent)
}

// Issue returns the credential in a DSSE envelope signed by the authority.
func Issue(c Credential, authority ed25519.PrivateKey) ([]byte, error) {
	envelope, err := issue(credentialType, c, authority)
	if err != nil {
		return nil, fmt.Errorf("attest: issue: %w", err)
	}
	return envelope, nil
}

func issue(payloadType string, statement interface{ check() error }, authority ed25519.PrivateKey) ([]byte, error) {
	if err := statement.check(); err != nil {
		return nil, err
	}
	payload, err := json.Marshal(statement)
	if err != nil {
		return nil, err
	}
	return dsse.Sign(payloadType, payload, authority)
}

// verifyCredential also returns the envelope without its unsigned parts.
func verifyCredential(envelope []byte, authorities []ed25519.PublicKey, now time.Time) (c Credential, bare []byte, err error) {
	signed, err := dsse.Verify(envelope, credentialType, authorities...)
	if err != nil {
		return Credential{}, nil, err
	}
	if err := dsse.DecodeOnce(signed.Payload, &c); err != nil {
		return Credential{}, nil, err
	}
	if now.Before(c.From) || !now.Before(c.Until) {
		return Credential{}, nil, fmt.Errorf("it is valid only from %s until %s", c.From.Format(time.RFC3339), c.Until.Format(time.RFC3339))
	}
	return c, signed.Envelope, c.check()
}

// message keeps the credential outside the attestation, so that an old
// attestation can still be delivered after the credential was renewed.
type message struct {
	Version     int             `json:"version"`
	Credential  json.RawMessage `json:"credential"`
	Attestation json.RawMessage `json:"attestation"`
}

func seal(payload []byte, key ed25519.PrivateKey, credential []byte) ([]byte, error) {
	envelope, err := dsse.Sign(attestationType, payload, key)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(message{messageVersion, trimBOM(credential), envelope})
	if len(data) > MaxMessageSize {
		return nil, errTooLarge
	}
	return data, err
}

// An authentic attestation is one whose signature and credential were verified.
type authentic struct {
	attestation
	key     ed25519.PublicKey
	message []byte // only the parts that were signed, so that a relay can add nothing to the record
}

// unseal interprets nothing before the signature over it is verified.
func unseal(data []byte, authorities []ed25519.PublicKey, now time.Time) (authentic, *UnverifiedError) {
	if len(data) > MaxMessageSize {
		return authentic{}, &UnverifiedError{ElementMessage, errTooLarge.Error()}
	}
	var m message
	if err := json.Unmarshal(trimBOM(data), &m); err != nil {
		return authentic{}, &UnverifiedError{ElementMessage, err.Error()}
	}
	if m.Version != messageVersion {
		return authentic{}, &UnverifiedError{ElementMessage, fmt.Sprintf("format version %d is not supported", m.Version)}
	}
	c, credential, err := verifyCredential(m.Credential, authorities, now)
	if err != nil {
		return authentic{}, &UnverifiedError{ElementCredential, err.Error()}
	}
	signed, err := dsse.Verify(m.Attestation, attestationType, c.Key)
	if err != nil {
		return authentic{}, &UnverifiedError{ElementSignature, err.Error()}
	}
	a, err := parseAttestation(signed.Payload)
	if err != nil {
		return authentic{}, &UnverifiedError{ElementPayload, err.Error()}
	}
	if a.Agent != c.Agent {
		return authentic{}, &UnverifiedError{ElementCredential, fmt.Sprintf("it is for %q, not %.140q", c.Agent, a.Agent)}
	}
	bare, err := json.Marshal(message{messageVersion, credential, signed.Envelope})
	if err != nil {
		return authentic{}, &UnverifiedError{ElementMessage, err.Error()}
	}
	return authentic{a, c.Key, bare}, nil
}

func trimBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }
