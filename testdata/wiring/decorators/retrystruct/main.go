// The retrying struct is put round a gateway whose method is an effect.
// bar:bad redispatch
package main

import (
	"context"
	"log"
	"os"
	"time"

	"wiring/rest"
)

type Gateway interface {
	Charge(ctx context.Context, id string) error
}

type Card struct{ URL string }

//abstain:effect
func (c *Card) Charge(ctx context.Context, id string) error {
	return rest.Post(ctx, c.URL+"/charge/"+id)
}

//abstain:effect
func debit(ctx context.Context, id string) error {
	return rest.Post(ctx, "/debit/"+id)
}

type Wallet struct{ URL string }

//abstain:idempotent the receiver honours each key once
func (w *Wallet) Charge(ctx context.Context, id string) error {
	return debit(ctx, id+"?once="+id)
}

type retrying struct{ next Gateway }

func (r retrying) Charge(ctx context.Context, id string) error {
	var err error
	for attempt := range 3 {
		if err = r.next.Charge(ctx, id); err == nil {
			return nil
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}

func WithRetry(next Gateway) Gateway { return retrying{next: next} }

func main() {
	gateways := map[string]Gateway{"wallet": WithRetry(&Wallet{}), "card": WithRetry(&Card{})}
	if err := gateways[os.Args[1]].Charge(context.Background(), os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
