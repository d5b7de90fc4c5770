package effect

import (
	"context"
	"database/sql"
	"errors"
)

// A Store keeps records durably. [OpenSQL] gives one for SQLite and PostgreSQL.
// To check one of your own, use package effecttest.
type Store interface {
	// Load returns the latest saved record, or [ErrNotFound].
	Load(ctx context.Context, id string) (Record, error)
	// Save stores r if the stored revision is r.Revision-1, where 0 means none, and otherwise
	// returns [ErrConflict]. It must be atomic across processes, and durable when it returns.
	Save(ctx context.Context, r Record) error
	// Open returns the task's records for which [Record.Open] holds, or every task's for "".
	// If some cannot be read, it returns the others together with an error.
	Open(ctx context.Context, task string) ([]Record, error)
}

// An ExclusiveStore supports [Operation.Exclusive].
type ExclusiveStore interface {
	Store
	// SaveExclusive is Save for revision 1. It also returns [ErrConflict] if a record of r.Task
	// is open. Of concurrent calls for one task, at most one succeeds.
	SaveExclusive(ctx context.Context, r Record) error
}

// A TxStore supports [Dispatcher.IntendTx].
type TxStore interface {
	Store
	// InTx returns the same store, reading and writing in tx.
	InTx(tx *sql.Tx) Store
}

var (
	// ErrNotFound means that no operation has the ID.
	ErrNotFound = errors.New("no such operation")
	// ErrConflict means that another caller saved that revision first.
	ErrConflict = errors.New("the record has changed")
)
