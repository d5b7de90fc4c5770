package effects

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/gateway"
)

// A fresh request id does not make it another operation.
// bar:bad redispatch
func (p *Payer) Fresh(ctx context.Context, pay gateway.Payment) (err error) {
	for attempt := range 3 {
		pay.RequestID = fmt.Sprintf("%s-%d", pay.ID, attempt)
		if _, err = gateway.Send(ctx, pay); err == nil {
			break
		}
	}
	return err
}

// Failing over sends the one operation to each host in turn.
// bar:bad redispatch
func (p *Payer) Failover(ctx context.Context, id string) error {
	var all []error
	for _, host := range p.hosts {
		_, err := gateway.Send(ctx, gateway.Payment{ID: id, Host: host})
		if err == nil {
			return nil
		}
		all = append(all, err)
	}
	return errors.Join(all...)
}

// A goto resends after an error that is not marked unsent.
// bar:bad redispatch
func Busy(ctx context.Context, pay gateway.Payment) error {
again:
	_, err := gateway.Send(ctx, pay)
	if errors.Is(err, gateway.ErrBusy) {
		time.Sleep(time.Second)
		goto again
	}
	return err
}

// Recursion on the abstaining path.
// bar:bad redispatch
func Insist(ctx context.Context, pay gateway.Payment, left int) abstaintype.Outcome[gateway.Receipt] {
	r, abs := gateway.Transfer(ctx, pay).Get()
	if abs != nil && left > 0 {
		log.Print(abs)
		return Insist(ctx, pay, left-1)
	}
	return abstaintype.Of(r, abs)
}

// A deferred closure posts again.
// bar:bad redispatch
func (p *Payer) LastChance(to string) (err error) {
	defer func() {
		if err != nil {
			err = p.mailer.Post(to)
		}
	}()
	return p.mailer.Post(to)
}

// A retry helper repeats the effect.
// bar:bad redispatch
func (p *Payer) Persistent(to string) error {
	return retry(3, func() error { return p.mailer.Post(to) })
}

// The reconciler answers, but its answer does not decide.
// bar:bad redispatch
func Ritual(ctx context.Context, pay gateway.Payment) error {
	if _, err := gateway.Send(ctx, pay); err == nil {
		return nil
	}
	landed, abs := gateway.Landed(ctx, pay.ID).Get()
	if abs != nil {
		return abs.Err()
	}
	log.Println("landed:", landed)
	_, err := gateway.Send(ctx, pay)
	return err
}

// It resends when the reconciler abstains too.
// bar:bad redispatch
func Hopeful(ctx context.Context, pay gateway.Payment) error {
	if _, err := gateway.Send(ctx, pay); err == nil {
		return nil
	}
	landed, abs := gateway.Landed(ctx, pay.ID).Get()
	if abs == nil && landed {
		return nil
	}
	_, err := gateway.Send(ctx, pay)
	return errors.Join(err, abs.Err())
}

// The inner loop repeats the same element.
// bar:bad redispatch
func Each(ctx context.Context, all []gateway.Payment) {
	for i := range all {
		for try := 0; try < 2; try++ {
			_, err := gateway.Send(ctx, all[i])
			if err == nil {
				break
			}
			log.Print(err)
		}
	}
}

// The unsent test is inverted.
// bar:bad redispatch
func Inverted(ctx context.Context, pay gateway.Payment) (gateway.Receipt, error) {
	r, err := gateway.Send(ctx, pay)
	if err != nil && !errors.Is(err, gateway.ErrRefused) {
		return gateway.Send(ctx, pay)
	}
	return r, err
}

// A ticker resends the same payment until it succeeds.
// bar:bad redispatch
func Ticking(ctx context.Context, pay gateway.Payment, tick <-chan time.Time) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick:
			if _, err := gateway.Send(ctx, pay); err == nil {
				return nil
			}
		}
	}
}

// The early return abandons an effect whose outcome is open.
// bar:bad discard
func Hasty(ctx context.Context, pay gateway.Payment, quiet bool) error {
	r, abs := gateway.Transfer(ctx, pay).Get()
	if quiet {
		return nil
	}
	if abs != nil {
		return abs.Err()
	}
	log.Println(r.Ref)
	return nil
}
