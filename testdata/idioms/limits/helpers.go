// Package limits shows each limit that docs/limits.md lists.
// A label gives the linter's verdict and not the right one, so a case fails when its limit is closed.
package limits

import (
	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// A Queue delivers a payment to whatever sends it.
type Queue interface{ Push(desk.Payment) }

// A Rating has Points only if it has no Gap.
type Rating struct {
	Points int
	Gap    *abstaintype.Abstention
}

// An Account outlives the cases that change it.
type Account struct {
	Limit, Bonus, Failures int
	Rating                 Rating
}

func (a *Account) track(err *error) func() {
	return func() {
		if *err != nil {
			a.Failures++
		}
	}
}

func mustScore(b desk.Bureau, id string) int {
	score, abs := b.Score(id).Get()
	if abs != nil {
		panic(abs)
	}
	return score
}
