package chain

import (
	"bytes"
	"testing"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// What needs a database is tested in the storagetest module.

// Whoever can write to the table can also hash, so the body behind a good hash is untrusted.
func FuzzRow(f *testing.F) {
	entry := Entry{Kind: "note", Data: []byte("data"), Abstention: abstaintype.New(abstaintype.Pending, "fetch", "score").Through("decide")}
	seed, err := newRow(entry, Position{}, time.Now())
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed.Body)
	f.Fuzz(func(t *testing.T, body []byte) {
		first, err := Row{Position{1, hashOf(body)}, "note", "", body}.Decode()
		if err != nil {
			return
		}
		written, err := newRow(Entry{first.Kind, first.Subject, first.Abstention, first.Data, first.Refers}, Position{}, time.Now())
		if err != nil {
			t.Fatal(err)
		}
		second, err := written.Decode()
		if err != nil || second.Abstention.ID() != first.Abstention.ID() || !bytes.Equal(second.Data, first.Data) {
			t.Errorf("%+v came back as %+v, %v", first, second, err)
		}
	})
}
