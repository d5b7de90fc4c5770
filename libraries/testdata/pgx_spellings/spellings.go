// Package pgx_spellings measures time from each pgtype time.
package pgx_spellings

import (
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

type Cheese struct {
	Pressed pgtype.Timestamp
	Ripe    pgtype.Date
	Turned  pgtype.Timestamptz
	Grams   pgtype.Int8
}

// bar:bad arithmetic
func Until(c *Cheese) time.Duration { return time.Until(c.Ripe.Time) }

// bar:bad arithmetic
func Argument(c Cheese, now time.Time) float64 { return now.Sub(c.Pressed.Time).Hours() }

// bar:bad arithmetic
func BothEnds(c Cheese) time.Duration { return c.Turned.Time.Sub(c.Pressed.Time) }

// bar:bad arithmetic
func OneEndTested(c Cheese) time.Duration {
	if !c.Pressed.Valid {
		return 0
	}
	turned := c.Turned.Time
	return turned.Sub(c.Pressed.Time)
}

// bar:good
func ZeroTested(c Cheese) bool {
	return !c.Turned.Time.IsZero() && time.Since(c.Turned.Time) > time.Hour
}

// bar:good
func Formatted(c Cheese) (string, int64) {
	return c.Ripe.Time.Format(time.DateOnly), c.Turned.Time.Unix()
}

// bar:good
func Number(c Cheese) int64 { return c.Grams.Int64 / 1000 }
