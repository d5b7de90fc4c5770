// Package limits shows each limit that docs/limits.md lists.
// A label gives the linter's verdict and not the right one, so a case fails when its limit is closed.
package limits

import (
	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// A Ledger has no marks, although its one implementation does all that they describe.
type Ledger interface {
	Freeze(id string)
	Strike(id string)
	Pay(id string) error
	Balance(id string) (int, error)
}

type ledger struct {
	bureau  desk.Bureau
	strikes map[string]int
}

var _ Ledger = (*ledger)(nil)

//abstain:adverse
func (l *ledger) Freeze(string) {}

func (l *ledger) Strike(id string) { l.strikes[id]++ }

//abstain:effect
func (l *ledger) Pay(string) error { return nil }

func (l *ledger) Balance(id string) (int, error) { return desk.LoadScore(l.bureau, id) }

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

func retry(op func() error) (err error) {
	for range 3 {
		if err = op(); err == nil {
			return nil
		}
	}
	return err
}

func retrying(op func() error) func() error {
	return func() error { return retry(op) }
}
