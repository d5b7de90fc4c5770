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
	"strings"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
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
	ErrNotFound = chain.ErrNotFound
	// ErrSuperseded means that [Log.AppendAfter] lost to another writer.
	ErrSuperseded = chain.ErrSuperseded
)

// A Log is safe for concurrent use.
type Log chain.Log

// Open returns the log in db, and creates its table if need be. The caller still owns db.
func Open(ctx context.Context, db *sql.DB) (*Log, error) {
	l, err := chain.Open(ctx, db)
	return (*Log)(l), err
}

// Append adds e and returns once the database has committed it.
// After an error from the database, e may or may not have been added.
//
// It refuses the kinds that belong to the runtime: "effect.change", and those that start with "attest." or "policy.".
func (l *Log) Append(ctx context.Context, e Entry) (Position, error) {
	return l.append(ctx, e)
}

// AppendAfter adds e only if last is still the Seq of the latest entry of e's kind
// and subject, or is 0 and there is none. Otherwise it returns [ErrSuperseded].
// It lets several processes each read a state, decide, and write the next.
func (l *Log) AppendAfter(ctx context.Context, last int64, e Entry) (Position, error) {
	return l.append(ctx, e, chain.Latest{Kind: e.Kind, Seq: last})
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

func (l *Log) append(ctx context.Context, e Entry, conditions ...chain.Latest) (Position, error) {
	if reserved(e.Kind) {
		return Position{}, fmt.Errorf("lineage: append: the kind %.80q belongs to the runtime: choose another", e.Kind)
	}
	at, err := (*chain.Log)(l).Append(ctx, chain.Entry(e), conditions...)
	return Position(at), err
}

// reserved reports whether the runtime acts on entries of this kind, or an audit takes them for the runtime's word.
func reserved(kind string) bool {
	return kind == "effect.change" || strings.HasPrefix(kind, "attest.") || strings.HasPrefix(kind, "policy.")
}
