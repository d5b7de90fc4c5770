package effect

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

const bodyVersion = 1

var schema = sqlstore.Schema{Component: "effect", Version: 1, Create: []string{
	`CREATE TABLE IF NOT EXISTS abstain_effect (
		id TEXT PRIMARY KEY, task TEXT NOT NULL, revision BIGINT NOT NULL, is_open INTEGER NOT NULL, body TEXT NOT NULL)`,
	`CREATE INDEX IF NOT EXISTS abstain_effect_open ON abstain_effect (task) WHERE is_open = 1`,
}}

// OpenSQL returns a store in a SQLite or PostgreSQL database, and creates its
// table if need be. The caller still owns db.
func OpenSQL(ctx context.Context, db *sql.DB) (Store, error) {
	if err := schema.Ensure(ctx, db); err != nil {
		return nil, fmt.Errorf("effect: open: %w", err)
	}
	return sqlStore{db}, nil
}

type sqlStore struct{ db *sql.DB }

type body struct {
	Version int `json:"version"`
	Record
}

const selectRecords = `SELECT id, revision, body FROM abstain_effect `

func (s sqlStore) Load(ctx context.Context, id string) (Record, error) {
	found, err := sqlstore.Query(ctx, s.db, scanRecord, selectRecords+`WHERE id = $1`, id)
	if err != nil {
		return Record{}, err
	}
	if len(found) == 0 {
		return Record{}, ErrNotFound
	}
	return found[0], nil
}

func (s sqlStore) Open(ctx context.Context, task string) ([]Record, error) {
	if task == "" {
		return sqlstore.Query(ctx, s.db, scanRecord, selectRecords+`WHERE is_open = 1`)
	}
	return sqlstore.Query(ctx, s.db, scanRecord, selectRecords+`WHERE is_open = 1 AND task = $1`, task)
}

func (s sqlStore) Save(ctx context.Context, r Record) error {
	data, err := json.Marshal(body{bodyVersion, r})
	if err != nil {
		return err
	}
	isOpen := 0
	if r.Open() {
		isOpen = 1
	}
	statement := `UPDATE abstain_effect SET task = $1, revision = $2, is_open = $3, body = $4 WHERE id = $5 AND revision + 1 = $2`
	if r.Revision == 1 {
		statement = `INSERT INTO abstain_effect (task, revision, is_open, body, id) VALUES ($1, $2, $3, $4, $5) ON CONFLICT (id) DO NOTHING`
	}
	saved, err := sqlstore.Changed(ctx, s.db, statement, r.Task, r.Revision, isOpen, string(data), r.ID)
	if err == nil && !saved {
		return ErrConflict
	}
	return err
}

func scanRecord(rows *sql.Rows) (Record, error) {
	var (
		id       string
		revision int64
		data     []byte
	)
	if err := rows.Scan(&id, &revision, &data); err != nil {
		return Record{}, err
	}
	return decodeRecord(id, revision, data)
}

// decodeRecord is strict because a damaged record must never read as one that may be sent.
func decodeRecord(id string, revision int64, data []byte) (Record, error) {
	var b body
	err := json.Unmarshal(data, &b)
	switch {
	case b.Version > bodyVersion:
		return Record{}, fmt.Errorf("the record of operation %q has format version %d: use a newer release", id, b.Version)
	case err != nil:
		return Record{}, fmt.Errorf("the record of operation %q is corrupt: %w", id, err)
	case b.Version != bodyVersion || b.ID != id || b.Revision != revision || !b.consistent():
		return Record{}, fmt.Errorf("the record of operation %q is corrupt: its fields disagree", id)
	}
	return b.Record, nil
}

// consistent reports whether a Dispatcher could have saved r.
func (r Record) consistent() bool {
	verdicts := map[State][]Verdict{
		Intended: {""}, Dispatched: {""}, Unknown: {""},
		Succeeded: {Committed}, Failed: {Rejected, Absent}, Reconciled: {Committed, Rejected, Absent},
	}
	return slices.Contains(verdicts[r.State], r.Evidence.Verdict) && (r.State != Intended || r.Attempt == 0)
}
