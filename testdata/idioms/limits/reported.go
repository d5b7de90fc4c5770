package limits

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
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
func AnotherOperation(ctx context.Context, b desk.Bank, payment desk.Payment) error {
	if err := b.Send(ctx, payment); err != nil {
		return errors.Join(err, b.Send(ctx, desk.Payment{ID: payment.ID + "-fee"}))
	}
	return nil
}

// No limit is stored on a path that set it to 0. With four flags that is seen.
// bar:bad substitute
func BlurredPaths(b desk.Bureau, limits *[5]int, p, q, r, s, t bool) error {
	_, abs := b.Score("id").Get()
	pLimit := 1
	if p && abs != nil {
		pLimit = 0
	}
	qLimit := 1
	if q && abs != nil {
		qLimit = 0
	}
	rLimit := 1
	if r && abs != nil {
		rLimit = 0
	}
	sLimit := 1
	if s && abs != nil {
		sLimit = 0
	}
	tLimit := 1
	if t && abs != nil {
		tLimit = 0
	}
	if !p {
		limits[0] = pLimit
	}
	if !q {
		limits[1] = qLimit
	}
	if !r {
		limits[2] = rLimit
	}
	if !s {
		limits[3] = sLimit
	}
	if !t {
		limits[4] = tLimit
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

func statusFor(class abstaintype.Class) int {
	if class == abstaintype.Pending {
		return http.StatusServiceUnavailable
	}
	return http.StatusGatewayTimeout
}

// Either status is a 5xx.
// bar:bad discard
func StatusFromHelper(w http.ResponseWriter, b desk.Bureau, id string) {
	score, abs := b.Score(id).Get()
	if abs != nil {
		log.Print(abs)
		http.Error(w, "try later", statusFor(abs.Class()))
		return
	}
	fmt.Fprint(w, score)
}
