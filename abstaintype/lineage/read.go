package lineage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype/internal/chain"
	"github.com/abstainvet/abstainvet/abstaintype/internal/sqlstore"
)

const (
	selectRows = `SELECT seq, kind, subject, hash, body FROM abstain_lineage `

	// A page ends at whichever limit comes first.
	pageRows  = 256
	pageBytes = 4 << 20
)

func (l *Log) conn() sqlstore.Conn { return (*chain.Log)(l).Conn() }

// Head returns the position of the last entry. Keep it outside the database for [Log.Verify].
func (l *Log) Head(ctx context.Context) (Position, error) {
	head, err := chain.Head(ctx, l.conn())
	if err != nil {
		return Position{}, fmt.Errorf("lineage: read: %w", err)
	}
	return Position(head), nil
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
	return l.pages(ctx, math.MinInt64, `WHERE seq >= $1 AND subject = $2 AND kind = $3`, subject, kind)
}

// All yields every entry as [Log.History] does.
func (l *Log) All(ctx context.Context) iter.Seq2[Record, error] {
	return l.pages(ctx, math.MinInt64, `WHERE seq >= $1`) // so that a row planted below 1 is seen
}

// A Filter selects entries. A field that is left out selects all.
type Filter struct {
	Kind    string
	Subject string
	After   int64 // a Seq
}

// Find yields the entries that f selects, as [Log.History] does. Without a Subject it scans the log from f.After.
func (l *Log) Find(ctx context.Context, f Filter) iter.Seq2[Record, error] {
	where, args := `WHERE seq >= $1`, []any(nil)
	for _, column := range []struct{ name, value string }{{"subject", f.Subject}, {"kind", f.Kind}} {
		if column.value != "" {
			args = append(args, column.value)
			where += fmt.Sprintf(` AND %s = $%d`, column.name, 1+len(args))
		}
	}
	return l.pages(ctx, min(f.After, math.MaxInt64-1)+1, where, args...)
}

func (l *Log) one(ctx context.Context, where string, args ...any) (Record, error) {
	rows, err := sqlstore.Query(ctx, l.conn(), scanRow, selectRows+where, args...)
	if err == nil && len(rows) == 0 {
		err = ErrNotFound
	}
	if err != nil {
		return Record{}, fmt.Errorf("lineage: read: %w", err)
	}
	return decode(rows[0])
}

// pages reads a page at a time. The first parameter of where is the Seq to start from.
func (l *Log) pages(ctx context.Context, start int64, where string, args ...any) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for from, limit := start, pageRows; ; {
			rows, cut, err := l.page(ctx, fmt.Sprint(where, ` ORDER BY seq LIMIT `, limit), slices.Concat([]any{from}, args))
			if err != nil {
				yield(Record{}, fmt.Errorf("lineage: read: %w", err))
				return
			}
			for _, r := range rows {
				if record, err := decode(r); !yield(record, err) || err != nil {
					return
				}
				from = r.Seq + 1
			}
			if len(rows) < limit && !cut {
				return
			}
			// PostgreSQL sends the rows that a page leaves unread, so ask for few while they are large.
			limit = min(2*len(rows), pageRows)
		}
	}
}

// page reports whether it was cut short by its size.
func (l *Log) page(ctx context.Context, where string, args []any) (rows []chain.Row, cut bool, err error) {
	size := 0
	hasRoom := func(rows []chain.Row) bool {
		if len(rows) > 0 {
			size += len(rows[len(rows)-1].Body)
		}
		return size < pageBytes
	}
	rows, err = sqlstore.QueryWhile(ctx, l.conn(), scanRow, hasRoom, selectRows+where, args...)
	return rows, size >= pageBytes, err
}

func scanRow(rows *sql.Rows) (r chain.Row, err error) {
	err = rows.Scan(&r.Seq, &r.Kind, &r.Subject, &r.Hash, &r.Body)
	return r, err
}

func decode(r chain.Row) (Record, error) {
	b, err := r.Decode()
	if damage := chain.Damage(""); errors.As(err, &damage) {
		return Record{}, &BrokenError{r.Seq, string(damage)}
	}
	if err != nil {
		return Record{}, err
	}
	return Record{
		Entry:    Entry{Kind: b.Kind, Subject: b.Subject, Abstention: b.Abstention, Data: b.Data, Refers: b.Refers},
		Position: Position(r.Position), Time: b.Time, previous: b.Previous,
	}, nil
}
