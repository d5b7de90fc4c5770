// Package nesting holds cases in which closures, helpers, flags and deferred calls stand between a source and its fate.
package nesting

import (
	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/world"
)

func checkUnlessSmall(n int, o abstaintype.Outcome[int]) error {
	_, abs := o.Get()
	if n <= 6 {
		return nil
	}
	if abs != nil {
		return abs.Err()
	}
	return nil
}

func known(abs *abstaintype.Abstention) (ok bool) {
	switch {
	case abs == nil:
		ok = true
	}
	return
}

func charge(w world.World, operation int) abstaintype.Outcome[int] { return w.Charge(operation) }

func scoreFirst(w world.World, o abstaintype.Outcome[int]) (int, error) {
	v, abs := o.Get()
	if _, other := w.Score().Get(); other != nil {
		return 0, other.Err()
	}
	if abs != nil {
		return 0, abs.Err()
	}
	return v, nil
}

func failed(errs []error) bool { return len(errs) > 0 }

// A Decision answers an application.
type Decision int

// The decisions.
const (
	Approved Decision = iota + 1
	//abstain:adverse
	Declined
)

// A Job may have ended in an abstention.
type Job struct {
	//abstain:carries
	Err error
}

func succeeded(err error) bool { return err == nil }

func isError(err error) bool          { return err != nil }
func failedIndirectly(err error) bool { return isError(err) }

func succeededIndirectly(err error) bool { return succeeded(err) }

func declineWith(abs *abstaintype.Abstention) (Decision, error) { return Declined, abs.Err() }
