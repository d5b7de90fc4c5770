package effects

import (
	"context"
	"errors"
	"iter"
	"log"
	"log/slog"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/gateway"
)

// Each element is another operation.
// bar:good
func Run(ctx context.Context, all []gateway.Payment) error {
	var failed []error
	for i := 0; i < len(all); i++ {
		if _, err := gateway.Send(ctx, all[i]); err != nil {
			failed = append(failed, err)
		}
	}
	return errors.Join(failed...)
}

// Only an unsent error is retried.
// bar:good
func Redial(ctx context.Context, pay gateway.Payment) (r gateway.Receipt, err error) {
	for range 3 {
		r, err = gateway.Send(ctx, pay)
		if !errors.Is(err, gateway.ErrRefused) {
			break
		}
	}
	return r, err
}

// An unsent error type has matched.
// bar:good
func Corrected(ctx context.Context, pay gateway.Payment) error {
	_, err := gateway.Send(ctx, pay)
	var invalid *gateway.InvalidError
	if errors.As(err, &invalid) {
		pay.Host = ""
		_, err = gateway.Send(ctx, pay)
	}
	return err
}

// A reconciler's known result decides.
// bar:good
func Careful(ctx context.Context, pay gateway.Payment) abstaintype.Outcome[gateway.Receipt] {
	r, abs := gateway.Transfer(ctx, pay).Get()
	if abs == nil {
		return abstaintype.Known(r)
	}
	landed, still := gateway.Landed(ctx, pay.ID).Get()
	switch {
	case still != nil:
		return abstaintype.Abstain[gateway.Receipt](abstaintype.Join(abs, still))
	case landed:
		return abstaintype.Known(gateway.Receipt{Ref: pay.ID})
	}
	return gateway.Transfer(ctx, pay)
}

// The queue is read anew each time.
// bar:good
func Worker(ctx context.Context, queue <-chan gateway.Payment) {
	for {
		select {
		case <-ctx.Done():
			return
		case pay := <-queue:
			if _, abs := gateway.Transfer(ctx, pay).Get(); abs != nil {
				slog.Error("transfer open", "why", abs)
			}
		}
	}
}

// The retried method is no effect; the effect runs once.
// bar:good
func (p *Payer) Pinged(to string) error {
	if err := retry(5, p.mailer.Ping); err != nil {
		return err
	}
	return once(func() error { return p.mailer.Post(to) })
}

// An idempotent function is no wrapper.
// bar:good
func Keyed(ctx context.Context, pay gateway.Payment) error {
	return retry(3, func() error { return keyed(ctx, pay) })
}

// The second call follows only a known success.
// bar:good
func Legs(ctx context.Context, principal, fee gateway.Payment) error {
	if _, err := gateway.Send(ctx, principal); err != nil {
		return err
	}
	_, err := gateway.Send(ctx, fee)
	return err
}

// The receiver comes from the element.
// bar:good
func Broadcast(mailers map[string]gateway.Mailer) {
	for name, m := range mailers {
		if err := m.Post("ops"); err != nil {
			log.Println(name, err)
		}
	}
}

// The two calls are on exclusive branches.
// bar:good
func (p *Payer) Choose(to string, copyOps bool) error {
	var err error
	if copyOps {
		err = p.mailer.Post(to + ",ops")
	} else {
		err = p.mailer.Post(to)
	}
	return err
}

// Every round of the loop reconciles before it resends.
// bar:good
func Rounds(ctx context.Context, pay gateway.Payment) error {
	for range 3 {
		_, err := gateway.Send(ctx, pay)
		if err == nil {
			return nil
		}
		landed, abs := gateway.Landed(ctx, pay.ID).Get()
		if abs != nil {
			return errors.Join(err, abs.Err())
		}
		if landed {
			return nil
		}
	}
	return errors.New("not accepted")
}

// The argument is built from the element of an iterator.
// bar:good
func Payroll(ctx context.Context, staff iter.Seq2[string, int64]) map[string]abstaintype.Outcome[gateway.Receipt] {
	out := map[string]abstaintype.Outcome[gateway.Receipt]{}
	for id, cents := range staff {
		pay := gateway.Payment{ID: id, Cents: cents}
		out[id] = gateway.Transfer(ctx, pay)
	}
	return out
}
