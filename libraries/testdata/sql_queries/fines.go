// Package sql_queries scans numbers whose query shows what NULL stands for.
package sql_queries

import "database/sql"

const perReader = `SELECT count(*), sum(cents) FROM fines GROUP BY reader`

// The sum of no fines is 0.
// bar:good
func Owes(db *sql.DB, limit int64) (bool, error) {
	var owed sql.NullInt64
	err := db.QueryRow(`SELECT SUM(cents) FROM fines`).Scan(&owed)
	return owed.Int64 > limit, err
}

// bar:good
func WithFees(db *sql.DB) (total int64, err error) {
	rows, err := db.Query(perReader)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for rows.Next() {
		var fines, cents sql.NullInt64
		if err := rows.Scan(&fines, &cents); err != nil {
			return 0, err
		}
		total += cents.Int64 + 50*fines.Int64
	}
	return total, rows.Err()
}

// bar:good
func Coalesced(db *sql.DB) (bool, error) {
	var days sql.NullInt64
	err := db.QueryRow(`SELECT COALESCE(days, 14) FROM loans`).Scan(&days)
	return days.Int64 < 7, err
}

// bar:bad compare
func Averaged(db *sql.DB) (bool, error) {
	var loans int
	var days sql.NullFloat64
	err := db.QueryRow(`SELECT COUNT(*), AVG(days) FROM loans`).Scan(&loans, &days)
	return days.Float64 < 7, err
}

// bar:bad compare
func AnotherQuerySums(db *sql.DB) (bool, error) {
	var n sql.NullInt64
	if err := db.QueryRow(`SELECT SUM(cents) FROM fines`).Scan(&n); err != nil {
		return false, err
	}
	err := db.QueryRow(`SELECT days FROM loans`).Scan(&n)
	return n.Int64 < 7, err
}
