package core_wire

import (
	"database/sql"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstainsql"
)

// bar:good
func Stored(db *sql.DB, id string) error {
	_, err := db.Exec("UPDATE claims SET score = ? WHERE id = ?", abstainsql.Value(score(id)), id)
	return err
}

// bar:good
func Loaded(row *sql.Row) (at.Outcome[int], error) {
	var o at.Outcome[int]
	err := row.Scan(abstainsql.Into(&o))
	return o, err
}

// bar:bad compare
func LoadedUnchecked(row *sql.Row) (bool, error) {
	o := at.Known(0)
	if err := row.Scan(abstainsql.Into(&o)); err != nil {
		return false, err
	}
	points, _ := o.Get()
	return points < 600, nil
}
