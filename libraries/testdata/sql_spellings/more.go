package sql_spellings

import (
	"database/sql"
	"math"
	"time"
)

type Inspection struct {
	sql.NullTime
	Lifts map[string]Lift
}

func load(l Lift) float64 { return l.Load.Float64 }

var find func(id int) (*Lift, error)

// bar:bad arithmetic
func Embedded(i Inspection) time.Duration { return time.Until(i.Time) }

// bar:bad compare
func FromMap(i Inspection) bool { return i.Lifts["east"].Trips.V < 3 }

// bar:bad compare
func FromCall(id int) bool {
	l, err := find(id)
	return err == nil && l.Load.Float64 < 400
}

// A limit: a closure that outlives the function is not checked for what it captures.
// bar:good
func InClosure(l Lift) func() int { return func() int { return l.Trips.V * 2 } }

// bar:bad arithmetic
func Twice(l Lift) (int, bool) {
	trips := l.Trips.V
	trips++
	return trips, l.Trips.V < 3
}

// bar:bad compare
func OneOfTwoScanned(row *sql.Row) bool {
	var low, high sql.NullInt64
	_ = row.Scan(&low, &high)
	return low.Valid && low.Int64 < high.Int64
}

// bar:bad compare
func InSwitch(l Lift) string {
	switch kilos := l.Load.Float64; {
	case kilos > 800:
		return "full"
	case kilos > 400:
		return "half"
	}
	return "empty"
}

// bar:good
func Returned(l Lift) bool { return load(l) < 400 }

// bar:good
func Argument(l Lift) bool { return math.Round(l.Load.Float64) < 400 }

// bar:good
func GuardedBeforeClosure(l Lift) func() int {
	if !l.Trips.Valid {
		return nil
	}
	return func() int { return l.Trips.V * 2 }
}

// bar:good
func TestedInCopy(l *Lift) float64 {
	if kilos := l.Load; !kilos.Valid {
		return 0
	}
	return l.Load.Float64 * 2
}

// bar:good
func CopyOfTested(lifts []Lift) (total float64) {
	for _, l := range lifts {
		if !l.Load.Valid {
			continue
		}
		kilos := l.Load
		total += kilos.Float64
	}
	return total
}

// bar:good
func Filled(l *Lift) float64 {
	if !l.Load.Valid {
		l.Load = sql.NullFloat64{Float64: 75, Valid: true}
	}
	return l.Load.Float64 * 2
}

// bar:good
func DefaultForZero(l Lift) int {
	trips := l.Trips.V
	if trips == 0 {
		trips = 1
	}
	return 1000 / trips
}

// bar:good
func ZeroTimeOfTheOther(l Lift, now time.Time) bool {
	if l.Stopped.Time.UTC().IsZero() {
		return false
	}
	return now.Sub(l.Stopped.Time) > time.Hour
}
