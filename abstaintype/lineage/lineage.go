// Package lineage keeps an append-only, hash-chained record of abstentions and
// the evidence around them, in SQLite or PostgreSQL.
//
// Entries never change. To correct one, append another that points back at it.
// Any number of goroutines and processes may append to one log.
//
// The program brings the database driver. A runnable one is in the repository's examples/lineage.
package lineage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

// KindAbstention is the kind of the entries that [Log.Abstain] appends.
const KindAbstention = "abstention"

// An Entry is what a writer appends. Encoded, it may take up to 64 MiB.
type Entry struct {
	Kind       string                  // required; at most 1,024 bytes
	Subject    string                  // whom or what it concerns; at most 1,024 bytes
	Abstention *abstaintype.Abstention // stored with its whole chain; may be nil
	Data       []byte
	Refers     int64 // the Seq of an earlier entry that this one adds to, or 0
}

// A Position names an entry and, through its hash, everything before it.
// The zero Position is the head of an empty log.
type Position struct {
	Seq  int64  // counts from 1, without gaps
	Hash string // SHA-256, in hexadecimal
}

// A Record is an entry as the log holds it.
type Record struct {
	Entry
	Position
	Time time.Time // when it was appended, in UTC

	previous string // the hash of the entry before it
}

var (
	// ErrNotFound means that the log was read and has no such entry.
	ErrNotFound = errors.New("no such entry")
	// ErrSuperseded means that [Log.AppendAfter] lost to another writer.
	ErrSuperseded = errors.New("a later entry of this kind and subject exists")
)

// A Log is safe for concurrent use.
type Log struct {
	db   *sql.DB
	turn chan struct{} // spares the writers of one process from racing in the database
}

var schema = sqlstore.Schema{Component: "lineage", Version: 1, Create: []string{
	`CREATE TABLE IF NOT EXISTS abstain_lineage (
		seq BIGINT PRIMARY KEY, kind TEXT NOT NULL, subject TEXT NOT NULL, hash TEXT NOT NULL, body TEXT NOT NULL)`,
	`CREATE INDEX IF NOT EXISTS abstain_lineage_subject ON abstain_lineage (subject, kind, seq)`,
}}

// Open returns the log in db, and creates its table if need be. The caller still owns db.
func Open(ctx context.Context, db *sql.DB) (*Log, error) {
	if err := schema.Ensure(ctx, db); err != nil {
		return nil, fmt.Errorf("lineage: open: %w", err)
	}
	return &Log{db: db, turn: make(chan struct{}, 1)}, nil
}

// Append adds e and returns once the database has committed it.
// After an error from the database, e may or may not have been added.
func (l *Log) Append(ctx context.Context, e Entry) (Position, error) {
	return l.appendIf(ctx, e, func() error { return nil })
}

// AppendAfter adds e only if last is still the Seq of the latest entry of e's kind
// and subject, or is 0 and there is none. Otherwise it returns [ErrSuperseded].
// It lets several processes each read a state, decide, and write the next.
func (l *Log) AppendAfter(ctx context.Context, last int64, e Entry) (Position, error) {
	return l.appendIf(ctx, e, func() error {
		var latest int64
		err := l.db.QueryRowContext(ctx,
			`SELECT COALESCE(MAX(seq), 0) FROM abstain_lineage WHERE subject = $1 AND kind = $2`, e.Subject, e.Kind).Scan(&latest)
		if err == nil && latest != last {
			return ErrSuperseded
		}
		return err
	})
}

// Abstain appends a, and returns an error that carries it for the caller to pass on.
// If the append fails, the error says why as well. A cancelled ctx does not stop it,
// since that is often why a exists. It does nothing for nil.
func (l *Log) Abstain(ctx context.Context, a *abstaintype.Abstention) error {
	if a == nil {
		return nil
	}
	ctx, cancel := sqlstore.Outlive(ctx)
	defer cancel()
	_, err := l.Append(ctx, Entry{Kind: KindAbstention, Subject: a.Subject(), Abstention: a})
	return errors.Join(a.Err(), err)
}

func (l *Log) appendIf(ctx context.Context, e Entry, precondition func() error) (Position, error) {
	if err := checkKeys(e.Kind, e.Subject); err != nil {
		return Position{}, fmt.Errorf("lineage: append: %w", err)
	}
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return Position{}, fmt.Errorf("lineage: append: %w", ctx.Err())
	}
	for {
		at, won, err := l.tryAppend(ctx, e, precondition)
		if err != nil {
			return Position{}, fmt.Errorf("lineage: append: %w", err)
		}
		if won {
			return at, nil
		}
	}
}

// tryAppend needs no transaction. The primary key lets only one writer follow
// a given head, and if this one does, nothing was added since the precondition held.
func (l *Log) tryAppend(ctx context.Context, e Entry, precondition func() error) (at Position, won bool, err error) {
	head, err := l.head(ctx)
	if err != nil {
		return Position{}, false, err
	}
	if e.Refers < 0 || e.Refers > head.Seq {
		return Position{}, false, fmt.Errorf("the entry refers to entry %d: %w", e.Refers, ErrNotFound)
	}
	if err := precondition(); err != nil {
		return Position{}, false, err
	}
	r, err := newRow(e, head, time.Now())
	if err != nil {
		return Position{}, false, err
	}
	won, err = sqlstore.Changed(ctx, l.db,
		`INSERT INTO abstain_lineage (seq, kind, subject, hash, body) VALUES ($1, $2, $3, $4, $5) ON CONFLICT (seq) DO NOTHING`,
		r.Seq, r.kind, r.subject, r.Hash, string(r.body))
	return r.Position, won, err
}

func checkKeys(kind, subject string) error {
	if kind == "" {
		return errors.New("the kind is empty")
	}
	return errors.Join(sqlstore.CheckKey("kind", kind), sqlstore.CheckKey("subject", subject))
}
