package redispatch

import (
	"context"
	"errors"
	"idioms/plant/kit"
	"log"
)

// Resend after unsent type.
// bar:good
func ResendAfterUnsentType(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	var de *kit.DialError
	if errors.As(err, &de) {
		return c.Ship(ctx, o)
	}
	return err
}

// Resend after AsType unsent.
// bar:good
func ResendAfterAsTypeUnsent(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	if _, ok := errors.AsType[*kit.DialError](err); ok {
		return c.Ship(ctx, o)
	}
	return err
}

// Head of the slice is always popped.
// bar:good
func HeadOfTheSliceIsAlwaysPopped(ctx context.Context, c kit.Carrier, orders []kit.Order) {
	for len(orders) > 0 {
		x := orders[0]
		orders = orders[1:]
		if err := c.Ship(ctx, x); err != nil {
			log.Print(err)
		}
	}
}

// Iterator with a deciding reconciler.
// bar:good
func IteratorWithADecidingReconciler(ctx context.Context, c kit.Carrier, o kit.Order) (err error) {
	for range kit.Tries(3) {
		if err = c.Ship(ctx, o); err == nil {
			return nil
		}
		done, abs := c.Shipped(o).Get()
		if abs != nil {
			return abs.Err()
		}
		if done {
			return nil
		}
	}
	return
}

// Second send only after success.
// bar:good
func SecondSendOnlyAfterSuccess(ctx context.Context, c kit.Carrier, o kit.Order) error {
	if err := c.Ship(ctx, o); err != nil {
		return err
	}
	return c.Ship(ctx, kit.Order{ID: "gift"})
}

// Each helper gives a new element.
// bar:good
func EachHelperGivesANewElement(ctx context.Context, c kit.Carrier, orders []kit.Order) {
	kit.Each(orders, func(x kit.Order) {
		if err := c.Ship(ctx, x); err != nil {
			log.Print(err)
		}
	})
}

// Helper admits only unsent.
// bar:good
func HelperAdmitsOnlyUnsent(ctx context.Context, c kit.Carrier, o kit.Order) error {
	err := c.Ship(ctx, o)
	if unsent(err) {
		return c.Ship(ctx, o)
	}
	return err
}

// Retry helper is told only unsent.
// bar:good
func RetryHelperIsToldOnlyUnsent(ctx context.Context, c kit.Carrier, o kit.Order) error {
	return retryIf(unsent, func() error { return c.Ship(ctx, o) })
}
