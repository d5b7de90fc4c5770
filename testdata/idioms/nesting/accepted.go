package nesting

import (
	"errors"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/world"
)

// Wrap is nil exactly when the error is, so this tests the error, and the error carries.
// bar:good
func TestThroughWrap(w world.World) (int, error) {
	v, err := w.Balance()
	if abstaintype.Wrap(err, abstaintype.NotDeterminable, "wrap", "step") != nil {
		return 0, err
	}
	return v, nil
}

// The wrapped error is only asked for its class, which chooses how the error is carried.
// bar:good
func ClassThroughWrap(w world.World, st *world.Store) {
	_, err := w.Balance()
	if err == nil {
		return
	}
	if abstaintype.Wrap(err, abstaintype.NotDeterminable, "wrap", "step").Has(abstaintype.Pending) {
		st.Errs = append(st.Errs, err)
		return
	}
	st.Hold(abstaintype.Wrap(err, abstaintype.NotDeterminable, "wrap", "step"))
}

// The wrapped error is never tested on the path that leaves for a reason of its own.
// bar:good
func WrapThenLeaveEarly(w world.World, n int) abstaintype.Outcome[int] {
	v, err := w.Balance()
	abs := abstaintype.Wrap(err, abstaintype.NotDeterminable, "wrap", "step")
	if n < 3 {
		return abstaintype.Known(n)
	}
	return abstaintype.Of(v, abs)
}

// The counter is deferred before the test, so it runs either way, although not on every path of the function.
// bar:good
func CountDeferredInBranch(w world.World, st *world.Store, n int) (int, error) {
	if n < 6 {
		defer st.Visits.Add(1)
		v, err := w.Balance()
		if err != nil {
			return 0, err
		}
		st.Last = v
	}
	return n, nil
}

// The helper drops the outcome untested on a path that leaves for a reason of its own, and its other paths carry.
// bar:good
func HandToHelperThatMayLeave(w world.World, n int) error {
	return checkUnlessSmall(n, w.Score())
}

// The reconciler's known result decides the second dispatch, and a predicate is its presence test.
// bar:good
func ReconcileBehindPredicate(w world.World, n int) abstaintype.Outcome[int] {
	v, abs := w.Charge(n).Get()
	if abs != nil {
		status, lost := w.Trace(n).Get()
		switch {
		case known(lost):
			if status != world.NeverReceived {
				v, abs = 4, nil
			} else {
				v, abs = w.Charge(n).Get()
			}
		default:
			abs = abstaintype.Join(abs, lost)
		}
	}
	return abstaintype.Of(v, abs)
}

// The reconciler's known result decides the second dispatch, which goes through a wrapper.
// bar:good
func ReconcileThenWrapper(w world.World, n int) abstaintype.Outcome[int] {
	v, abs := w.Charge(n).Get()
	if abs != nil {
		status, lost := w.Trace(n).Get()
		if lost != nil {
			abs = abstaintype.Join(abs, lost)
		} else if status != world.NeverReceived {
			v, abs = 4, nil
		} else {
			v, abs = charge(w, n).Get()
		}
	}
	return abstaintype.Of(v, abs)
}

// The inner loop resends only on the reconciler's word, and each turn of the outer one is another operation.
// bar:good
func ReconcileEachKey(w world.World, st *world.Store) {
	for _, key := range w.Keys() {
		var abs *abstaintype.Abstention
		for range 3 {
			if _, abs = w.Charge(key).Get(); abs == nil {
				break
			}
			status, lost := w.Trace(key).Get()
			if lost != nil {
				abs = abstaintype.Join(abs, lost)
				break
			}
			if status == world.Settled {
				abs = nil
				break
			}
		}
		if abs != nil {
			st.Hold(abs)
		}
	}
}

// The closure has no results and records the error, so the later return does not depend on that test.
// bar:good
func RecordOrPanicInClosure(w world.World, st *world.Store) error {
	func() {
		_, abs := w.Score().Get()
		_, err := w.Balance()
		if abs == nil && err == nil {
			return
		}
		if abs.Has(abstaintype.Pending) {
			st.Errs = append(st.Errs, errors.Join(abs.Err(), err))
			return
		}
		panic(errors.Join(abs.Err(), err))
	}()
	if _, abs := w.Limit().Get(); abs != nil {
		return abs.Err()
	}
	return nil
}

// The helper drops the outcome untested on a path that carries another abstention.
// bar:good
func HandToHelperThatCarriesAnother(w world.World) (int, error) {
	return scoreFirst(w, w.Limit())
}

// A nil Err is the presence test of the reconciler, whose known result decides the resend.
// bar:good
func ReconcileBehindErr(w world.World, n int) abstaintype.Outcome[int] {
	v, abs := w.Charge(n).Get()
	if abs == nil {
		return abstaintype.Known(v)
	}
	status, lost := w.Trace(n).Get()
	if lost.Err() != nil {
		return abstaintype.Abstain[int](abstaintype.Join(abs, lost))
	}
	if status == world.Settled {
		return abstaintype.Known(5)
	}
	return w.Charge(n)
}

// The deferred function tests the collected errors with a predicate, and sends them.
// bar:good
func SendCollectedOnTheWayOut(w world.World, st *world.Store) {
	if _, abs := w.Income().Get(); abs != nil {
		st.Hold(abs)
		return
	}
	var errs []error
	for range w.Keys() {
		if _, err := w.Balance(); err != nil {
			errs = append(errs, err)
		}
	}
	defer func() {
		if failed(errs) {
			st.Errs = append(st.Errs, errors.Join(errs...))
		}
	}()
	if len(errs) != 0 {
		return
	}
	if _, abs := w.Score().Get(); abs != nil {
		st.Hold(abs)
	}
}

// The closure copies out a wrapped error, which is never tested on the path that leaves for a reason of its own.
// bar:good
func WrapInClosureThenLeaveEarly(w world.World, n int) abstaintype.Outcome[int] {
	var v int
	var abs *abstaintype.Abstention
	func() {
		balance, err := w.Balance()
		v, abs = balance, abstaintype.Wrap(err, abstaintype.NotDeterminable, "wrap", "step")
	}()
	if n < 3 {
		return abstaintype.Known(n)
	}
	return abstaintype.Of(v, abs)
}

// The closure carries its abstention out, and the caller drops it untested for a reason of its own.
// bar:good
func LeaveEarlyAfterClosure(w world.World, n int) (int, error) {
	step := func() (int, error) {
		v, abs := w.Income().Get()
		if abs == nil {
			return v, nil
		}
		return -1, abs.Err()
	}
	v, err := step()
	if n < 3 {
		return n, nil
	}
	if err != nil {
		return 0, err
	}
	return v, nil
}

// The deferred store is of one known item, and the later outcome has nothing to do with the loop.
// bar:good
func DeferForEachKnownItem(w world.World, st *world.Store) abstaintype.Outcome[int] {
	sum := 0
	var gaps *abstaintype.Abstention
	for v, abs := range w.Stream() {
		if abs != nil {
			gaps = abstaintype.Join(gaps, abs)
			continue
		}
		sum += v
		defer st.Put(18, v)
	}
	if gaps != nil {
		st.Hold(gaps)
	} else {
		st.Last = sum
	}
	v, abs := w.Score().Get()
	return abstaintype.Of(v, abs)
}

// The deferred counter runs either way, and the other count is on a known path.
// bar:good
func CountDeferredAndWhenKnown(w world.World, st *world.Store, n int) (int, error) {
	defer func() { st.Requests++ }()
	v, abs := w.Score().Get()
	if abs != nil {
		return 0, abs.Err()
	}
	if v < 3 {
		st.Last = v
	} else {
		st.Requests++
	}
	return n, nil
}

// The deferred counter runs either way, after a recursive start and an early return.
// bar:good
func CountDeferredAfterEarlyReturn(w world.World, st *world.Store, n int) (int, error) {
	if n > 5 {
		return CountDeferredAfterEarlyReturn(w, st, n-1)
	}
	defer func() { st.Requests++ }()
	if n >= 2 {
		return n, nil
	}
	v, abs := w.Income().Get()
	if abs == nil {
		return v, nil
	}
	return 0, abs.Err()
}

// The same member is polled, although its key is read from the slice each time.
// bar:good
func PollIndexedMember(w world.World, st *world.Store) {
	keys := w.Keys()
	for i := 0; i < len(keys); i++ {
		tries := 0
	again:
		v, abs := w.Member(keys[i]).Get()
		if abs != nil && tries < 2 {
			tries++
			goto again
		}
		if abs != nil {
			st.Hold(abs)
		} else {
			st.Put(i, v)
		}
	}
}
