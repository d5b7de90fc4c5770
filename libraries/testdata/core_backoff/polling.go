package core_backoff

import (
	"context"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
	v5 "github.com/cenkalti/backoff/v5"
	v6 "github.com/cenkalti/backoff/v6"
	v7 "github.com/cenkalti/backoff/v7"
)

func vans(depot map[string]int, town string) (int, error) {
	n, ok := depot[town]
	if !ok {
		return 0, abstaintype.New(abstaintype.NotDeterminable, "dispatch", "depot").Err()
	}
	return n, nil
}

// bar:good
func Poll(ctx context.Context, depot map[string]int, town string) (int, error) {
	return v5.Retry(ctx, func() (int, error) { return vans(depot, town) })
}

// bar:bad compare
func PollUnguarded(ctx context.Context, depot map[string]int, town string) bool {
	n, _ := v6.Retry(ctx, func() (int, error) { return vans(depot, town) })
	return n > 0
}

// bar:good
func PauseKeepsItsCause(ctx context.Context, depot map[string]int, town string) (int, error) {
	return v7.Retry(ctx, func() (int, error) {
		n, err := vans(depot, town)
		if err != nil {
			return 0, v7.RetryAfter(time.Second, err)
		}
		return n, nil
	})
}

// bar:bad discard
func PauseHasNoCause(ctx context.Context, depot map[string]int, town string) (int, error) {
	return v5.Retry(ctx, func() (int, error) {
		n, err := vans(depot, town)
		if err != nil {
			return 0, v5.RetryAfter(1)
		}
		return n, nil
	})
}
