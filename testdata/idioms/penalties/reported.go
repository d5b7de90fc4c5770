package penalties

import (
	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
	"idioms/support/risk"
)

// A helper adds a strike on the abstaining path.
// bar:bad penalty
func (t *Tracker) Vet(id string) error {
	if _, abs := bureau.Raw(id); abs != nil {
		t.strike(id)
		return abs.Err()
	}
	return nil
}

// An atomic counter counts it among failures.
// bar:bad penalty
func (t *Tracker) Limit(id string) (int, error) {
	v, err := bureau.Limit(id)
	if err != nil {
		t.failures.Add(1)
		return 0, err
	}
	return v, nil
}

// A score that outlives the function decays.
// bar:bad penalty
func Decay(acct *risk.Account) abstaintype.Outcome[int] {
	o := bureau.Score(acct.ID)
	if !bureau.Settled(o) {
		acct.Trust *= 0.9
	}
	return o
}

// An adverse constant is yielded, which outranks substitute.
// bar:bad penalty
func Decide(id string) abstaintype.Outcome[risk.Verdict] {
	v, abs := bureau.Raw(id)
	if abs != nil || v < 600 {
		return abstaintype.Known(risk.Declined)
	}
	return abstaintype.Known(risk.Approved)
}

// An adverse field is written.
// bar:bad penalty
func Guard(acct *risk.Account) {
	if _, abs := bureau.Sanctioned(acct.ID).Get(); abs != nil {
		acct.Hold = abs
		acct.Frozen = true
	}
}

// An adverse interface method is called through a method value.
// bar:bad penalty
func (t *Tracker) Police(id string) *abstaintype.Abstention {
	act := t.enforcer.Suspend
	_, abs := bureau.Report(id).Get()
	if abs != nil {
		act(id)
	}
	return abs
}

// A deferred closure counts the carrying error as a miss.
// bar:bad penalty
func Counted(id string) (err error) {
	defer func() {
		if err != nil {
			misses++
		}
	}()
	return bureau.Check(id)
}

// The breaker counts what the closure abstains on.
// bar:bad penalty
func Protected(b *Breaker, id string) error {
	return b.Do(func() error { return bureau.Check(id) })
}

// The adverse call follows an early return on the known path.
// bar:bad penalty
func Sweep(id string) error {
	_, abs := bureau.Income(id).Get()
	if abs == nil {
		return nil
	}
	go risk.Block(id)
	return abs.Err()
}

// The captured counter outlives the closure that changes it.
// bar:bad penalty
func Limiter(scores map[string]int) func(string) error {
	return func(id string) error {
		err := bureau.Check(id)
		if err != nil {
			scores[id] -= 10
		}
		return err
	}
}
