// Package sql_spellings reads each nullable type of database/sql in each way.
package sql_spellings

import (
	"database/sql"
	"fmt"
	"sort"
	"time"
)

type Lift struct {
	Load     sql.NullFloat64
	Trips    sql.Null[int]
	Floor    sql.NullInt16
	Speed    sql.NullByte
	Pause    sql.Null[time.Duration]
	Maker    sql.Null[string]
	Serviced sql.Null[time.Time]
	Stopped  sql.NullTime
	Motor    *Motor
}

type Motor struct{ Hours sql.NullInt64 }

func (l *Lift) weighed() bool { return l.Load.Valid }

func present(n sql.NullFloat64) bool { return n.Valid }

// bar:bad arithmetic
func Product(l *Lift) float64 { return l.Load.Float64 * 9.81 }

// bar:bad arithmetic
func Generic(l Lift) int { return l.Trips.V + 1 }

// bar:bad compare
func GenericDuration(l Lift) bool { return l.Pause.V < time.Minute }

// bar:bad compare
func Converted(l Lift, top int) bool { return int(l.Floor.Int16) >= top }

// bar:bad compare
func Byte(l Lift) bool { return 3 > l.Speed.Byte }

// bar:bad compare
func Minimum(l Lift, limit float64) float64 { return min(l.Load.Float64, limit) }

// bar:bad compare
func ThroughLocal(l Lift) bool {
	load := l.Load
	kilos := load.Float64
	return kilos < 400
}

// bar:bad compare
func ThroughPointer(l *Lift) bool { return l.Motor.Hours.Int64 > 5000 }

// bar:bad compare
func PointerToValue(hours *sql.NullInt64) bool { return hours != nil && hours.Int64 < 5000 }

// bar:bad arithmetic
func Total(lifts []*Lift) (total float64) {
	for _, l := range lifts {
		total += l.Load.Float64
	}
	return total
}

// bar:bad arithmetic
func Scanned(rows *sql.Rows) (total int64, err error) {
	for rows.Next() {
		var hours sql.NullInt64
		if err := rows.Scan(&hours); err != nil {
			return 0, err
		}
		total += hours.Int64
	}
	return total, rows.Err()
}

// bar:bad arithmetic
func ScannedIntoField(row *sql.Row) (int64, error) {
	var m Motor
	err := row.Scan(&m.Hours)
	return m.Hours.Int64 / 24, err
}

// bar:bad compare
func AnotherFieldTested(l Lift) bool { return l.Trips.Valid && l.Load.Float64 < 400 }

// bar:bad compare
func AnotherRowTested(a, b Lift) bool { return a.Load.Valid && a.Load.Float64 < b.Load.Float64 }

// Both sides of one comparison are one fault.
// bar:bad compare
func Sorted(lifts []Lift) {
	sort.Slice(lifts, func(i, j int) bool { return lifts[i].Trips.V < lifts[j].Trips.V })
}

// bar:bad compare
func BelowZero(l Lift) bool { return l.Floor.Int16 >= 0 }

// bar:bad compare
func GenericTime(l Lift, now time.Time) bool { return now.After(l.Serviced.V) }

// bar:bad arithmetic
func Since(l Lift) time.Duration { return time.Since(l.Stopped.Time) }

// bar:bad arithmetic
func Subtracted(l Lift, now time.Time) time.Duration {
	stopped := l.Stopped.Time.UTC()
	return now.Sub(stopped)
}

// bar:bad compare
func Extended(l Lift, now time.Time) bool { return l.Serviced.V.Add(time.Hour).Before(now) }

// bar:good
func AboveZero(l Lift) bool { return l.Load.Float64 > 0 || 0 < l.Trips.V || int(l.Floor.Int16) != 0 }

// A test for above zero stands in for Valid.
// bar:good
func AboveZeroFirst(l Lift) float64 {
	if l.Load.Float64 > 0 {
		return 1000 / l.Load.Float64
	}
	return 0
}

// bar:good
func ZeroLeavesFirst(l Lift) int {
	if l.Trips.V <= 0 {
		return 0
	}
	return 1000 / l.Trips.V
}

// bar:good
func Equality(l Lift) bool { return l.Floor.Int16 == 3 }

// bar:good
func Strings(l Lift) bool { return l.Maker.V+"!" < "M" }

// bar:good
func OnlyConverted(l Lift) (float32, string) {
	return float32(l.Load.Float64), fmt.Sprint(l.Trips.V) + l.Stopped.Time.Format(time.DateOnly)
}

// bar:good
func TestedLater(l Lift) (float64, bool) { return l.Load.Float64 * 9.81, l.Load.Valid }

// bar:good
func TestedByIndex(lifts []Lift) (total float64) {
	for i := range lifts {
		if lifts[i].Load.Valid {
			total += lifts[i].Load.Float64
		}
	}
	return total
}

// bar:good
func TestedByHelper(l Lift) bool { return present(l.Load) && l.Load.Float64 < 400 }

// bar:good
func TestedByMethod(l *Lift) bool { return l.weighed() && l.Load.Float64 < 400 }

// bar:good
func TestedAcrossCall(l *Lift, refresh func(*Lift)) bool {
	if !l.Load.Valid {
		return false
	}
	refresh(l)
	return l.Load.Float64 < 400
}

// bar:good
func ZeroTimeInLocal(l Lift, now time.Time) bool {
	at := l.Serviced.V
	return !at.IsZero() && at.Before(now)
}

// bar:good
func BuiltValid(n int64) int64 {
	hours := sql.NullInt64{Int64: n, Valid: true}
	return hours.Int64 * 2
}
