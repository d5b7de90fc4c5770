// Package knownsql answers for a store whose implementation asks a database.
//
// bar:bad fabricate
package knownsql

import (
	"database/sql"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Store interface {
	Claims(id string) (int, error)
}

func claims(s Store, id string) abstaintype.Outcome[int] {
	n, err := s.Claims(id)
	if err != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(n)
}

type store struct{ db *sql.DB }

func (s store) Claims(id string) (n int, err error) {
	err = s.db.QueryRow("SELECT claims FROM holders WHERE id = $1", id).Scan(&n)
	return n, err
}

func Wire(db *sql.DB) abstaintype.Outcome[int] { return claims(store{db}, "7") }
