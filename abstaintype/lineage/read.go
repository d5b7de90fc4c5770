package lineage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

const (
	selectRows = `SELECT seq, kind, subject, hash, body FROM abstain_lineage `
	pageSize   = 256
)

// Head returns the position of the last entry. Keep it outside the database for [Log.Verify].
func (l *Log) Head(ctx context.Context) (Position, error) {
	head, err := l.head(ctx)
	if err != nil {
		return Position{}, fmt.Errorf("lineage: read: %w", err)
	}
	return head, nil
}

func (l *Log) head(ctx context.Context) (Position, error) {
	var head Position
	err := l.db.QueryRowContext(ctx, `SELECT seq, hash FROM abstain_lineage ORDER BY seq DESC LIMIT 1`).Scan(&head.Seq, &head.Hash)
	if errors.Is(err, sql.ErrNoRows) {
		return Position{}, nil
	}
	return head, err
}

// Get returns the entry with the given Seq, or [ErrNotFound].
func (l *Log) Get(ctx context.Context, seq int64) (Record, error) {
	return l.one(ctx, `WHERE seq = $1`, seq)
}

// Last returns the latest entry of a kind and subject, or [ErrNotFound].
func (l *Log) Last(ctx context.Context, kind, subject string) (Record, error) {
	return l.one(ctx, `WHERE subject = $1 AND kind = $2 ORDER BY seq DESC LIMIT 1`, subject, kind)
}

// History yields the entries of a kind and subject, oldest first. An error ends it.
// The loop's body may use the log.
func (l *Log) History(ctx context.Context, kind, subject string) iter.Seq2[Record, error] {
	return l.pages(ctx, `WHERE seq >= $1 AND subject = $2 AND kind = $3`, subject, kind)
}

// All yields every entry as [Log.History] does.
func (l *Log) All(ctx context.Context) iter.Seq2[Record, error] {
	return l.pages(ctx, `WHERE seq >= $1`)
}

func (l *Log) one(ctx context.Context, where string, args ...any) (Record, error) {
	rows, err := sqlstore.Query(ctx, l.db, scanRow, selectRows+where, args...)
	if err == nil && len(rows) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Record{}, fmt.Errorf("lineage: read: %w", err)
	}
	return rows[0].record()
}

// pages reads a page at a time. The first parameter of where is the Seq to start from.
func (l *Log) pages(ctx context.Context, where string, args ...any) iter.Seq2[Record, error] {
	query := fmt.Sprint(selectRows, where, ` ORDER BY seq LIMIT `, pageSize)
	return func(yield func(Record, error) bool) {
		for from := int64(math.MinInt64); ; { // so that a row planted below 1 is seen
			rows, err := sqlstore.Query(ctx, l.db, scanRow, query, append([]any{from}, args...)...)
			if err != nil {
				yield(Record{}, fmt.Errorf("lineage: read: %w", err))
				return
			}
			for _, r := range rows {
				if record, err := r.record(); !yield(record, err) || err != nil {
					return
				}
				from = r.Seq + 1
			}
			if len(rows) < pageSize {
				return
			}
		}
	}
}

func scanRow(rows *sql.Rows) (r row, err error) {
	err = rows.Scan(&r.Seq, &r.kind, &r.subject, &r.Hash, &r.body)
	return r, err
}
