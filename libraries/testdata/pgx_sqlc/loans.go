// Package pgx_sqlc measures times in rows whose types do not tell which columns can be NULL.
package pgx_sqlc

import (
	"time"

	"fieldcases/pgx_sqlc/db"
	"github.com/jackc/pgx/v5/pgtype"
)

type reminder struct {
	Loan   db.Loan
	SentAt pgtype.Timestamptz
}

// bar:good
func Age(r reminder) time.Duration { return time.Since(r.Loan.CreatedAt.Time) }

// bar:good
func Total(q *db.Queries) (total time.Duration) {
	loans, _ := q.ListLoans()
	for _, loan := range loans {
		total += time.Since(loan.CreatedAt.Time)
	}
	return total
}

// bar:bad arithmetic
func Quiet(r reminder) time.Duration { return time.Since(r.SentAt.Time) }
