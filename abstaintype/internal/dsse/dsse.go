// Package dsse signs and verifies Dead Simple Signing Envelopes (DSSE v1) with Ed25519.
package dsse

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// MaxSize is the size of the largest envelope, in bytes.
const MaxSize = 64 << 10

const maxSignatures = 16

var errTooLarge = fmt.Errorf("the envelope is larger than %d KiB", MaxSize>>10)

type envelope struct {
	PayloadType string      `json:"payloadType"`
	Payload     blob        `json:"payload"`
	Signatures  []signature `json:"signatures"`
}

type signature struct {
	Sig blob `json:"sig"`
}

// A blob reads both base64 alphabets, as DSSE requires.
type blob []byte

var toStandardAlphabet = strings.NewReplacer("-", "+", "_", "/")

func (b *blob) UnmarshalText(text []byte) (err error) {
	*b, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(toStandardAlphabet.Replace(string(text)), "="))
	return err
}

// preAuthentication is DSSE's PAE: the bytes that are signed.
func preAuthentication(payloadType string, payload []byte) []byte {
	return fmt.Appendf(nil, "DSSEv1 %d %s %d %s", len(payloadType), payloadType, len(payload), payload)
}

// Sign returns the envelope as JSON.
func Sign(payloadType string, payload []byte, key ed25519.PrivateKey) ([]byte, error) {
	if len(key) != ed25519.PrivateKeySize {
		return nil, fmt.Errorf("an Ed25519 private key has %d bytes, not %d", ed25519.PrivateKeySize, len(key))
	}
	sig := ed25519.Sign(key, preAuthentication(payloadType, payload))
	data, err := json.Marshal(envelope{payloadType, payload, []signature{{sig}}})
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	return data, err
}

// A Signed is what a signature covers, and that signature.
type Signed struct {
	Payload []byte
	// Envelope holds nothing else. Whoever relays an envelope can add members and
	// signatures to it, so this is the one to keep.
	Envelope []byte
}

// Verify checks that the payload has the type and that one of the trusted keys signed it.
func Verify(data []byte, payloadType string, trusted ...ed25519.PublicKey) (Signed, error) {
	if len(data) > MaxSize {
		return Signed{}, errTooLarge
	}
	var e envelope
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &e); err != nil {
		return Signed{}, fmt.Errorf("not a DSSE envelope: %w", err)
	}
	if e.PayloadType != payloadType {
		return Signed{}, fmt.Errorf("the payload type is %.80q, not %q", e.PayloadType, payloadType)
	}
	if len(e.Signatures) > maxSignatures {
		return Signed{}, fmt.Errorf("the envelope has more than %d signatures", maxSignatures)
	}
	signed := preAuthentication(e.PayloadType, e.Payload)
	for _, key := range trusted {
		if len(key) != ed25519.PublicKeySize {
			return Signed{}, fmt.Errorf("an Ed25519 public key has %d bytes, not %d", ed25519.PublicKeySize, len(key))
		}
		for _, s := range e.Signatures {
			if ed25519.Verify(key, signed, s.Sig) {
				e.Signatures = []signature{s}
				bare, err := json.Marshal(e)
				return Signed{e.Payload, bare}, err
			}
		}
	}
	return Signed{}, errors.New("no trusted key signed this payload")
}

// Decode reads a verified JSON payload, whose version is part of its type.
// An unfamiliar member is refused: it may be a condition that the signer relies on.
func Decode(payload []byte, into any) error {
	dec := json.NewDecoder(bytes.NewReader(payload))
	dec.DisallowUnknownFields()
	if err := dec.Decode(into); err != nil {
		return fmt.Errorf("malformed payload: %w", err)
	}
	if len(bytes.TrimSpace(payload[dec.InputOffset():])) > 0 {
		return errors.New("malformed payload: text after the JSON value")
	}
	return nil
}

// DecodeOnce is [Decode], but also refuses a member that is given twice. encoding/json
// keeps only the last, so the first would be signed and stored without ever being checked.
func DecodeOnce(payload []byte, into any) error {
	if err := Decode(payload, into); err != nil {
		return err
	}
	// The payload is a struct, whose fields encoding/json matches in any letter case.
	return checkNoRepeats(payload, func(name string) string { return strings.ToLower(strings.ToUpper(name)) })
}

func checkNoRepeats(value []byte, key func(name string) string) error {
	dec := json.NewDecoder(bytes.NewReader(value))
	if open, err := dec.Token(); err != nil || open != json.Delim('{') {
		return err
	}
	seen := map[string]bool{}
	for dec.More() {
		token, err := dec.Token()
		name, _ := token.(string)
		var member json.RawMessage
		if err := errors.Join(err, dec.Decode(&member)); err != nil {
			return err
		}
		if seen[key(name)] {
			return fmt.Errorf("malformed payload: the member %.80q is given twice", name)
		}
		seen[key(name)] = true
		if err := checkNoRepeats(member, func(name string) string { return name }); err != nil {
			return err
		}
	}
	return nil
}
