package core_retry

import (
	"context"
	"errors"

	"github.com/abstainvet/abstainvet/abstaintype"
	"github.com/avast/retry-go/v4"
)

//abstain:unsent
var errOffline = errors.New("the till is offline")

func timedOut(err error) bool { return errors.Is(err, context.DeadlineExceeded) }

func offline(err error) bool { return errors.Is(err, errOffline) }

func stock(shelf map[string]int, item string) (int, error) {
	n, ok := shelf[item]
	if !ok {
		return 0, abstaintype.New(abstaintype.NotDeterminable, "stock", "shelf").Err()
	}
	return n, nil
}

// bar:bad redispatch
func Blind(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error { return t.Issue(ctx, order) })
}

// bar:bad redispatch
func NamedConditionOverrides(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	}, retry.RetryIf(timedOut))
}

// bar:good
func ConditionIsRecoverable(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	}, retry.RetryIf(retry.IsRecoverable))
}

// bar:good
func ConditionAsksIsRecoverable(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	}, retry.RetryIf(func(err error) bool { return retry.IsRecoverable(err) && timedOut(err) }))
}

// bar:bad redispatch
func IsRecoverableWithoutWrapper(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error { return t.Issue(ctx, order) }, retry.RetryIf(retry.IsRecoverable))
}

// With no limit on attempts, Unrecoverable is heeded before the condition.
// bar:good
func Unlimited(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	}, retry.Attempts(0), retry.RetryIf(timedOut))
}

// bar:bad redispatch
func UnlimitedWithoutWrapper(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error { return t.Issue(ctx, order) }, retry.Attempts(0))
}

// bar:good
func OnlyUnsent(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error { return t.Issue(ctx, order) }, retry.RetryIf(offline))
}

// bar:good
func OnlyUnsentLiteral(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error { return t.Issue(ctx, order) }, retry.RetryIf(func(err error) bool { return errors.Is(err, errOffline) }))
}

// bar:bad redispatch
func UnsentOrTimedOut(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error { return t.Issue(ctx, order) }, retry.RetryIf(func(err error) bool { return offline(err) || timedOut(err) }))
}

// bar:bad redispatch
func AllButUnsent(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error { return t.Issue(ctx, order) }, retry.RetryIf(func(err error) bool { return !errors.Is(err, errOffline) }))
}

// A predicate that is given to RetryIf only steers.
// bar:good
func PollWhileAbstaining(shelf map[string]int, item string) (int, error) {
	return retry.DoWithData(func() (int, error) { return stock(shelf, item) },
		retry.RetryIf(func(err error) bool { return abstaintype.FromError(err) != nil }))
}

// bar:bad discard
func PollAndForget(shelf map[string]int, item string) {
	_, _ = retry.DoWithData(func() (int, error) { return stock(shelf, item) })
}

// bar:bad redispatch
func ConditionGoesBeyondIsRecoverable(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	}, retry.RetryIf(func(err error) bool { return retry.IsRecoverable(err) || timedOut(err) }))
}

// bar:good
func UntilSucceeded(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	}, retry.UntilSucceeded(), retry.RetryIf(timedOut))
}

// bar:good
func OneAttempt(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error { return t.Issue(ctx, order) }, retry.Attempts(1))
}

var onTimeout = []retry.Option{retry.Attempts(3), retry.RetryIf(timedOut)}

// bar:bad redispatch
func SharedOptionsOverride(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	}, onTimeout...)
}
