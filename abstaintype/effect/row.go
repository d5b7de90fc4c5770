package effect

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"
)

// A record is written in version 1 unless a release that knows only that would do harm with it:
// send it after NotAfter, or drop Exclusive or a Decision when it saves it. It refuses version 2.
const newestVersion = 2

type body struct {
	Version int `json:"version"`
	Record

	// AcceptedExpires holds Expires for a job that the provider has accepted. A release that knows only
	// version 1 would send that job again after a "not found", but never does so without an expiry.
	AcceptedExpires time.Time `json:"accepted_expires,omitzero"`
}

func encodeRecord(r Record) ([]byte, error) {
	b := body{Version: 1, Record: r}
	if r.Exclusive || !r.NotAfter.IsZero() || len(r.Decisions) > 0 {
		b.Version = 2
	} else if r.Open() && r.reachedProvider() {
		b.AcceptedExpires, b.Expires = r.Expires, time.Time{}
	}
	return json.Marshal(b)
}

// A row is scanned as text, so that no damage to one column stops the rows after it from being read.
type row struct{ id, task, revision, body sql.NullString }

const selectRows = `SELECT id, task, revision, body FROM abstain_effect WHERE `

func scanRow(rows *sql.Rows) (r row, err error) {
	err = rows.Scan(&r.id, &r.task, &r.revision, &r.body)
	return r, err
}

// decode is strict because a damaged record must never read as one that may be sent.
func (r row) decode() (Record, error) {
	var b body
	err := json.Unmarshal([]byte(r.body.String), &b)
	id := r.id.String
	matchesColumns := b.ID == id && b.Task == r.task.String && strconv.FormatInt(b.Revision, 10) == r.revision.String
	switch {
	case b.Version > newestVersion:
		return Record{}, fmt.Errorf("the record of operation %q has format version %d: use a newer release", id, b.Version)
	case err != nil:
		return Record{}, fmt.Errorf("the record of operation %q is corrupt: %w", id, err)
	case b.Version < 1 || !matchesColumns || !b.consistent():
		return Record{}, fmt.Errorf("the record of operation %q is corrupt: its fields disagree", id)
	}
	if b.Expires.IsZero() {
		b.Expires = b.AcceptedExpires
	}
	return b.Record, nil
}

var verdictsOf = map[State][]Verdict{
	Intended: {""}, Dispatched: {""}, Unknown: {""},
	Succeeded: {Committed}, Failed: {Rejected, Absent}, Reconciled: {Committed, Rejected, Absent},
}

// consistent reports whether a Dispatcher could have saved r.
func (r Record) consistent() bool {
	return slices.Contains(verdictsOf[r.State], r.Evidence.Verdict) && (r.State != Intended || r.Attempt == 0)
}
