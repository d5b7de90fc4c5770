package outboxeach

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

// Each message from the channel is a new operation, and is delivered once.
// bar:good
func (o *Outbox) Drain(ctx context.Context, id string) {
	for m := range o.queue {
		err := m.Deliver(ctx, id)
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
