package payretry

import (
	"context"
	"time"

	"wiring/rest"
)

type Payer interface {
	Pay(ctx context.Context, id string) error
}

type Bank struct{ URL string }

//abstain:effect
func (b *Bank) Pay(ctx context.Context, id string) error {
	return rest.Post(ctx, b.URL+"/pay/"+id)
}

type Sandbox struct{ URL string }

func (s *Sandbox) Pay(ctx context.Context, id string) error {
	return rest.Probe(ctx, s.URL+"/pay/"+id)
}

type Checkout struct{ payer Payer }

func NewCheckout(p Payer) *Checkout { return &Checkout{payer: p} }

// The constructor is given the bank, so the loop pays again after an unknown outcome.
// bar:bad redispatch
func (c *Checkout) Settle(order context.Context, id string) error {
	ctx, cancel := context.WithTimeout(order, time.Minute)
	defer cancel()
	var err error
	for attempt := range 3 {
		if err = c.payer.Pay(ctx, id); err == nil {
			return nil
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}

func Run(ctx context.Context, id string) error { return NewCheckout(&Bank{}).Settle(ctx, id) }
