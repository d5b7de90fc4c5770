package attest

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// What needs a lineage is tested in the storagetest module.

var (
	seed        = sha256.Sum256([]byte("authority"))
	authority   = ed25519.NewKeyFromSeed(seed[:])
	authorities = []ed25519.PublicKey{authority.Public().(ed25519.PublicKey)}
)

func golden(t testing.TB) (message []byte, a authentic) {
	t.Helper()
	message, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	a, failure := unseal(message, authorities, time.Now())
	if failure != nil {
		t.Fatal(failure)
	}
	return message, a
}

func TestAVersion1MessageVerifies(t *testing.T) {
	message, a := golden(t)
	if a.Agent != "bob" || a.Epoch != 1 || a.Marker != "hold" || a.Basis != InputUnavailable || !slices.Equal(a.Actions, []Action{"settle"}) {
		t.Errorf("attestation = %+v", a)
	}
	saved := "\uFEFF" + strings.ReplaceAll(string(message), ",", ",\r\n")
	if _, failure := unseal([]byte(saved), authorities, time.Now()); failure != nil {
		t.Errorf("with a BOM and CRLF: %v", failure)
	}
}

func TestAnIncompleteCredentialIsNotIssued(t *testing.T) {
	for cause, c := range map[string]Credential{
		"not an Ed25519 public key": {Agent: "bob", Until: time.Now()},
		"must end after it starts":  {Agent: "bob", Key: authorities[0]},
		"the agent":                 {Key: authorities[0], Until: time.Now()},
	} {
		if _, err := Issue(c, authority); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("error = %v, want %q", err, cause)
		}
	}
}

func FuzzMessage(f *testing.F) {
	message, signed := golden(f)
	f.Add(message)
	f.Fuzz(func(t *testing.T, message []byte) {
		if a, failure := unseal(message, authorities, time.Now()); failure == nil && !bytes.Equal(a.payload, signed.payload) {
			t.Errorf("verified %s, which was never signed", a.payload)
		}
	})
}

// The payload is fuzzed by itself, since a mutated message never gets past its signature.
func FuzzPayload(f *testing.F) {
	_, signed := golden(f)
	f.Add(signed.payload)
	f.Fuzz(func(t *testing.T, payload []byte) {
		a, err := parseAttestation(payload)
		if err != nil {
			return
		}
		data, err := receipt{Payload: payload}.encode()
		if err != nil {
			t.Fatal(err)
		}
		if recorded, own, err := readReceipt(data); err != nil || !own || recorded.digest() != a.digest() {
			t.Errorf("%s does not read back from the lineage: %v", payload, err)
		}
	})
}
