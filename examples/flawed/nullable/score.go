// Package nullable has a bug that abstainvet finds with no set-up, and its repair.
package nullable

import (
	"database/sql"
	"errors"
)

// ErrNotScored says that the credit bureau has not given a score yet.
var ErrNotScored = errors.New("the applicant has no score yet")

// Decline turns down every applicant whose score is NULL.
func Decline(score sql.NullInt64) bool {
	return score.Int64 < 600
}

// Repaired leaves such an applicant undecided.
func Repaired(score sql.NullInt64) (bool, error) {
	if !score.Valid {
		return false, ErrNotScored
	}
	return score.Int64 < 600, nil
}
