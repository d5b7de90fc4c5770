// Package strict_sql_spellings holds the types that the default level leaves alone to the whole bar.
package strict_sql_spellings

import (
	"database/sql"
	"time"
)

// bar:bad substitute
func Returned(name sql.NullString) string { return name.String }

// bar:bad coerce
func Flag(on sql.NullBool, start func()) {
	if on.Bool {
		start()
	}
}

// bar:bad compare
func AboveZero(n sql.Null[int]) bool { return n.V > 0 }

// bar:bad coerce
func ValidAnd(n sql.NullInt64) bool { return n.Valid && n.Int64 > 5 }

// bar:good
func ValidHandedOn(n sql.NullInt64) sql.Null[int64] {
	return sql.Null[int64]{V: n.Int64, Valid: n.Valid}
}

// bar:good
func EmptyForNull(at sql.NullTime) sql.NullString {
	if !at.Valid {
		return sql.NullString{}
	}
	return sql.NullString{String: at.Time.Format(time.DateOnly), Valid: true}
}

// bar:good
func Stored(db *sql.DB, n sql.NullInt64) error {
	_, err := db.Exec(`UPDATE lifts SET trips = ?`, n)
	return err
}

// bar:bad accumulate
func Total(all []sql.NullInt64) (total int64) {
	for _, n := range all {
		if n.Valid {
			total += n.Int64
		}
	}
	return total
}

// bar:bad substitute
func DefaultOverwritten(n sql.NullInt64) int64 {
	limit := int64(10)
	if n.Valid {
		limit = n.Int64
	}
	return limit
}

// bar:good
func Scanned(row *sql.Row) (int64, error) {
	var n sql.NullInt64
	if err := row.Scan(&n); err != nil {
		return 0, err
	}
	if !n.Valid {
		return 0, sql.ErrNoRows
	}
	return n.Int64, nil
}
