// Package origins holds cases in which an input does not arrive.
package origins

import (
	"context"
	"database/sql"
	"errors"
)

type Feed interface {
	Price(ctx context.Context, symbol string) (float64, error)
}

type Repo struct {
	db   *sql.DB
	feed Feed
}

var ErrDelisted = errors.New("delisted")
