package declared

import (
	"errors"

	"idioms/support/bureau"
	"idioms/support/legacy"
)

// An ordered comparison takes the sentinel for the worst grade.
// bar:bad compare
func Subprime(g legacy.Grade) bool { return g < legacy.Fair }

// The sentinel is never told apart from Clear.
// bar:bad compare,coerce
func Cleared(m legacy.Match) bool { return m != legacy.Hit }

// A sentinel type is converted to a number.
// bar:bad arithmetic
func Points(id string) float64 { return float64(legacy.GradeOf(id)) }

// The default of the switch swallows the sentinel.
// bar:bad compare,substitute
func Rate(g legacy.Grade) float64 {
	switch g {
	case legacy.Prime:
		return 0.04
	case legacy.Fair:
		return 0.08
	default:
		return 0.2
	}
}

// The sentinel is replaced by a real grade.
// bar:bad substitute
func Normalised(id string) legacy.Grade {
	g := legacy.GradeOf(id)
	if g == legacy.Ungraded {
		return legacy.Fair
	}
	return g
}

// The sentinel has no record, so the real one is lost.
// bar:bad discard,substitute
func FromScore(id string) legacy.Grade {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return legacy.Ungraded
	}
	if v > 720 {
		return legacy.Prime
	}
	return legacy.Fair
}

// A declared type's Boolean field is a condition, unguarded.
// bar:bad coerce
func Watch(r legacy.Reading, page func()) {
	if r.Alarm {
		page()
	}
}

// A declared type's method result is payload.
// bar:bad arithmetic
func WithTax(p legacy.Price) int64 { return p.Amount() * 120 / 100 }

// A reading that is not valid counts as a fault.
// bar:bad penalty
func (f *Freezer) Sample(id string) legacy.Reading {
	r := legacy.Read(id)
	if !r.Valid {
		f.faults++
	}
	return r
}

// Missing prices are left out of the basket.
// bar:bad accumulate
func Basket(prices []legacy.Price) (total int64) {
	for _, p := range prices {
		if !p.IsMissing() {
			total += p.Amount()
		}
	}
	return total
}

// The guard is on the other reading.
// bar:bad compare
func Warmer(inside, outside legacy.Reading) (bool, error) {
	if !inside.Valid {
		return false, errors.New("no reading")
	}
	return inside.Celsius > outside.Celsius, nil
}
