// Package sqlstore holds what the packages that use database/sql share.
// Their statements are written in the dialect common to SQLite and PostgreSQL.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// A Conn runs statements on a database: each by itself, or all in one transaction.
type Conn struct {
	Postgres bool // otherwise SQLite

	db *sql.DB
	tx *sql.Tx // nil outside a transaction
}

// Connect finds out which kind of database db is.
func Connect(ctx context.Context, db *sql.DB) (Conn, error) {
	var truth string // SQLite has no Boolean type, and says "1"
	err := db.QueryRowContext(ctx, `SELECT CAST(1 = 1 AS TEXT)`).Scan(&truth)
	return Conn{Postgres: truth == "true", db: db}, err
}

// In returns a Conn whose statements are part of tx.
func (c Conn) In(tx *sql.Tx) Conn {
	c.tx = tx
	return c
}

// Transact runs f in c's transaction, or else in a new one that it commits.
func (c Conn) Transact(ctx context.Context, f func(Conn) error) error {
	if c.tx != nil {
		return f(c)
	}
	var options sql.TxOptions
	if c.Postgres {
		// Whatever the server's default, a read that follows a lock must see what the last holder wrote.
		options.Isolation = sql.LevelReadCommitted
	}
	tx, err := c.db.BeginTx(ctx, &options)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	if err := f(c.In(tx)); err != nil {
		return err
	}
	return tx.Commit()
}

type runner interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// run repeats a statement that PostgreSQL undid because it raced with another, which happens
// where transactions are serializable by default. In a transaction only its owner can start again.
func (c Conn) run(statement func(runner) error) error {
	if c.tx != nil {
		return statement(c.tx)
	}
	const serializationFailure = "40001"
	for {
		if err := statement(c.db); sqlState(err) != serializationFailure {
			return err
		}
	}
}

// sqlState returns the code of an error that PostgreSQL sent, and "" for any other.
func sqlState(err error) string {
	var server interface{ SQLState() string }
	if !errors.As(err, &server) {
		return ""
	}
	return server.SQLState()
}

// Undone reports whether err shows that PostgreSQL rolled a statement back.
// A lost connection, a shutdown or a failure of the server itself can also follow the commit.
func Undone(err error) bool {
	const connection, completionUnknown, shutdown, system, internal = "08", "40003", "57P", "58", "XX"
	state := sqlState(err)
	return state != "" && !slices.ContainsFunc([]string{connection, completionUnknown, shutdown, system, internal},
		func(class string) bool { return strings.HasPrefix(state, class) })
}

// Exec runs one statement and reports whether it wrote a row.
func (c Conn) Exec(ctx context.Context, statement string, args ...any) (wrote bool, err error) {
	err = c.run(func(r runner) error {
		result, err := r.ExecContext(ctx, statement, args...)
		if err != nil {
			return err
		}
		n, err := result.RowsAffected()
		wrote = n > 0
		return err
	})
	return wrote, err
}

// Query returns every row, so that no connection stays busy while the caller works.
func Query[T any](ctx context.Context, c Conn, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	return QueryWhile(ctx, c, scan, func([]T) bool { return true }, query, args...)
}

// QueryWhile is [Query], but stops as soon as more, given the rows so far, returns false.
func QueryWhile[T any](ctx context.Context, c Conn, scan func(*sql.Rows) (T, error), more func([]T) bool, query string, args ...any) (all []T, err error) {
	err = c.run(func(r runner) error {
		rows, err := r.QueryContext(ctx, query, args...)
		if err != nil {
			return err
		}
		defer func() { _ = rows.Close() }() // rows.Err reports what matters
		for all = nil; more(all) && rows.Next(); {
			v, err := scan(rows)
			if err != nil {
				return err
			}
			all = append(all, v)
		}
		return rows.Err()
	})
	return all, err
}

// Column returns the rows of a query that has one column.
func Column[T any](ctx context.Context, c Conn, query string, args ...any) ([]T, error) {
	return Query(ctx, c, func(rows *sql.Rows) (v T, err error) {
		err = rows.Scan(&v)
		return v, err
	}, query, args...)
}

// maxKey lets two keys fit in one PostgreSQL index row.
const maxKey = 1024

// CheckKey refuses text that one of the databases would reject or alter.
func CheckKey(what, key string) error {
	if len(key) > maxKey {
		return fmt.Errorf("the %s is longer than %d bytes", what, maxKey)
	}
	if !utf8.ValidString(key) || strings.ContainsRune(key, 0) {
		return fmt.Errorf("the %s %q is not UTF-8 text without NUL", what, key)
	}
	return nil
}

// Outlive returns a context for recording what became of ctx's work, which
// matters most when ctx has just run out.
func Outlive(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
}
