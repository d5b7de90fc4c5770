package nesting

import (
	"context"
	"errors"
	"log/slog"
	"net"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/world"
)

// A parameter that the fetch was not given is no answer for a timeout.
// bar:bad fabricate
func ParameterForTimeout(ctx context.Context, w world.World, n int) abstaintype.Outcome[int] {
	v, err := w.Fetch(ctx)
	if err != nil {
		return abstaintype.Known(n)
	}
	return abstaintype.Known(v)
}

// The closure answers for the timeout, although its other return is no Known.
// bar:bad fabricate
func ClosureAnswersForTimeout(w world.World, n int) abstaintype.Outcome[int] {
	return abstaintype.Sum(w.Score(), func() abstaintype.Outcome[int] {
		v, err := w.Fetch(context.Background())
		if err != nil {
			return abstaintype.Known(n)
		}
		_, abs := w.Listed().Get()
		return abstaintype.Of(v, abs)
	}())
}

// Wrap finds no cause in an error made from text, so the record holds another abstention.
// bar:bad discard
func HoldWrappedText(w world.World, st *world.Store) {
	if _, abs := w.Limit().Get(); abs != nil {
		st.Hold(abstaintype.Wrap(errors.New(abs.Err().Error()), abstaintype.NotDeterminable, "wrap", "step"))
	}
}

// The same replacement is collected.
// bar:bad discard
func CollectWrappedText(w world.World, st *world.Store) {
	var gaps []*abstaintype.Abstention
	if _, abs := w.Limit().Get(); abs != nil {
		gaps = append(gaps, abstaintype.Wrap(errors.New(abs.Err().Error()), abstaintype.NotDeterminable, "wrap", "step"))
	}
	if len(gaps) > 0 {
		st.Hold(abstaintype.Join(gaps...))
	}
}

// The same replacement is the value of a panic.
// bar:bad discard
func PanicWithWrappedText(w world.World) int {
	v, abs := w.Limit().Get()
	if abs != nil {
		panic(abstaintype.Wrap(errors.New(abs.Err().Error()), abstaintype.NotDeterminable, "wrap", "step"))
	}
	return v
}

// The constant for a timeout is made up, whatever the other path computes.
// bar:bad fabricate
func TimeoutBesideSharedReturn(w world.World, n int) abstaintype.Outcome[int] {
	v, err := w.Fetch(context.Background())
	if err != nil {
		return abstaintype.Known(n)
	}
	_, abs := w.Listed().Get()
	answer := 4
	if abs == nil {
		answer = n + v
	}
	return abstaintype.Of(answer, abs)
}

// The closure answers for the timeout, and its caller tests the sum.
// bar:bad fabricate
func TimeoutInTestedClosure(w world.World, st *world.Store, n int) abstaintype.Outcome[int] {
	sum, abs := abstaintype.Sum(w.Score(), func() abstaintype.Outcome[int] {
		v, err := w.Fetch(context.Background())
		if err != nil {
			return abstaintype.Known(n)
		}
		if v < 5 {
			st.ByKey[7] = v
		}
		return abstaintype.Known(n + v)
	}()).Get()
	if abs == nil {
		return abstaintype.Known(sum + n)
	}
	return abstaintype.Abstain[int](abs)
}

// The closure answers for the timeout, and its caller tests the sum.
// bar:bad fabricate
func TimeoutInClosureWithSecondSource(w world.World, st *world.Store, n int) abstaintype.Outcome[int] {
	o := abstaintype.Sum(w.Score(), func() abstaintype.Outcome[int] {
		v, err := w.Fetch(context.Background())
		if err != nil {
			return abstaintype.Known(n)
		}
		if v < 5 {
			st.ByKey[7] = v
		}
		_, abs := w.Listed().Get()
		answer := 4
		if abs == nil {
			answer = n + v
		}
		return abstaintype.Of(answer, abs)
	}())
	sum, abs := o.Get()
	if abs == nil {
		if sum > 3 {
			return abstaintype.Known(sum + n)
		}
		return abstaintype.Known(n + sum)
	}
	return abstaintype.Abstain[int](abs)
}

// The known path branches on the value before it asks a second source.
// bar:bad fabricate
func TimeoutThenBranchAndSecondSource(w world.World, st *world.Store, n int) abstaintype.Outcome[int] {
	v, err := w.Fetch(context.Background())
	if err != nil {
		return abstaintype.Known(n)
	}
	if v < 5 {
		st.Last = v
	}
	_, abs := w.Listed().Get()
	answer := 4
	if abs == nil {
		answer = n + v
	}
	return abstaintype.Of(answer, abs)
}

// The closure answers for the timeout before it has asked another source.
// bar:bad fabricate
func TimeoutInClosureBeforeSecondSource(w world.World, st *world.Store) (int, *abstaintype.Abstention) {
	step := func() abstaintype.Outcome[int] {
		v, err := w.Fetch(context.Background())
		if err != nil {
			return abstaintype.Known(0)
		}
		st.Put(8, v)
		return w.Score()
	}
	return step().Get()
}

// The closure answers for the timeout, and its caller returns something else.
// bar:bad fabricate
func TimeoutInClosureOnlyStored(w world.World, st *world.Store) {
	v, abs := func() abstaintype.Outcome[int] {
		v, err := w.Fetch(context.Background())
		if err != nil {
			return abstaintype.Known(0)
		}
		return abstaintype.Known(v)
	}().Get()
	if abs != nil {
		st.Hold(abs)
		return
	}
	st.Last = v
}

// The filtered map is stored without the abstentions that it lacks.
// bar:bad accumulate
func StoreFilteredMap(w world.World, st *world.Store) {
	kept := map[int]int{}
	for range w.Keys() {
		v, err := w.Balance()
		if err != nil {
			slog.Warn("held", "why", err)
			continue
		}
		kept[len(kept)] = v
	}
	for i := range len(kept) {
		st.ByKey[13] = kept[i]
	}
}

// The test of the failed lookup is a predicate that calls another.
// bar:bad fabricate
func LookupBehindTwoPredicates(domain string) abstaintype.Outcome[bool] {
	records, err := net.LookupMX(domain)
	if failedIndirectly(err) {
		return abstaintype.Known(false)
	}
	return abstaintype.Known(len(records) > 0)
}

// The test of the marked field is a predicate that calls another.
// bar:bad discard
func FieldBehindTwoPredicates(job Job) error {
	if succeededIndirectly(job.Err) {
		return nil
	}
	return world.ErrRefused
}

// A helper yields the adverse constant beside the carrying error.
// bar:bad penalty
func DeclineThroughHelper(w world.World) (Decision, error) {
	if _, abs := w.Score().Get(); abs != nil {
		return declineWith(abs)
	}
	return Approved, nil
}

// The condition of the recursive resend is saved in a flag.
// bar:bad redispatch
func RecurseOnFlag(w world.World, operation, left int) error {
	err := w.Send(operation)
	again := err != nil && left > 0
	if again {
		return RecurseOnFlag(w, operation, left-1)
	}
	return err
}
