// Package payout pays approved loans out, once each.
package payout

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/lending/bank"
	"idioms/lending/loans"
	"idioms/lending/metrics"
)

// Payer disburses loans.
type Payer struct {
	Bank    *bank.Client
	Book    *loans.Book
	Log     *slog.Logger
	MaxOpen int
}

// submit tries again only while the bank proves that it did not take the order.
func (p *Payer) submit(ctx context.Context, order bank.Order) error {
	for attempt := 1; ; attempt++ {
		err := p.Bank.Submit(ctx, order)
		if !errors.Is(err, bank.ErrThrottled) || attempt == 3 {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(time.Duration(attempt) * time.Second):
		}
	}
}

// disburse asks the bank first, so that an order left open by an earlier run is not repeated.
func (p *Payer) disburse(ctx context.Context, l loans.Loan) error {
	booked, abs := p.Bank.Booked(ctx, l.ID).Get()
	if abs != nil {
		return abs.Through("payout").Err()
	}
	if booked {
		return nil
	}
	err := p.submit(ctx, bank.Order{Reference: l.ID, Payee: l.Customer, Cents: l.Cents})
	if err == nil || errors.Is(err, bank.ErrThrottled) {
		return err
	}
	booked, abs = p.Bank.Booked(ctx, l.ID).Get()
	if abs != nil {
		return abstaintype.Wrap(errors.Join(err, abs.Err()), abstaintype.Unknown, "payout", "order").About(l.ID).Err()
	}
	if !booked {
		return fmt.Errorf("order was not booked: %w", err)
	}
	return nil
}

// Run pays every approved loan, and stops when too many orders are open.
func (p *Payer) Run(ctx context.Context) error {
	var open []*abstaintype.Abstention
	for _, l := range p.Book.In(loans.Approved) {
		if len(open) >= p.MaxOpen {
			return abstaintype.New(abstaintype.DispatchAuthority, "payout", "open-orders", open...).Err()
		}
		if err := p.disburse(ctx, l); err != nil {
			if abs := abstaintype.FromError(err); abs != nil {
				p.Book.Hold(l.ID, abs)
				metrics.Abstained(abs)
				open = append(open, abs)
				continue
			}
			metrics.Failure("payout")
			p.Log.ErrorContext(ctx, "payout failed", "loan", l.ID, "err", err)
			continue
		}
		l.State = loans.Paid
		p.Book.Save(l)
		p.Log.InfoContext(ctx, "paid", "loan", l.ID, "cents", l.Cents)
	}
	return abstaintype.Join(open...).Err()
}
