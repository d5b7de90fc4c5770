package core_retry

import (
	"context"

	"github.com/avast/retry-go"
)

// bar:bad redispatch
func BlindV3(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error { return t.Issue(ctx, order) })
}

// bar:good
func UnrecoverableV3(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	})
}

// bar:bad redispatch
func OverriddenV3(ctx context.Context, t Till, order string) error {
	return retry.Do(func() error {
		if err := t.Issue(ctx, order); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	}, retry.RetryIf(timedOut))
}

// The list of errors that version 3 returns cannot be unwrapped.
// bar:bad discard
func PollV3(shelf map[string]int, item string) error {
	return retry.Do(func() error {
		_, err := stock(shelf, item)
		return err
	})
}
