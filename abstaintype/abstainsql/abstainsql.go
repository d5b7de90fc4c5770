// Package abstainsql keeps an outcome in one JSON column, with database/sql or pgx.
//
//	_, err := db.ExecContext(ctx, `UPDATE claims SET score = $1 WHERE id = $2`, abstainsql.Value(score), id)
//
//	err := db.QueryRowContext(ctx, `SELECT score FROM claims WHERE id = $1`, id).Scan(abstainsql.Into(&score))
//
// The column may be json, jsonb or text. The database is the program's own, so an
// abstention is stored with its subjects and its whole chain. Its reasons are never encoded.
package abstainsql

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Value returns the argument that stores o. It is never NULL.
func Value[T any](o abstaintype.Outcome[T]) driver.Valuer { return valuer[T]{o} }

type valuer[T any] struct{ outcome abstaintype.Outcome[T] }

func (v valuer[T]) Value() (driver.Value, error) {
	data, err := json.Marshal(v.outcome)
	if err != nil {
		return nil, fmt.Errorf("abstainsql: encode outcome: %w", err)
	}
	return string(data), nil // a driver would send bytes as a binary string
}

// Into returns the destination that scans a column into o. NULL reads as Unset.
// So does a column that cannot be read, which is also an error: o never keeps the value of an earlier row.
func Into[T any](o *abstaintype.Outcome[T]) sql.Scanner { return scanner[T]{o} }

type scanner[T any] struct{ outcome *abstaintype.Outcome[T] }

func (s scanner[T]) Scan(column any) error {
	*s.outcome = abstaintype.Outcome[T]{}
	var data []byte
	switch column := column.(type) {
	case nil:
		return nil
	case []byte:
		data = column
	case string:
		data = []byte(column)
	case int64: // in a column that is declared JSON, SQLite stores the text of a number as a number
		data = strconv.AppendInt(nil, column, 10)
	case float64:
		data = strconv.AppendFloat(nil, column, 'e', -1, 64) // an integer that SQLite has rounded then fails to decode
	default:
		return fmt.Errorf("abstainsql: the column holds a %T, not JSON", column)
	}
	if err := json.Unmarshal(data, s.outcome); err != nil {
		return fmt.Errorf("abstainsql: decode outcome: %w", err)
	}
	return nil
}
