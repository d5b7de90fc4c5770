package declared

import (
	"errors"
	"fmt"
	"os"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/legacy"
)

// Any non-nil error carries a sentinel.
// bar:good
func Margin(g legacy.Grade) (float64, error) {
	switch g {
	case legacy.Ungraded:
		return 0, errors.New("not graded")
	case legacy.Prime:
		return 0.04, nil
	default:
		return 0.1, nil
	}
}

// The sentinel is told apart next.
// bar:good
func Screened(m legacy.Match) abstaintype.Outcome[bool] {
	if m == legacy.Hit {
		return abstaintype.Known(true)
	}
	if m == legacy.Unchecked {
		return abstaintype.Abstain[bool](abstaintype.New(abstaintype.NotDeterminable, "screen", "match"))
	}
	return abstaintype.Known(false)
}

// Storing, passing and returning it whole is no use.
// bar:good
func (f *Freezer) Remember(id string, tell func(legacy.Grade)) legacy.Grade {
	g := legacy.GradeOf(id)
	f.grades[id] = g
	tell(g)
	return g
}

// One sentinel carries another.
// bar:good
func ToMatch(g legacy.Grade) legacy.Match {
	if g == legacy.Ungraded {
		return legacy.Unchecked
	}
	if g < legacy.Fair {
		return legacy.Hit
	}
	return legacy.Clear
}

// A value that is not known carries it.
// bar:good
func Fahrenheit(r legacy.Reading) legacy.Reading {
	if !r.Valid {
		return legacy.Reading{}
	}
	return legacy.Reading{Celsius: r.Celsius*9/5 + 32, Valid: true}
}

// Both prices are guarded, and a new abstention carries.
// bar:good
func Add(a, b legacy.Price) abstaintype.Outcome[int64] {
	if a.IsMissing() || b.IsMissing() {
		return abstaintype.Abstain[int64](abstaintype.New(abstaintype.NotDeterminable, "add", "price"))
	}
	return abstaintype.Known(a.Amount() + b.Amount())
}

// A guard on a field of the receiver.
// bar:good
func (f *Freezer) TooWarm() (bool, error) {
	if f.Probe.Valid {
		return f.Probe.Celsius > -18, nil
	}
	return false, fmt.Errorf("probe is silent")
}

// The type's own methods are exempt.
// bar:good
func (w Weight) OrZero() int {
	if !w.Set {
		return 0
	}
	return w.Grams
}

// A sentinel type's own method is exempt.
// bar:good
func (l Light) String() string { return [...]string{"red", "green", "dark"}[l] }

// A predicate over a sentinel type.
// bar:good
func graded(g legacy.Grade) bool { return g != legacy.Ungraded }

// That predicate guards the conversion.
// bar:good
func Notch(id string) (int, error) {
	if g := legacy.GradeOf(id); graded(g) {
		return int(g) * 10, nil
	}
	return 0, os.ErrNotExist
}
