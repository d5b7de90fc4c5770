// The caller repeats only the read that the embedding decorator overrides.
// bar:good
package main

import (
	"context"
	"log"
	"log/slog"
	"os"
	"time"

	"wiring/rest"
)

type Orders interface {
	Place(ctx context.Context, id string) error
	Status(ctx context.Context, id string) error
}

type Exchange struct{ URL string }

//abstain:effect
func (e *Exchange) Place(ctx context.Context, id string) error {
	return rest.Post(ctx, e.URL+"/place/"+id)
}

func (e *Exchange) Status(ctx context.Context, id string) error {
	return rest.Probe(ctx, e.URL+"/status/"+id)
}

type traced struct{ Orders }

func (t traced) Status(ctx context.Context, id string) error {
	slog.Debug("status", "order", id)
	return t.Orders.Status(ctx, id)
}

type Trader struct{ orders Orders }

func (t *Trader) Buy(ctx context.Context, id string) error {
	if err := t.orders.Place(ctx, id); err != nil {
		return err
	}
	var err error
	for attempt := range 3 {
		if err = t.orders.Status(ctx, id); err == nil {
			return nil
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}

func main() {
	t := &Trader{orders: traced{&Exchange{}}}
	if err := t.Buy(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
