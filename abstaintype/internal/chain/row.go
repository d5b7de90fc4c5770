package chain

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

// A Row is a record in the table. The hash covers the body exactly as stored,
// so no canonical form is needed. The other columns repeat it for the indexes.
type Row struct {
	Position
	Kind, Subject string
	Body          []byte
}

// A Body is what the hash covers.
type Body struct {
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

func newRow(e Entry, head Position, now time.Time) (Row, error) {
	if len(e.Data) > maxBody {
		return Row{}, errTooLarge
	}
	data, err := json.Marshal(Body{
		Version: bodyVersion, Seq: head.Seq + 1, Previous: head.Hash, Time: now.UTC(),
		Kind: e.Kind, Subject: e.Subject, Refers: e.Refers, Abstention: e.Abstention, Data: e.Data,
	})
	if err != nil {
		return Row{}, err
	}
	if len(data) > maxBody {
		return Row{}, errTooLarge
	}
	return Row{Position{head.Seq + 1, hashOf(data)}, e.Kind, e.Subject, data}, nil
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Damage says what is wrong with a row, in words that follow "entry 7".
type Damage string

func (d Damage) Error() string { return string(d) }

// Decode checks all that one row can show by itself. Its error is a [Damage], unless the row is of a newer format.
func (r Row) Decode() (Body, error) {
	if hashOf(r.Body) != r.Hash {
		return Body{}, Damage("does not match its hash")
	}
	var b Body
	err := json.Unmarshal(r.Body, &b)
	switch {
	case b.Version > bodyVersion:
		return Body{}, fmt.Errorf("entry %d has format version %d: use a newer release", r.Seq, b.Version)
	case err != nil || b.Version != bodyVersion:
		return Body{}, Damage("is malformed")
	case b.Seq != r.Seq:
		return Body{}, Damage(fmt.Sprintf("was written as entry %d", b.Seq))
	case b.Kind != r.Kind || b.Subject != r.Subject:
		return Body{}, Damage("is filed under another kind or subject than it was written with")
	}
	return b, nil
}
