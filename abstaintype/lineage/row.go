package lineage

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

const (
	bodyVersion = 1
	maxBody     = 64 << 20
)

var errTooLarge = fmt.Errorf("the entry is larger than %d MiB", maxBody>>20)

// A row is a record in the table. The hash covers the body exactly as stored,
// so no canonical form is needed. The other columns repeat it for the indexes.
type row struct {
	Position
	kind, subject string
	body          []byte
}

type body struct {
	Version    int                     `json:"version"`
	Seq        int64                   `json:"seq"`
	Previous   string                  `json:"previous"`
	Time       time.Time               `json:"time"`
	Kind       string                  `json:"kind"`
	Subject    string                  `json:"subject,omitempty"`
	Refers     int64                   `json:"refers,omitempty"`
	Abstention *abstaintype.Abstention `json:"abstention,omitempty"`
	Data       []byte                  `json:"data,omitempty"`
}

func newRow(e Entry, head Position, now time.Time) (row, error) {
	if len(e.Data) > maxBody {
		return row{}, errTooLarge
	}
	data, err := json.Marshal(body{
		Version: bodyVersion, Seq: head.Seq + 1, Previous: head.Hash, Time: now.UTC(),
		Kind: e.Kind, Subject: e.Subject, Refers: e.Refers, Abstention: e.Abstention, Data: e.Data,
	})
	if err != nil {
		return row{}, err
	}
	if len(data) > maxBody {
		return row{}, errTooLarge
	}
	return row{Position{head.Seq + 1, hashOf(data)}, e.Kind, e.Subject, data}, nil
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// record checks all that one row can show by itself.
func (r row) record() (Record, error) {
	if hashOf(r.body) != r.Hash {
		return Record{}, &BrokenError{r.Seq, "does not match its hash"}
	}
	var b body
	err := json.Unmarshal(r.body, &b)
	switch {
	case b.Version > bodyVersion:
		return Record{}, fmt.Errorf("entry %d has format version %d: use a newer release", r.Seq, b.Version)
	case err != nil || b.Version != bodyVersion:
		return Record{}, &BrokenError{r.Seq, "is malformed"}
	case b.Seq != r.Seq:
		return Record{}, &BrokenError{r.Seq, fmt.Sprintf("was written as entry %d", b.Seq)}
	case b.Kind != r.kind || b.Subject != r.subject:
		return Record{}, &BrokenError{r.Seq, "is filed under another kind or subject than it was written with"}
	}
	return Record{
		Entry:    Entry{Kind: b.Kind, Subject: b.Subject, Abstention: b.Abstention, Data: b.Data, Refers: b.Refers},
		Position: r.Position, Time: b.Time, previous: b.Previous,
	}, nil
}
