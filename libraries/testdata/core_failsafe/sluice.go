// Package core_failsafe opens a sluice under the policies of failsafe-go, and under the options of other retriers.
package core_failsafe

import (
	"context"
	"errors"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	backoff2 "github.com/cenkalti/backoff"
	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/circuitbreaker"
	"github.com/failsafe-go/failsafe-go/fallback"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
	"github.com/samber/lo"
	"github.com/sethvargo/go-retry"
	"k8s.io/apimachinery/pkg/util/wait"
	kuberetry "k8s.io/client-go/util/retry"
)

type Sluice interface {
	//abstain:effect
	Release(ctx context.Context) error

	Level() abstaintype.Outcome[int]
}

//abstain:unsent
var errLocked = errors.New("the sluice is locked")

func level(s Sluice) (int, error) {
	centimetres, abs := s.Level().Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return centimetres, nil
}

func ordinary(_ int, err error) bool { return err != nil && abstaintype.FromError(err) == nil }

// bar:good
func OnlyTimeout(ctx context.Context, s Sluice) error {
	return failsafe.With(timeout.New[any](time.Second)).Run(func() error { return s.Release(ctx) })
}

// bar:good
func NoRetries(ctx context.Context, s Sluice) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxRetries(0).WithDelay(time.Second).Build()
	return failsafe.With(policy).WithContext(ctx).Run(func() error { return s.Release(ctx) })
}

// bar:bad redispatch
func SecondPolicyRetries(ctx context.Context, s Sluice) error {
	single := retrypolicy.NewBuilder[any]().WithMaxAttempts(1).Build()
	return failsafe.With(retrypolicy.NewWithDefaults[any](), single).Run(func() error { return s.Release(ctx) })
}

// bar:good
func OnlyUnsent(ctx context.Context, s Sluice) error {
	policy := retrypolicy.NewBuilder[any]().HandleErrors(errLocked).WithMaxRetries(3).Build()
	return failsafe.With(policy).Run(func() error { return s.Release(ctx) })
}

// Conditions add up, and a later one does not replace an earlier one.
// bar:bad redispatch
func UnsentAndLate(ctx context.Context, s Sluice) error {
	policy := retrypolicy.NewBuilder[any]().HandleErrors(context.DeadlineExceeded).HandleErrors(errLocked).Build()
	return failsafe.With(policy).Run(func() error { return s.Release(ctx) })
}

// bar:bad redispatch
func PolicyFromCaller(ctx context.Context, s Sluice, policy retrypolicy.RetryPolicy[any]) error {
	return failsafe.With(policy).Run(func() error { return s.Release(ctx) })
}

// bar:good
func BreakerPassesOverAbstentions(s Sluice) (int, error) {
	breaker := circuitbreaker.NewBuilder[int]().HandleIf(ordinary).WithFailureThreshold(3).Build()
	return failsafe.With(breaker).Get(func() (int, error) { return level(s) })
}

type Keeper struct{ executor failsafe.Executor[int] }

func NewKeeper() *Keeper {
	return &Keeper{executor: failsafe.With(retrypolicy.NewWithDefaults[int]()).Compose(circuitbreaker.NewWithDefaults[int]())}
}

// bar:bad penalty
func (k *Keeper) BreakerInField(s Sluice) (int, error) {
	return k.executor.Get(func() (int, error) { return level(s) })
}

// bar:good
func FallbackForOrdinaryErrors(s Sluice) (int, error) {
	return failsafe.With(fallback.NewBuilderWithResult(0).HandleIf(ordinary).Build()).Get(func() (int, error) { return level(s) })
}

// bar:good
func BackoffWithoutRetries(ctx context.Context, s Sluice) error {
	policy := backoff4.WithContext(backoff4.WithMaxRetries(backoff4.NewExponentialBackOff(), 0), ctx)
	return backoff4.Retry(func() error { return s.Release(ctx) }, policy)
}

// In version 2, a limit of 0 is no limit.
// bar:bad redispatch
func OldBackoffWithoutLimit(ctx context.Context, s Sluice) error {
	return backoff2.Retry(func() error { return s.Release(ctx) }, backoff2.WithMaxRetries(backoff2.NewExponentialBackOff(), 0))
}

// bar:good
func OldBackoffStops(ctx context.Context, s Sluice) error {
	return backoff2.Retry(func() error { return s.Release(ctx) }, &backoff2.StopBackOff{})
}

// bar:good
func RetryableOnlyIfUnsent(ctx context.Context, s Sluice) error {
	return retry.Do(ctx, retry.NewConstant(time.Second), func(ctx context.Context) error {
		err := s.Release(ctx)
		if errors.Is(err, errLocked) {
			return retry.RetryableError(err)
		}
		return err
	})
}

// bar:good
func RetryableWithoutRetries(ctx context.Context, s Sluice) error {
	return retry.Do(ctx, retry.WithMaxRetries(0, retry.NewConstant(time.Second)), func(ctx context.Context) error {
		return retry.RetryableError(s.Release(ctx))
	})
}

// bar:good
func OnErrorIfUnsent(ctx context.Context, s Sluice) error {
	locked := func(err error) bool { return errors.Is(err, errLocked) }
	return kuberetry.OnError(kuberetry.DefaultRetry, locked, func() error { return s.Release(ctx) })
}

// bar:good
func OnConflict(ctx context.Context, s Sluice) error {
	return kuberetry.RetryOnConflict(kuberetry.DefaultRetry, func() error { return s.Release(ctx) })
}

// An error ends a poll.
// bar:good
func PollStopsAtError(ctx context.Context, s Sluice) error {
	return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
		if err := s.Release(ctx); err != nil {
			return false, err
		}
		return true, nil
	})
}

// bar:bad redispatch
func PollUntilNoError(ctx context.Context, s Sluice) error {
	return wait.ExponentialBackoff(wait.Backoff{Steps: 4}, func() (bool, error) { return s.Release(ctx) == nil, nil })
}

// The poll fails for as long as the level is missing.
// bar:good
func PollThenTestItsError(ctx context.Context, s Sluice) (bool, error) {
	var centimetres int
	var abs *abstaintype.Abstention
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) {
		centimetres, abs = s.Level().Get()
		return abs == nil, nil
	})
	if err != nil {
		return false, errors.Join(err, abs.Err())
	}
	return centimetres > 80, nil
}

// bar:good
func OneAttempt(ctx context.Context, s Sluice) error {
	_, err := lo.Attempt(1, func(int) error { return s.Release(ctx) })
	return err
}

// bar:good
func AbortsUnlessUnsent(ctx context.Context, s Sluice) error {
	policy := retrypolicy.NewBuilder[any]().AbortIf(func(_ any, err error) bool { return !errors.Is(err, errLocked) }).Build()
	return failsafe.With(policy).Run(func() error { return s.Release(ctx) })
}

// bar:bad redispatch
func AbortsOnlyIfCancelled(ctx context.Context, s Sluice) error {
	policy := retrypolicy.NewBuilder[any]().AbortIf(func(_ any, err error) bool { return errors.Is(err, context.Canceled) }).Build()
	return failsafe.With(policy).Run(func() error { return s.Release(ctx) })
}

// bar:bad penalty
func FailureRecordedByHand(s Sluice, breaker circuitbreaker.CircuitBreaker[int]) (int, error) {
	centimetres, err := level(s)
	if err != nil {
		breaker.RecordFailure()
	}
	return centimetres, err
}

// bar:bad compare
func AsyncUnguarded(s Sluice) bool {
	centimetres, _ := failsafe.With(timeout.New[int](time.Second)).GetAsync(func() (int, error) { return level(s) }).Get()
	return centimetres < 40
}

// bar:bad redispatch
func DelayedUntilNoError(ctx context.Context, s Sluice) error {
	return kuberetry.DefaultBackoff.DelayFunc().Until(ctx, true, true, func(ctx context.Context) (bool, error) { return s.Release(ctx) == nil, nil })
}
