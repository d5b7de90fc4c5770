package redispatch

import (
	"context"
	"errors"
	"idioms/plant/kit"
)

type policy struct {
	op func() error
	n  int
}

func (p policy) run() (err error) {
	for range p.n {
		if err = p.op(); err == nil {
			break
		}
	}
	return
}

func retrying(op func() error) func() error { return func() error { return kit.Again(3, op) } }

func firstOK(ops ...func() error) (err error) {
	for _, op := range ops {
		if err = op(); err == nil {
			break
		}
	}
	return
}

func tryShip(ctx context.Context, c kit.Carrier, o kit.Order) bool { return c.Ship(ctx, o) == nil }

func twice[A any](ctx context.Context, f func(context.Context, A) error, a A) error {
	if f(ctx, a) == nil {
		return nil
	}
	return f(ctx, a)
}

func retryable(err error) bool {
	return errors.Is(err, kit.ErrUnsent) || errors.Is(err, context.DeadlineExceeded)
}

func unsent(err error) bool { return errors.Is(err, kit.ErrUnsent) }

func retryIf(ok func(error) bool, op func() error) (err error) {
	for range 3 {
		if err = op(); err == nil || !ok(err) {
			break
		}
	}
	return
}

func genericShip[C kit.Carrier](ctx context.Context, c C, o kit.Order) error { return c.Ship(ctx, o) }
