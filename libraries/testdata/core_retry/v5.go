package core_retry

import (
	"context"

	v4 "github.com/avast/retry-go/v4"
	"github.com/avast/retry-go/v5"
)

// bar:bad redispatch
func BlindV5(ctx context.Context, t Till, order string) error {
	return retry.New().Do(func() error { return t.Issue(ctx, order) })
}

// bar:good
func UnrecoverableV5(ctx context.Context, t Till, order string) error {
	return retry.New(retry.Attempts(3)).Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	})
}

// bar:bad redispatch
func OverriddenV5(ctx context.Context, t Till, order string) error {
	return retry.New(retry.RetryIf(timedOut)).Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	})
}

// bar:good
func UnlimitedV5(ctx context.Context, t Till, order string) error {
	return retry.New(retry.Attempts(0), retry.RetryIf(timedOut)).Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	})
}

// bar:good
func OnlyUnsentV5(ctx context.Context, t Till, order string) error {
	return retry.New(retry.RetryIf(offline)).Do(func() error { return t.Issue(ctx, order) })
}

// bar:bad redispatch
func ForeignUnrecoverableV5(ctx context.Context, t Till, order string) error {
	return retry.New().Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return v4.Unrecoverable(err)
		}
		return nil
	})
}

// bar:good
func PollV5(shelf map[string]int, item string) (int, error) {
	return retry.NewWithData[int]().Do(func() (int, error) { return stock(shelf, item) })
}

// bar:bad arithmetic
func PollUnguardedV5(shelf map[string]int, item string) int {
	n, _ := retry.NewWithData[int]().Do(func() (int, error) { return stock(shelf, item) })
	return n - 1
}

var (
	whenOffline = retry.New(retry.RetryIf(offline))
	whenLate    = retry.New(retry.RetryIf(timedOut))
)

// bar:good
func SharedOnlyUnsentV5(ctx context.Context, t Till, order string) error {
	return whenOffline.Do(func() error { return t.Issue(ctx, order) })
}

// bar:bad redispatch
func SharedOverridesV5(ctx context.Context, t Till, order string) error {
	return whenLate.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	})
}
