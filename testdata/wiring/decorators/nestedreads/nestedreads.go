// Package nestedreads uses a decorator inside functions that the same decorator runs. Only a read is retried.
//
// bar:good
package nestedreads

import (
	"context"

	"wiring/rest"
)

type step = func(ctx context.Context) error

func timed(next step) step {
	return func(ctx context.Context) error { return next(ctx) }
}

//abstain:effect
func pay(ctx context.Context) error { return rest.Post(ctx, "/pay") }

func probe(ctx context.Context) error { return rest.Probe(ctx, "/health") }

func Settle(ctx context.Context) error {
	return timed(func(ctx context.Context) error { return timed(pay)(ctx) })(ctx)
}

func Await(ctx context.Context) error {
	return timed(func(ctx context.Context) (err error) {
		for range 3 {
			if err = timed(probe)(ctx); err == nil {
				break
			}
		}
		return err
	})(ctx)
}
