// Package core_limits shows the limits that docs/libraries.md lists.
// A label gives the linter's verdict and not the right one, so a case fails when its limit is closed.
package core_limits

import (
	"context"
	"fmt"
	"io"

	source "fieldcases/core_source"
	retry3 "github.com/avast/retry-go"
	"github.com/cenkalti/backoff/v4"
	"github.com/pkg/errors"
	"github.com/samber/mo"
	"github.com/sony/gobreaker/v2"
	"go.uber.org/multierr"
	"golang.org/x/sync/singleflight"
)

type Till interface {
	//abstain:effect
	Issue(order string) error
}

// The breaker counts the abstention as a failure.
// bar:good
func TwoStep(breaker *gobreaker.TwoStepCircuitBreaker[int], m source.Meter, id string) error {
	done, err := breaker.Allow()
	if err != nil {
		return err
	}
	err = source.Check(m, id)
	done(err)
	return err
}

// Once the context ends, its error takes the place of the abstention.
// bar:good
func ContextReplacesLastError(ctx context.Context, m source.Meter, id string) error {
	return backoff.Retry(func() error { return source.Check(m, id) }, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}

// Version 3 does not look for its wrapper inside another error, so it issues the order again.
// bar:good
func WrappedUnrecoverableV3(t Till, order string) error {
	return retry3.Do(func() error {
		if err := t.Issue(order); err != nil {
			return fmt.Errorf("issuing: %w", retry3.Unrecoverable(err))
		}
		return nil
	})
}

// Nothing reads the error that holds the abstention.
// bar:good
func AppendedIntoAndLost(m source.Meter, id string) error {
	var all error
	multierr.AppendInto(&all, source.Check(m, id))
	return nil
}

// The cause of the result is io.EOF.
// bar:good
func OnlyInTheMessage(m source.Meter, id string) error {
	if err := source.Check(m, id); err != nil {
		return errors.Wrapf(io.EOF, "meter: %v", err)
	}
	return nil
}

// The result's Err holds the abstention, and a Boolean is all that is left of it.
// bar:good
func SharedOverAChannel(g *singleflight.Group, m source.Meter, id string) bool {
	result := <-g.DoChan(id, func() (any, error) { return nil, source.Check(m, id) })
	return result.Err == nil
}

// The callback answers in place of the abstention.
// bar:good
func DefaultInMapErr(m source.Meter, id string) mo.Result[int] {
	return mo.TupleToResult(1, source.Check(m, id)).MapErr(func(error) (int, error) { return 5, nil })
}
