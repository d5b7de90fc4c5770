package outboxtwice

import (
	"context"
	"log/slog"

	"wiring/rest"
)

type Message interface {
	Deliver(ctx context.Context, id string) error
}

type Text struct{ URL string }

//abstain:effect
func (t *Text) Deliver(ctx context.Context, id string) error {
	return rest.Post(ctx, t.URL+"/deliver/"+id)
}

type Outbox struct{ queue chan Message }

// A message from the channel is an effect, and is delivered again after an error.
// bar:bad redispatch
func (o *Outbox) Drain(ctx context.Context, id string) {
	for m := range o.queue {
		err := m.Deliver(ctx, id)
		if err != nil {
			err = m.Deliver(ctx, id)
		}
		if err != nil {
			slog.Error("delivery unconfirmed", "error", err)
		}
	}
}

func Run(ctx context.Context, id string, relays []string) {
	o := &Outbox{queue: make(chan Message, len(relays))}
	for _, url := range relays {
		o.queue <- &Text{URL: url}
	}
	close(o.queue)
	o.Drain(ctx, id)
}
