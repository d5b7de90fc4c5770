// Package strict_pgx_spellings holds pgtype values to the whole bar.
package strict_pgx_spellings

import (
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// bar:bad compare
func Before(at pgtype.Timestamptz, now time.Time) bool { return at.Time.Before(now) }

// bar:bad arithmetic
func Kilos(grams pgtype.Int8) int64 { return grams.Int64 / 1000 }

// bar:good
func KilosOrNull(grams pgtype.Int8) pgtype.Float8 {
	if !grams.Valid {
		return pgtype.Float8{}
	}
	return pgtype.Float8{Float64: float64(grams.Int64) / 1000, Valid: true}
}
