package dsse

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
)

var (
	key    = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	public = key.Public().(ed25519.PublicKey)
)

const payload = "\xfb\xff differs between the base64 alphabets"

// byHand builds an envelope from the specification, without Sign.
func byHand(encoding *base64.Encoding) string {
	sig := ed25519.Sign(key, fmt.Appendf(nil, "DSSEv1 4 test %d %s", len(payload), payload))
	return fmt.Sprintf(`{"payloadType":"test","payload":%q,"signatures":[{"sig":%q}]}`,
		encoding.EncodeToString([]byte(payload)), encoding.EncodeToString(sig))
}

func TestSignWritesTheStandardEnvelope(t *testing.T) {
	got, err := Sign("test", []byte(payload), key)
	if want := byHand(base64.StdEncoding); err != nil || string(got) != want {
		t.Errorf("Sign = %s, %v, want %s", got, err, want)
	}
}

func TestVerifyReadsWhatOthersWrite(t *testing.T) {
	standard := byHand(base64.StdEncoding)
	for name, envelope := range map[string]string{
		"URL alphabet":   byHand(base64.URLEncoding),
		"no padding":     byHand(base64.RawURLEncoding),
		"BOM and CRLF":   "\uFEFF" + strings.ReplaceAll(standard, ",", ",\r\n") + "\r\n",
		"another signer": strings.Replace(standard, `[{`, `[{"keyid":"other","sig":"AAAA"},{`, 1),
	} {
		if got, err := Verify([]byte(envelope), "test", public); err != nil || string(got.Payload) != payload {
			t.Errorf("%s: Verify = %q, %v", name, got.Payload, err)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	good := byHand(base64.StdEncoding)
	verify := func(envelope, payloadType string, trusted ...ed25519.PublicKey) error {
		_, err := Verify([]byte(envelope), payloadType, trusted...)
		return err
	}
	_, shortKey := Sign("test", nil, key[:3])
	_, oversized := Sign("test", make([]byte, MaxSize), key)
	for i, c := range []struct {
		err   error
		cause string
	}{
		{verify(good[:len(good)-1], "test", public), "not a DSSE envelope"},
		{verify(good, "other", public), "payload type"},
		{verify(strings.Replace(good, `"test"`, `"other"`, 1), "other", public), "no trusted key"},
		{verify(strings.Replace(good, `"+/`, `"AA`, 1), "test", public), "no trusted key"},
		{verify(good, "test"), "no trusted key"},
		{verify(good, "test", public[:3]), "32 bytes"},
		{verify(good+strings.Repeat(" ", MaxSize), "test", public), "larger than 64 KiB"},
		{verify(strings.Replace(good, `[`, `[`+strings.Repeat(`{},`, maxSignatures), 1), "test", public), "more than 16"},
		{shortKey, "64 bytes"},
		{oversized, "larger than 64 KiB"},
		{Decode([]byte(`{"extra":1}`), new(struct{})), "unknown field"},
		{Decode([]byte(`{} {}`), new(struct{})), "text after"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.cause) {
			t.Errorf("case %d: error = %v, want %q", i, c.err, c.cause)
		}
	}
}

func FuzzVerify(f *testing.F) {
	f.Add([]byte(byHand(base64.StdEncoding)))
	f.Fuzz(func(t *testing.T, envelope []byte) {
		if got, err := Verify(envelope, "test", public); err == nil && !bytes.Equal(got.Payload, []byte(payload)) {
			t.Errorf("verified %q, which was never signed", got)
		}
	})
}
