package limits

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
	"idioms/support/world"
)

// The first loop has returned if any member abstains.
// bar:bad arithmetic
func ValidatedInEarlierLoop(scores []abstaintype.Outcome[int]) (int, error) {
	for _, o := range scores {
		if _, abs := o.Get(); abs != nil {
			return 0, abs.Err()
		}
	}
	total := 0
	for _, o := range scores {
		score, _ := o.Get()
		total += score
	}
	return total, nil
}

// The flag at an index says whether the outcome at that index is known.
// bar:bad substitute
func ParallelSlices(scores []abstaintype.Outcome[int], known []bool) {
	for i, o := range scores {
		if known[i] {
			score, _ := o.Get()
			fmt.Println(score)
		}
	}
}

// The mask is even exactly when the score is known.
// bar:bad substitute
func GuardByArithmetic(b desk.Bureau, mask int) error {
	score, abs := b.Score("id").Get()
	mask *= 2
	if abs != nil {
		mask++
	}
	if mask%2 == 0 {
		fmt.Println(score)
	}
	return abs.Err()
}

// The fee is a second operation, and no repeat of the payment.
// bar:bad redispatch
func AnotherOperation(ctx context.Context, b desk.Bank, payment, fee desk.Payment) error {
	if err := b.Send(ctx, payment); err != nil {
		return errors.Join(err, b.Send(ctx, fee))
	}
	return nil
}

// No copy is printed on a path that gave it the score. With fewer flags that is seen.
// bar:bad substitute
func BlurredPaths(b desk.Bureau, p, q, r, s, t, u bool) error {
	score, abs := b.Score("id").Get()
	var pScore, qScore, rScore, sScore, tScore, uScore int
	if p {
		pScore = score
	}
	if q {
		qScore = score
	}
	if r {
		rScore = score
	}
	if s {
		sScore = score
	}
	if t {
		tScore = score
	}
	if u {
		uScore = score
	}
	if !p {
		fmt.Println(pScore)
	}
	if !q {
		fmt.Println(qScore)
	}
	if !r {
		fmt.Println(rScore)
	}
	if !s {
		fmt.Println(sScore)
	}
	if !t {
		fmt.Println(tScore)
	}
	if !u {
		fmt.Println(uScore)
	}
	return abs.Err()
}

// Each abstention is logged, and the timeout is an abstention too.
// bar:bad discard
func PollLoggedThenCancelled(ctx context.Context, b desk.Bank, tick <-chan time.Time) abstaintype.Outcome[bool] {
	for {
		select {
		case <-ctx.Done():
			return abstaintype.Abstain[bool](abstaintype.Wrap(ctx.Err(), abstaintype.Unknown, "settle", "bank"))
		case <-tick:
		}
		settled, abs := b.Settled(ctx, "id").Get()
		if abs == nil {
			return abstaintype.Known(settled)
		}
		log.Print(abs)
	}
}

// Every turn records its own abstention, in a deferred call.
// bar:bad accumulate
func DeferredInIterator(w world.World, st *world.Store, n int) {
	for range slices.Values(w.Keys()) {
		v, abs := w.Score().Get()
		defer func() {
			if abs != nil {
				st.Hold(abs)
			}
		}()
		if abs != nil {
			return
		}
		st.ByKey[12] = v
		if v >= 5 {
			continue
		}
		defer func() { st.Last = n }()
	}
}

// The class of the wrapped error only chooses between two ways to carry it.
// bar:bad discard
func ClassOfWrapInClosure(w world.World, st *world.Store) error {
	func() {
		_, abs := w.Score().Get()
		_, err := w.Balance()
		if abs == nil && err == nil {
			return
		}
		if abstaintype.Join(abs, abstaintype.Wrap(err, abstaintype.NotDeterminable, "wrap", "step")).Has(abstaintype.Pending) {
			st.Errs = append(st.Errs, errors.Join(abs.Err(), err))
			return
		}
		panic(&world.StepError{Err: errors.Join(abs.Err(), err)})
	}()
	if _, abs := w.Score().Get(); abs != nil {
		return abs.Err()
	}
	return nil
}
