// Package chain writes the lineage's table and defines its rows.
//
// Package lineage is its public face, and refuses the kinds of entry that decide what the
// runtime does. The packages that own those kinds append here: (*chain.Log)(log).Append(…).
package chain

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

// An Entry is a lineage.Entry.
type Entry struct {
	Kind       string
	Subject    string
	Abstention *abstaintype.Abstention
	Data       []byte
	Refers     int64
}

// A Position is a lineage.Position.
type Position struct {
	Seq  int64
	Hash string
}

// The errors that package lineage exports.
var (
	ErrNotFound   = errors.New("no such entry")
	ErrSuperseded = errors.New("a later entry of this kind and subject exists")
)

// A Log is a lineage.Log.
type Log struct {
	conn sqlstore.Conn
	turn chan struct{} // spares the writers of one process from racing in the database
}

// Schema is the lineage's table.
var Schema = sqlstore.Schema{
	Component: "lineage", Version: 1, Table: "abstain_lineage",
	Columns: `seq BIGINT PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, hash TEXT NOT NULL, body TEXT NOT NULL`,
	Index:   `CREATE INDEX IF NOT EXISTS abstain_lineage_subject ON abstain_lineage (subject, kind, seq)`,
}

// Open returns the log in db, and creates its table if need be.
func Open(ctx context.Context, db *sql.DB) (*Log, error) {
	conn, err := sqlstore.Connect(ctx, db)
	if err == nil {
		err = Schema.Ensure(ctx, conn)
	}
	if err != nil {
		return nil, fmt.Errorf("lineage: open: %w", err)
	}
	return &Log{conn: conn, turn: make(chan struct{}, 1)}, nil
}

// Conn returns the log's database, for reading.
func (l *Log) Conn() sqlstore.Conn { return l.conn }

// A Latest is a condition for an append: Seq is still the latest entry of this
// kind under the new entry's subject, or is 0 and there is none.
type Latest struct {
	Kind string
	Seq  int64
}

// Append adds e, or returns [ErrSuperseded] if a condition does not hold.
//
// The first try needs no transaction. A writer that loses it takes the lock, since otherwise
// one that is slow, or has a large entry, would lose to quicker ones for ever.
func (l *Log) Append(ctx context.Context, e Entry, conditions ...Latest) (Position, error) {
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return Position{}, fmt.Errorf("lineage: append: %w", ctx.Err())
	}
	at, won, err := try(ctx, l.conn, e, conditions)
	if err == nil && !won {
		err = Locked(ctx, l.conn, func(tx sqlstore.Conn) (err error) {
			at, err = AppendLocked(ctx, tx, e, conditions...)
			return err
		})
	}
	if err != nil {
		return Position{}, fmt.Errorf("lineage: append: %w", err)
	}
	return at, nil
}

// lockKey is the key of PostgreSQL's advisory lock on the log. Unlike LOCK TABLE it needs no right to update.
const lockKey = `CAST(CAST('abstain_lineage' AS regclass) AS integer), 0`

// Locked runs f in a transaction, during which no other writer of this release can append.
func Locked(ctx context.Context, c sqlstore.Conn, f func(tx sqlstore.Conn) error) error {
	lock := `INSERT INTO abstain_lineage SELECT * FROM abstain_lineage WHERE false` // any write takes SQLite's one lock
	if c.Postgres {
		lock = `SELECT pg_advisory_xact_lock(` + lockKey + `)`
	}
	return c.Transact(ctx, func(tx sqlstore.Conn) error {
		if _, err := tx.Exec(ctx, lock); err != nil {
			return err
		}
		return f(tx)
	})
}

// AppendLocked adds e from within [Locked].
func AppendLocked(ctx context.Context, tx sqlstore.Conn, e Entry, conditions ...Latest) (Position, error) {
	for { // a process of an earlier release takes no lock, and may still get in first
		if at, won, err := try(ctx, tx, e, conditions); won || err != nil {
			return at, err
		}
	}
}

// AppendAllLocked adds entries that refer to none, from within [Locked]. In PostgreSQL it inserts them in
// one statement, which fails on the primary key if a process of an earlier release gets in first.
func AppendAllLocked(ctx context.Context, tx sqlstore.Conn, entries []Entry) error {
	if !tx.Postgres || len(entries) == 0 {
		for _, e := range entries {
			if _, err := AppendLocked(ctx, tx, e); err != nil {
				return err
			}
		}
		return nil
	}
	head, err := Head(ctx, tx)
	if err != nil {
		return err
	}
	var rows [][]any
	for _, e := range entries {
		if err := checkKeys(e.Kind, e.Subject); err != nil {
			return err
		}
		r, err := newRow(e, head, time.Now())
		if err != nil {
			return err
		}
		head, rows = r.Position, append(rows, r.arguments())
	}
	all, arguments := sqlstore.SelectRows(rows, "BIGINT", "TEXT", "TEXT", "TEXT", "TEXT")
	_, err = tx.Exec(ctx, insertRow+all, arguments...)
	return err
}

const insertRow = `INSERT INTO abstain_lineage (seq, kind, subject, hash, body) `

func (r Row) arguments() []any { return []any{r.Seq, r.Kind, r.Subject, r.Hash, string(r.Body)} }

// try relies on the primary key: only one writer can follow a given head,
// and if this one does, nothing was added since the conditions held.
func try(ctx context.Context, c sqlstore.Conn, e Entry, conditions []Latest) (at Position, won bool, err error) {
	if err := checkKeys(e.Kind, e.Subject); err != nil {
		return Position{}, false, err
	}
	head, err := Head(ctx, c)
	if err != nil {
		return Position{}, false, err
	}
	if e.Refers < 0 || e.Refers > head.Seq {
		return Position{}, false, fmt.Errorf("the entry refers to entry %d: %w", e.Refers, ErrNotFound)
	}
	for _, want := range conditions {
		latest, err := sqlstore.Column[int64](ctx, c,
			`SELECT COALESCE(MAX(seq), 0) FROM abstain_lineage WHERE subject = $1 AND kind = $2`, e.Subject, want.Kind)
		if err != nil {
			return Position{}, false, err
		}
		if latest[0] != want.Seq {
			return Position{}, false, ErrSuperseded
		}
	}
	r, err := newRow(e, head, time.Now())
	if err != nil {
		return Position{}, false, err
	}
	values := `VALUES ($1, $2, $3, $4, $5)`
	if c.Postgres { // waits for a writer that holds the lock
		values = `SELECT $1, $2, $3, $4, $5 FROM pg_advisory_xact_lock_shared(` + lockKey + `)`
	}
	won, err = c.Exec(ctx, insertRow+values+` ON CONFLICT (seq) DO NOTHING`, r.arguments()...)
	return r.Position, won, err
}

// Head returns the position of the last entry.
func Head(ctx context.Context, c sqlstore.Conn) (Position, error) {
	rows, err := sqlstore.Query(ctx, c, func(rows *sql.Rows) (p Position, err error) {
		err = rows.Scan(&p.Seq, &p.Hash)
		return p, err
	}, `SELECT seq, hash FROM abstain_lineage ORDER BY seq DESC LIMIT 1`)
	if err != nil || len(rows) == 0 {
		return Position{}, err
	}
	return rows[0], nil
}

func checkKeys(kind, subject string) error {
	if kind == "" {
		return errors.New("the kind is empty")
	}
	return errors.Join(sqlstore.CheckKey("kind", kind), sqlstore.CheckKey("subject", subject))
}
