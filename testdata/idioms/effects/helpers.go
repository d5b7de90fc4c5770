// Package effects holds cases about sending an effect again.
package effects

import (
	"context"

	"idioms/support/gateway"
)

type Payer struct {
	hosts  []string
	mailer gateway.Mailer
}

func retry(n int, f func() error) (err error) {
	for range n {
		if err = f(); err == nil {
			return nil
		}
	}
	return err
}

func once(f func() error) error { return f() }

//abstain:idempotent the gateway deduplicates on RequestID
func keyed(ctx context.Context, pay gateway.Payment) error {
	pay.RequestID = pay.ID
	_, err := gateway.Send(ctx, pay)
	return err
}
