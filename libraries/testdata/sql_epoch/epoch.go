// Package sql_epoch uses a nullable time as a count from 1970.
package sql_epoch

import (
	"database/sql"
	"time"
)

// bar:bad compare
func Before(t sql.NullTime, limit int64) bool { return t.Time.UTC().UnixMilli() < limit }

// bar:bad compare
func AsArgument(t sql.NullTime, now time.Time) bool { return now.Compare(t.Time) > 0 }

// bar:good
func Copied(t sql.NullTime) int64 { return t.Time.Unix() }

// The year 1 is before 1970, so NULL has returned.
// bar:good
func OnlyRecorded(t sql.NullTime, now int64) int64 {
	if seconds := t.Time.Unix(); seconds > 0 {
		return now - seconds
	}
	return 0
}
