// Package dispatch holds cases in which effects are sent from loops, queues, wrappers and retry helpers.
package dispatch

import (
	"context"
	"errors"
	"fmt"
	"log"

	"idioms/support/desk"
)

func retry(n int, f func() error) error {
	var err error
	for range n {
		if err = f(); err == nil {
			return nil
		}
	}
	return err
}

func retryT[T any](ctx context.Context, f func(context.Context) (T, error)) (T, error) {
	for {
		v, err := f(ctx)
		if err == nil || ctx.Err() != nil {
			return v, err
		}
	}
}

func retryUnsent(f func() error) error {
	for i := 0; ; i++ {
		err := f()
		if i == 3 || !errors.Is(err, desk.ErrUnsent) {
			return err
		}
	}
}

func retryIf(f func() error, again func(error) bool) error {
	for i := 0; ; i++ {
		err := f()
		if err == nil || i == 3 || !again(err) {
			return err
		}
	}
}

func safe(err error) bool {
	return errors.Is(err, desk.ErrUnsent)
}

func each[T any](xs []T, f func(T) error) error {
	var errs []error
	for _, x := range xs {
		errs = append(errs, f(x))
	}
	return errors.Join(errs...)
}

//abstain:unsent
type DialErr struct{ Host string }

func (*DialErr) Error() string {
	return "dial"
}

type Policy struct{ N int }

func (p Policy) Do(f func() error) error {
	return retry(p.N, f)
}

type Job struct {
	bank desk.Bank
	p    desk.Payment
	ctx  context.Context
}

func (j *Job) run() error {
	return j.bank.Send(j.ctx, j.p)
}

func pay(ctx context.Context, b desk.Bank, p desk.Payment) error {
	if err := b.Send(ctx, p); err != nil {
		return fmt.Errorf("pay %s: %w", p.ID, err)
	}
	return nil
}

func work(ctx context.Context, b desk.Bank, ch <-chan desk.Payment) {
	for p := range ch {
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

type Outbox interface {
	Due(context.Context) ([]desk.Payment, error)
}

func sweep(ctx context.Context, b desk.Bank, o Outbox) error {
	ps, err := o.Due(ctx)
	if err != nil {
		return err
	}
	return EachHelper(ctx, b, ps)
}

func settled(ctx context.Context, b desk.Bank, id string) (bool, error) {
	v, abs := b.Settled(ctx, id).Get()
	return v, abs.Err()
}

func notFound(err error) bool {
	return errors.Is(err, desk.ErrNotFound)
}
