package guards

import (
	"errors"
	"log"
	"log/slog"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// A nil Join guards both members.
// bar:good
func Ratio(id string) abstaintype.Outcome[float64] {
	score, scoreAbs := bureau.Raw(id)
	income, incomeAbs := bureau.Income(id).Get()
	if gap := abstaintype.Join(scoreAbs, incomeAbs); gap != nil {
		return abstaintype.Abstain[float64](gap.Through("ratio"))
	}
	return abstaintype.Known(income / float64(score))
}

// The closure captures early and runs only after the guard.
// bar:good
func (u *Underwriter) Lazy(id string) abstaintype.Outcome[bool] {
	score, abs := bureau.Raw(id)
	passes := func() bool { return score >= u.floor }
	if abs != nil {
		return abstaintype.Abstain[bool](abs)
	}
	return abstaintype.Known(passes())
}

// Copies of both halves are made first, and the copy is tested.
// bar:good
func Copies(id string) abstaintype.Outcome[int] {
	v, abs := bureau.Raw(id)
	score, why := v, abs
	if nil == why {
		return abstaintype.Known(score / 10)
	}
	return abstaintype.Abstain[int](why)
}

// Require returns only when nothing abstained.
// bar:good
func Boot(id string) int {
	score, abs := bureau.Raw(id)
	bureau.Require(abs)
	return score * 2
}

// The first case of a tagless switch guards the later ones.
// bar:good
func (u *Underwriter) Band(id string) abstaintype.Outcome[string] {
	switch score, abs := bureau.Raw(id); {
	case abs != nil:
		return abstaintype.Abstain[string](abs)
	case score < u.floor:
		return abstaintype.Known("low")
	case score < 2*u.floor:
		return abstaintype.Known("middle")
	default:
		return abstaintype.Known("high")
	}
}

// The payload is handed on with its own abstention in one literal.
// bar:good
func split[T any](o abstaintype.Outcome[T]) pair[T] {
	v, abs := o.Get()
	return pair[T]{value: v, gap: abs}
}

// The callee tests before it uses.
// bar:good
func Twice(id string) abstaintype.Outcome[int] { return doubled(bureau.Raw(id)) }

// Both branches assign a pair, and one test follows the merge.
// bar:good
func Either(id, partner string, joint bool) (result abstaintype.Outcome[int]) {
	var score int
	var abs *abstaintype.Abstention
	if joint {
		score, abs = bureau.Raw(partner)
	} else {
		score, abs = bureau.Score(id).Get()
	}
	if abs != nil {
		result = abstaintype.Abstain[int](abs)
		return
	}
	result = abstaintype.Known(score + 5)
	return
}

// A labelled continue guards the rest of the outer body.
// bar:good
func Notify(groups [][]string, send func(int)) {
groups:
	for _, ids := range groups {
		for score, abs := range bureau.Stream(ids) {
			if abs != nil {
				slog.Warn("group stopped", "why", abs)
				continue groups
			}
			send(score + 1)
		}
	}
}

// A fatal log carries the abstention and does not return.
// bar:good
func Seed(id string) float64 {
	income, abs := bureau.Income(id).Get()
	if abs != nil {
		log.Fatalf("cannot seed: %v", abs)
	}
	return income / 12
}

// A field that the callee fills whatever happens is not payload, and the other is guarded.
// bar:good
func Described(id string) abstaintype.Outcome[int] {
	r := bureau.Lookup(id)
	log.Println("looked up", r.ID)
	if r.Abs != nil {
		return abstaintype.Abstain[int](r.Abs)
	}
	return abstaintype.Known(r.Value - 300)
}

// An or of two tests guards both payloads afterwards.
// bar:good
func Spread(a, b abstaintype.Outcome[int]) (int, error) {
	x, xAbs := a.Get()
	y, yAbs := b.Get()
	if xAbs != nil || yAbs != nil {
		return 0, errors.Join(xAbs.Err(), yAbs.Err())
	}
	return max(x, y) - min(x, y), nil
}
