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
	s := sqlStore{conn, withLineage, &batcher{conn: conn, turn: make(chan struct{}, 1)}, new(atomic.Bool)}
	owedIndex.tryToCreate(ctx, conn)
	s.hasExclusiveIndex.Store(exclusiveIndex.tryToCreate(ctx, conn))
	return s, nil
}

type sqlStore struct {
	conn              sqlstore.Conn
	withLineage       bool
	batcher           *batcher // nil in the caller's transaction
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

const insertRow = `INSERT INTO abstain_effect (task, revision, is_open, body, id) `

func (s sqlStore) Save(ctx context.Context, r Record) error {
	if r.Revision == 1 {
		return s.write(ctx, r, insertRow+`VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`)
	}
	return s.write(ctx, r, `UPDATE abstain_effect SET task = $1, revision = $2, is_open = $3, body = $4 WHERE id = $5 AND revision + 1 = $2`)
}

// SaveExclusive is one statement. NOT EXISTS sees the records that are committed,
// and the unique index stops a rival that is not, at every isolation level.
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
	return s.write(ctx, r, insertRow+`SELECT $1, $2, $3, $4, $5 WHERE NOT EXISTS (`+selectOpen(` AND task = $1`)+`) ON CONFLICT DO NOTHING`)
}

func (s sqlStore) write(ctx context.Context, r Record, statement string) error {
	body, err := encodeRecord(r)
	if err != nil {
		return err
	}
	isOpen := 0
	if r.Open() {
		isOpen = 1
	}
	save := func(ctx context.Context, c sqlstore.Conn) error {
		saved, err := c.Exec(ctx, statement, r.Task, r.Revision, isOpen, string(body), r.ID)
		if err == nil && !saved {
			return ErrConflict
		}
		return err
	}
	if !s.withLineage {
		return save(ctx, s.conn)
	}
	entry, err := r.lineageEntry()
	if err != nil {
		return err
	}
	// Every writer locks the lineage before the row, so that no two wait for each other.
	saveBoth := write(func(ctx context.Context, tx sqlstore.Conn) error {
		if err := save(ctx, tx); err != nil {
			return err
		}
		_, err := chain.AppendLocked(ctx, tx, entry)
		return err
	})
	if s.batcher == nil {
		return saveBoth.alone(ctx, s.conn)
	}
	return s.batcher.do(ctx, saveBoth)
}
