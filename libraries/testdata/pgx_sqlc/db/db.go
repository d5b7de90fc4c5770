// Package db has the shape of what sqlc generates.
package db

import "github.com/jackc/pgx/v5/pgtype"

type (
	DBTX    interface{}
	Queries struct{ db DBTX }
	Loan    struct{ CreatedAt pgtype.Timestamptz }
)

func (q *Queries) ListLoans() ([]Loan, error) { return nil, nil }
