package effect

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

var schema = sqlstore.Schema{
	Component: "effect", Version: 1, Table: "abstain_effect",
	Columns: `id TEXT PRIMARY KEY, task TEXT NOT NULL, revision BIGINT NOT NULL, is_open INTEGER NOT NULL, body TEXT NOT NULL`,
	Index:   `CREATE INDEX IF NOT EXISTS abstain_effect_open ON abstain_effect (task) WHERE is_open = 1`,
}

// The patterns can match only real members of the body, since JSON escapes a quote inside a string.
const (
	// owedButClosed selects what an earlier release saves after an attempt that came to nothing.
	// It matches the start of the member, because a Decision has a verdict too.
	owedButClosed    = `is_open = 0 AND body LIKE '%"evidence":{"verdict":"absent"%'`
	openAndExclusive = `is_open = 1 AND body LIKE '%"exclusive":true%'`
)

// An index is one that a table of version 1 may lack. Earlier releases work with it in place.
type index struct{ name, create string }

var (
	// Without owedIndex, Open reads the whole table.
	owedIndex = index{"abstain_effect_owed",
		`CREATE INDEX IF NOT EXISTS abstain_effect_owed ON abstain_effect (task) WHERE ` + owedButClosed}
	// Without exclusiveIndex, exclusive operations are refused.
	exclusiveIndex = index{"abstain_effect_exclusive",
		`CREATE UNIQUE INDEX IF NOT EXISTS abstain_effect_exclusive ON abstain_effect (task) WHERE ` + openAndExclusive}
)

// tryToCreate reports whether the index is there. A role that may only use the table goes without.
func (i index) tryToCreate(ctx context.Context, c sqlstore.Conn) bool {
	homes, err := c.Homes(ctx, i.name)
	if err == nil && len(homes) == 0 && c.Create(ctx, i.create) == nil {
		homes, _ = c.Homes(ctx, i.name) // IF NOT EXISTS is also content with one that a failed build left invalid
	}
	return len(homes) > 0
}

// OpenSQL returns a store in a SQLite or PostgreSQL database, and creates its table
// if need be. The caller still owns db. The store is an [ExclusiveStore] and a [TxStore].
func OpenSQL(ctx context.Context, db *sql.DB) (Store, error) { return openSQL(ctx, db, false) }

// OpenSQLWithLineage is [OpenSQL] for a store that also appends each revision to the lineage
// in db, as a [Change]. Both are written in one transaction, so the lineage misses none.
func OpenSQLWithLineage(ctx context.Context, db *sql.DB) (Store, error) {
	return openSQL(ctx, db, true)
}

func openSQL(ctx context.Context, db *sql.DB, withLineage bool) (Store, error) {
	conn, err := sqlstore.Connect(ctx, db)
	if err == nil {
		err = schema.Ensure(ctx, conn)
	}
	if err == nil && withLineage {
		err = chain.Schema.Ensure(ctx, conn)
	}
	if err != nil {
		return nil, fmt.Errorf("effect: open: %w", err)
	}
	s := sqlStore{table: table{conn, withLineage}, hasExclusiveIndex: new(atomic.Bool)}
	switch {
	case withLineage: // its lock lets one transaction commit at a time
		s.batcher = &batcher{table: s.table, limit: 64, turn: make(chan struct{}, 1)}
	case conn.Postgres: // small batches, so that the server can work on several at once
		s.batcher = &batcher{table: s.table, limit: 6}
	}
	owedIndex.tryToCreate(ctx, conn)
	s.hasExclusiveIndex.Store(exclusiveIndex.tryToCreate(ctx, conn))
	return s, nil
}

type sqlStore struct {
	table
	batcher           *batcher // nil if each write goes by itself
	hasExclusiveIndex *atomic.Bool
}

func (s sqlStore) InTx(tx *sql.Tx) Store {
	s.conn, s.batcher = s.conn.In(tx), nil
	return s
}

func (s sqlStore) Load(ctx context.Context, id string) (Record, error) {
	rows, err := sqlstore.Query(ctx, s.conn, scanRow, selectRows+`id = $1`, id)
	if err != nil {
		return Record{}, err
	}
	if len(rows) == 0 {
		return Record{}, ErrNotFound
	}
	return rows[0].decode()
}

// selectOpen is a union because each half has an index of its own.
func selectOpen(condition string) string {
	return selectRows + `is_open = 1` + condition + ` UNION ALL ` + selectRows + owedButClosed + condition
}

func (s sqlStore) Open(ctx context.Context, task string) ([]Record, error) {
	query, args := selectOpen(""), []any(nil)
	if task != "" {
		query, args = selectOpen(` AND task = $1`), []any{task}
	}
	rows, err := sqlstore.Query(ctx, s.conn, scanRow, query, args...)
	var open []Record
	failures := []error{err}
	for _, row := range rows {
		if r, err := row.decode(); err != nil {
			failures = append(failures, err)
		} else if r.Open() {
			open = append(open, r)
		}
	}
	return open, errors.Join(failures...)
}

func (s sqlStore) Save(ctx context.Context, r Record) error { return s.write(ctx, r, false) }

func (s sqlStore) SaveExclusive(ctx context.Context, r Record) error {
	if !s.hasExclusiveIndex.Load() { // the owner may have created it since
		homes, err := s.conn.Homes(ctx, exclusiveIndex.name)
		if err != nil {
			return err
		}
		if len(homes) == 0 {
			return fmt.Errorf("exclusive operations need an index, which the table's owner must create: %s", exclusiveIndex.create)
		}
		s.hasExclusiveIndex.Store(true)
	}
	return s.write(ctx, r, true)
}

func (s sqlStore) write(ctx context.Context, r Record, exclusive bool) error {
	body, err := encodeRecord(r)
	if err != nil {
		return err
	}
	w := &write{id: r.ID, task: r.Task, revision: r.Revision, body: string(body), exclusive: exclusive}
	if r.Open() {
		w.isOpen = 1
	}
	if s.withLineage {
		if w.entry, err = r.lineageEntry(); err != nil {
			return err
		}
	}
	if s.batcher == nil || exclusive && !s.withLineage {
		return s.save(ctx, w)
	}
	return s.batcher.save(ctx, w)
}
