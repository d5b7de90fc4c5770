// Package sqlstore holds what the packages that use database/sql share.
// Their statements are written in the dialect common to SQLite and PostgreSQL.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// A Schema is the set of tables that one package owns.
type Schema struct {
	Component string
	Version   int
	Create    []string // each statement must be harmless when repeated
}

// Ensure creates the tables if they are new. It leaves another version untouched and refuses it.
func (s Schema) Ensure(ctx context.Context, db *sql.DB) error {
	err := create(ctx, db, `CREATE TABLE IF NOT EXISTS abstain_schema (component TEXT PRIMARY KEY, version BIGINT NOT NULL)`)
	if err != nil {
		return err
	}
	var version int
	err = db.QueryRowContext(ctx, `SELECT version FROM abstain_schema WHERE component = $1`, s.Component).Scan(&version)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return s.install(ctx, db)
	case err != nil:
		return err
	case version != s.Version:
		return fmt.Errorf("the database has schema version %d and this release knows version %d: use a newer release", version, s.Version)
	}
	return nil
}

// install writes the version last, so that a crash half way is made good by the next call.
func (s Schema) install(ctx context.Context, db *sql.DB) error {
	for _, statement := range s.Create {
		if err := create(ctx, db, statement); err != nil {
			return err
		}
	}
	_, err := Changed(ctx, db, `INSERT INTO abstain_schema (component, version) VALUES ($1, $2) ON CONFLICT DO NOTHING`, s.Component, s.Version)
	return err
}

// create tries twice, because in PostgreSQL the loser of two concurrent
// CREATE … IF NOT EXISTS statements fails once the winner has committed.
func create(ctx context.Context, db *sql.DB, statement string) error {
	_, err := db.ExecContext(ctx, statement)
	if err != nil {
		_, err = db.ExecContext(ctx, statement)
	}
	return err
}

// Changed runs one statement and reports whether it wrote a row.
func Changed(ctx context.Context, db *sql.DB, statement string, args ...any) (bool, error) {
	result, err := db.ExecContext(ctx, statement, args...)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// Query returns every row, so that no connection stays busy while the caller works.
func Query[T any](ctx context.Context, db *sql.DB, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // rows.Err reports what matters
	var all []T
	for rows.Next() {
		v, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, v)
	}
	return all, rows.Err()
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
