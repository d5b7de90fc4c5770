// Package redispatch holds cases of its theme, set in a plant with sensors and carriers.
package redispatch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"idioms/plant/kit"
	"io"
	"iter"
	"log"
	"log/slog"
	"net"
	"slices"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Generic retry repeats the effect.
// bar:bad redispatch
func GenericRetryRepeatsTheEffect(ctx context.Context, c kit.Carrier, o kit.Order) error {
	_, err := kit.Retry(func() (int, error) { return 0, c.Ship(ctx, o) })
	return err
}

// Recursive retry helper repeats it.
// bar:bad redispatch
func RecursiveRetryHelperRepeatsIt(ctx context.Context, c kit.Carrier, o kit.Order) error {
	return kit.Again(3, func() error { return c.Ship(ctx, o) })
}

// Method value is called twice.
// bar:bad redispatch
func MethodValueIsCalledTwice(ctx context.Context, c kit.Carrier, o kit.Order) error {
	send := c.Ship
	if send(ctx, o) == nil {
		return nil
	}
	return send(ctx, o)
}

// Attempt number from an iterator is no element.
// bar:bad redispatch
func AttemptNumberFromAnIteratorIsNoElement(ctx context.Context, c kit.Carrier, o kit.Order) (err error) {
	for i := range kit.Tries(3) {
		o.Try = i
		if err = c.Ship(ctx, o); err == nil {
			break
		}
	}
	return
}

// Attempt number in the id.
// bar:bad redispatch
func AttemptNumberInTheId(ctx context.Context, c kit.Carrier, id string) (err error) {
	for i := range 3 {
		if err = c.Ship(ctx, kit.Order{ID: fmt.Sprint(id, i)}); err == nil {
			break
		}
	}
	return
}

// Resend in the loop condition.
// bar:bad redispatch
func ResendInTheLoopCondition(ctx context.Context, c kit.Carrier, o kit.Order) {
	for c.Ship(ctx, o) != nil {
		time.Sleep(time.Second)
	}
}

// Resend in the post statement.
// bar:bad redispatch
func ResendInThePostStatement(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	for n := 0; err != nil && n < 3; n, err = n+1, c.Ship(ctx, o) {
		time.Sleep(time.Second)
	}
	return err
}

// Resend from a goroutine.
// bar:bad redispatch
func ResendFromAGoroutine(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	if err != nil {
		go func() { _ = c.Ship(ctx, o) }()
	}
	return err
}

// Resend by AfterFunc.
// bar:bad redispatch
func ResendByAfterFunc(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	if err != nil {
		time.AfterFunc(time.Second, func() { _ = c.Ship(ctx, o) })
	}
	return err
}

// Resend on each tick.
// bar:bad redispatch
func ResendOnEachTick(ctx context.Context, c kit.Carrier, o kit.Order) error {
	t := time.NewTicker(time.Second)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-t.C:
			if c.Ship(ctx, o) == nil {
				return nil
			}
		}
	}
}

// Resend unless unsent is inverted.
// bar:bad redispatch
func ResendUnlessUnsentIsInverted(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	if err != nil && !errors.Is(err, kit.ErrUnsent) {
		return c.Ship(ctx, o)
	}
	return err
}

// Resend after an unmarked type.
// bar:bad redispatch
func ResendAfterAnUnmarkedType(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return c.Ship(ctx, o)
	}
	return err
}

// Third send rests on the first unsent.
// bar:bad redispatch
func ThirdSendRestsOnTheFirstUnsent(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	if !errors.Is(err, kit.ErrUnsent) {
		return err
	}
	if c.Ship(ctx, o) == nil {
		return nil
	}
	return c.Ship(ctx, o)
}

// Unsent is matched on another error.
// bar:bad redispatch
func UnsentIsMatchedOnAnotherError(ctx context.Context, c kit.Carrier, o kit.Order, id string, feed kit.Feed) error {
	_, pre := feed.Read(ctx, id)
	err := c.Ship(ctx, o)
	if err != nil && errors.Is(pre, kit.ErrUnsent) {
		return c.Ship(ctx, o)
	}
	return err
}

// Failover by index.
// bar:bad redispatch
func FailoverByIndex(ctx context.Context, cs []kit.Carrier, o kit.Order) (err error) {
	for i := range cs {
		if err = cs[i].Ship(ctx, o); err == nil {
			break
		}
	}
	return
}

// Failover stopped by a flag.
// bar:bad redispatch
func FailoverStoppedByAFlag(ctx context.Context, cs []kit.Carrier, o kit.Order) (err error) {
	done := false
	for i := 0; i < len(cs) && !done; i++ {
		err = cs[i].Ship(ctx, o)
		done = err == nil
	}
	return
}

// Failover over an iterator.
// bar:bad redispatch
func FailoverOverAnIterator(ctx context.Context, cs []kit.Carrier, o kit.Order) (err error) {
	for h := range slices.Values(cs) {
		if err = h.Ship(ctx, o); err == nil {
			return nil
		}
	}
	return
}

// Index advances only on success.
// bar:bad redispatch
func IndexAdvancesOnlyOnSuccess(ctx context.Context, c kit.Carrier, orders []kit.Order) {
	for i := 0; i < len(orders); {
		if c.Ship(ctx, orders[i]) == nil {
			i++
		}
	}
}

// Index is stepped back on error.
// bar:bad redispatch
func IndexIsSteppedBackOnError(ctx context.Context, c kit.Carrier, orders []kit.Order) {
	for i := 0; i < len(orders); i++ {
		if c.Ship(ctx, orders[i]) != nil {
			i--
		}
	}
}

// Head of the slice is popped only on success.
// bar:bad redispatch
func HeadOfTheSliceIsPoppedOnlyOnSuccess(ctx context.Context, c kit.Carrier, orders []kit.Order) {
	for len(orders) > 0 {
		if c.Ship(ctx, orders[0]) != nil {
			continue
		}
		orders = orders[1:]
	}
}

// Whole batch is retried.
// bar:bad redispatch
func WholeBatchIsRetried(ctx context.Context, c kit.Carrier, orders []kit.Order) error {
	return kit.Again(2, func() error {
		for _, x := range orders {
			if err := c.Ship(ctx, x); err != nil {
				return err
			}
		}
		return nil
	})
}

// Iterator goes on when the reconciler abstains.
// bar:bad redispatch
func IteratorGoesOnWhenTheReconcilerAbstains(ctx context.Context, c kit.Carrier, o kit.Order) (err error) {
	for range kit.Tries(3) {
		if err = c.Ship(ctx, o); err == nil {
			return nil
		}
		done, abs := c.Shipped(o).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		if done {
			return nil
		}
	}
	return
}

// Reconciler is asked only under a flag.
// bar:bad redispatch
func ReconcilerIsAskedOnlyUnderAFlag(ctx context.Context, c kit.Carrier, o kit.Order, flag bool) error {
	if c.Ship(ctx, o) == nil {
		return nil
	}
	if flag {
		done, abs := c.Shipped(o).Get()
		if abs != nil {
			return abs.Err()
		}
		if done {
			return nil
		}
	}
	return c.Ship(ctx, o)
}

// Reconciled once then a blind loop.
// bar:bad redispatch
func ReconciledOnceThenABlindLoop(ctx context.Context, c kit.Carrier, o kit.Order) (err error) {
	if c.Ship(ctx, o) == nil {
		return nil
	}
	done, abs := c.Shipped(o).Get()
	if abs != nil {
		return abs.Err()
	}
	if done {
		return nil
	}
	for range 3 {
		if err = c.Ship(ctx, o); err == nil {
			break
		}
	}
	return
}

// An ordinary read is no reconciler.
// bar:bad redispatch
func AnOrdinaryReadIsNoReconciler(ctx context.Context, s kit.Sensors, c kit.Carrier, o kit.Order, id string) error {
	if c.Ship(ctx, o) == nil {
		return nil
	}
	done, abs := s.Open(id).Get()
	if abs != nil {
		return abs.Err()
	}
	if done {
		return nil
	}
	return c.Ship(ctx, o)
}

// Predicate steers a second booking.
// bar:bad redispatch
func PredicateSteersASecondBooking(c kit.Carrier, o kit.Order) abstaintype.Outcome[int] {
	r := c.Book(o)
	if kit.Missing(r) {
		return c.Book(o)
	}
	return r
}

// Pending class is rebooked.
// bar:bad redispatch
func PendingClassIsRebooked(c kit.Carrier, o kit.Order) abstaintype.Outcome[int] {
	v, abs := c.Book(o).Get()
	if abs.Has(abstaintype.Pending) {
		return c.Book(o)
	}
	return abstaintype.Of(v, abs)
}

// Recursive closure resends.
// bar:bad redispatch
func RecursiveClosureResends(ctx context.Context, c kit.Carrier, o kit.Order) error {
	var try func(n int) error
	try = func(n int) error {
		err := c.Ship(ctx, o)
		if err != nil && n > 0 {
			return try(n - 1)
		}
		return err
	}
	return try(3)
}

// Saved flag drives a deferred resend.
// bar:bad redispatch
func SavedFlagDrivesADeferredResend(ctx context.Context, c kit.Carrier, o kit.Order) error {
	sent := false
	defer func() {
		if !sent {
			_ = c.Ship(ctx, o)
		}
	}()
	if err := c.Ship(ctx, o); err != nil {
		return err
	}
	sent = true
	return nil
}

// Ordinary error of an effect is still unknown.
// bar:bad redispatch
func OrdinaryErrorOfAnEffectIsStillUnknown(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	if err != nil && abstaintype.FromError(err) == nil {
		return c.Ship(ctx, o)
	}
	return err
}

// Loop over delays.
// bar:bad redispatch
func LoopOverDelays(ctx context.Context, c kit.Carrier, o kit.Order) (err error) {
	for _, p := range []time.Duration{1, 2} {
		c2, stop := context.WithTimeout(ctx, p)
		err = c.Ship(c2, o)
		stop()
		if err == nil {
			break
		}
	}
	return
}

// Failed order is put back on the slice.
// bar:bad redispatch
func FailedOrderIsPutBackOnTheSlice(ctx context.Context, c kit.Carrier, orders []kit.Order) {
	for len(orders) > 0 {
		x := orders[0]
		orders = orders[1:]
		if c.Ship(ctx, x) != nil {
			orders = append(orders, x)
		}
	}
}

// Same batch is ranged twice.
// bar:bad redispatch
func SameBatchIsRangedTwice(ctx context.Context, c kit.Carrier, orders []kit.Order) (err error) {
	for range 2 {
		err = nil
		for _, x := range orders {
			err = errors.Join(err, c.Ship(ctx, x))
		}
		if err == nil {
			break
		}
	}
	return
}

// Element gets a second call.
// bar:bad redispatch
func ElementGetsASecondCall(ctx context.Context, c kit.Carrier, orders []kit.Order) (err error) {
	for _, x := range orders {
		if c.Ship(ctx, x) != nil {
			err = errors.Join(err, c.Ship(ctx, x))
		}
	}
	return
}

// Loop over attempt labels.
// bar:bad redispatch
func LoopOverAttemptLabels(ctx context.Context, c kit.Carrier, id string) (err error) {
	for _, n := range []int{1, 2, 3} {
		if err = c.Ship(ctx, kit.Order{ID: id, Try: n}); err == nil {
			return nil
		}
	}
	return
}

// Boolean wrapper is looped on.
// bar:bad redispatch
func BooleanWrapperIsLoopedOn(ctx context.Context, c kit.Carrier, o kit.Order) {
	for !tryShip(ctx, c, o) {
		time.Sleep(1)
	}
}

// Generic helper is given the method value.
// bar:bad redispatch
func GenericHelperIsGivenTheMethodValue(ctx context.Context, c kit.Carrier, o kit.Order) error {
	return twice(ctx, c.Ship, o)
}

// Method expression is looped.
// bar:bad redispatch
func MethodExpressionIsLooped(ctx context.Context, c kit.Carrier, o kit.Order) {
	for range 3 {
		if kit.Carrier.Ship(c, ctx, o) == nil {
			return
		}
	}
}

// Hedged goroutines over hosts.
// bar:bad redispatch
func HedgedGoroutinesOverHosts(ctx context.Context, c kit.Carrier, o kit.Order) error {
	ch := make(chan error, 2)
	for range 2 {
		go func() { ch <- c.Ship(ctx, o) }()
	}
	return <-ch
}

// Error ignored then sent again.
// bar:bad redispatch
func ErrorIgnoredThenSentAgain(ctx context.Context, c kit.Carrier, o kit.Order) error {
	_ = c.Ship(ctx, o)
	return c.Ship(ctx, o)
}

// Cmp Or of two sends.
// bar:bad redispatch
func CmpOrOfTwoSends(ctx context.Context, c kit.Carrier, o kit.Order) error {
	return cmp.Or(c.Ship(ctx, o), c.Ship(ctx, o))
}

// Round robin host.
// bar:bad redispatch
func RoundRobinHost(ctx context.Context, cs []kit.Carrier, o kit.Order) (err error) {
	for i := 0; i < 5; i++ {
		if err = cs[i%len(cs)].Ship(ctx, o); err == nil {
			break
		}
	}
	return
}

// Reconciler result steers only a log.
// bar:bad redispatch
func ReconcilerResultSteersOnlyALog(ctx context.Context, c kit.Carrier, o kit.Order) error {
	if c.Ship(ctx, o) == nil {
		return nil
	}
	done, abs := c.Shipped(o).Get()
	if abs != nil {
		return abs.Err()
	}
	if done {
		log.Print("dup")
	}
	return c.Ship(ctx, o)
}

// Both arms of the reconciler resend.
// bar:bad redispatch
func BothArmsOfTheReconcilerResend(ctx context.Context, c kit.Carrier, o kit.Order) error {
	if c.Ship(ctx, o) == nil {
		return nil
	}
	done, abs := c.Shipped(o).Get()
	if abs != nil {
		return abs.Err()
	}
	if done {
		return c.Ship(ctx, o)
	}
	return c.Ship(ctx, o)
}

// Blanked reconciler decides.
// bar:bad redispatch
func BlankedReconcilerDecides(ctx context.Context, c kit.Carrier, o kit.Order) error {
	if c.Ship(ctx, o) == nil {
		return nil
	}
	if done, _ := c.Shipped(o).Get(); done {
		return nil
	}
	return c.Ship(ctx, o)
}

// Unsent flag is never reset.
// bar:bad redispatch
func UnsentFlagIsNeverReset(ctx context.Context, c kit.Carrier, o kit.Order) (err error) {
	safe := false
	for range 3 {
		if err = c.Ship(ctx, o); err == nil {
			return nil
		}
		if errors.Is(err, kit.ErrUnsent) {
			safe = true
		}
		if !safe {
			return err
		}
	}
	return
}

// Helper admits a timeout.
// bar:bad redispatch
func HelperAdmitsATimeout(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	if retryable(err) {
		return c.Ship(ctx, o)
	}
	return err
}

// Retry helper is told timeouts too.
// bar:bad redispatch
func RetryHelperIsToldTimeoutsToo(ctx context.Context, c kit.Carrier, o kit.Order) error {
	return retryIf(retryable, func() error { return c.Ship(ctx, o) })
}

// Received job is retried in place.
// bar:bad redispatch
func ReceivedJobIsRetriedInPlace(ctx context.Context, c kit.Carrier, ch <-chan kit.Order) {
	for x := range ch {
		for n := 0; n < 2 && c.Ship(ctx, x) != nil; n++ {
			log.Print("again")
		}
	}
}

// Iterator resends on demand.
// bar:bad redispatch
func IteratorResendsOnDemand(ctx context.Context, c kit.Carrier, o kit.Order) iter.Seq[error] {
	return func(yield func(error) bool) {
		for {
			err := c.Ship(ctx, o)
			if err == nil || !yield(err) {
				return
			}
		}
	}
}

// Narrower interface embeds the effect.
// bar:bad redispatch
func NarrowerInterfaceEmbedsTheEffect(ctx context.Context, o kit.Order, e interface {
	kit.Carrier
	io.Closer
}) {
	for e.Ship(ctx, o) != nil {
		time.Sleep(1)
	}
}

// Type parameter hides the effect.
// bar:bad redispatch
func TypeParameterHidesTheEffect(ctx context.Context, c kit.Carrier, o kit.Order) {
	for genericShip(ctx, c, o) != nil {
		time.Sleep(1)
	}
}
