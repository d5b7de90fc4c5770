package lineage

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
	f.Add(seed.body)
	f.Fuzz(func(t *testing.T, body []byte) {
		first, err := row{Position{1, hashOf(body)}, "note", "", body}.record()
		if err != nil {
			return
		}
		written, err := newRow(first.Entry, Position{}, time.Now())
		if err != nil {
			t.Fatal(err)
		}
		second, err := written.record()
		if err != nil || second.Abstention.ID() != first.Abstention.ID() || !bytes.Equal(second.Data, first.Data) {
			t.Errorf("%+v came back as %+v, %v", first, second, err)
		}
	})
}
