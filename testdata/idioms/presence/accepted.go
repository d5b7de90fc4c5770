package presence

import (
	"strings"

	at "github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// A predicate on a field of its receiver.
// bar:good
func (c *Cell) Empty() bool { return c.gap != nil }

// A predicate, spelled with a switch and a named result.
// bar:good
func arrived(abs *at.Abstention) (ok bool) {
	switch abs {
	case nil:
		ok = true
	}
	return ok
}

// A predicate built on another predicate.
// bar:good
func lacking[T any](o at.Outcome[T]) bool { return !bureau.Settled(o) }

// The local only steers.
// bar:good
func Steered(id string) at.Outcome[int] {
	v, abs := bureau.Raw(id)
	have := abs == nil
	missing := !have
	if missing {
		return at.Abstain[int](abs)
	}
	return at.Known(v + 1)
}

// A local predicate guards the payload.
// bar:good
func ViaPredicate(id string) (float64, error) {
	income, abs := bureau.Income(id).Get()
	if !arrived(abs) {
		return 0, abs.Err()
	}
	return income * 0.3, nil
}

// A Boolean helper that only tests class and input.
// bar:good
func worthWaiting(abs *at.Abstention) bool {
	return abs.Has(at.Pending) || abs.Input() == "score"
}

// The class chooses how the abstention is carried.
// bar:good
func Route(id string, later, manual chan<- *at.Abstention, use func(int)) {
	v, abs := bureau.Raw(id)
	switch {
	case abs == nil:
		use(v)
	case worthWaiting(abs):
		later <- abs
	default:
		manual <- abs
	}
}

// A predicate method on the returned struct guards its value.
// bar:good
func ViaMethod(id string) at.Outcome[bool] {
	if r := bureau.Lookup(id); r.OK() {
		return at.Known(r.Value > 600)
	} else {
		return at.Abstain[bool](r.Abs)
	}
}

// The false stands beside the carrying result.
// bar:good
func Passes(id string) (ok bool, why *at.Abstention) {
	v, abs := bureau.Raw(id)
	if abs != nil {
		return false, abs.Through("passes")
	}
	return v > 640, nil
}

// The outcome that it came from carries the abstention.
// bar:good
func Logged(o at.Outcome[string]) at.Outcome[string] {
	if lacking(o) {
		return o
	}
	return at.Map(o, strings.ToUpper)
}
