// Package pgx_future compares a time in other ways before it measures it.
package pgx_future

import (
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// bar:good
func NowIsLater(due pgtype.Timestamptz, now time.Time) time.Duration {
	if now.After(due.Time) {
		return 0
	}
	return due.Time.Sub(now)
}

// bar:good
func Compared(due pgtype.Timestamptz, now time.Time) time.Duration {
	if due.Time.Compare(now) > 0 {
		return due.Time.Sub(now)
	}
	return 0
}

// bar:bad arithmetic
func Overdue(due pgtype.Timestamptz, now time.Time) time.Duration {
	if due.Time.Before(now) {
		return now.Sub(due.Time)
	}
	return 0
}
