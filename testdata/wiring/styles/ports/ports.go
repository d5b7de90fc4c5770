// Package ports has interfaces whose own methods are marked.
package ports

import (
	"context"
	"log/slog"

	"github.com/abstainvet/abstainvet/abstaintype"
	"wiring/rest"
	"wiring/world"
)

type Gateway interface {
	//abstain:effect
	Send(ctx context.Context, id string) error

	//abstain:idempotent the key is the id
	SendOnce(ctx context.Context, id string) error

	//abstain:carries
	Check(ctx context.Context, id string) error

	//abstain:reconciles
	Booked(ctx context.Context, id string) abstaintype.Outcome[bool]
}

type client struct{}

func (client) Send(ctx context.Context, id string) error     { return rest.Post(ctx, id) }
func (client) SendOnce(ctx context.Context, id string) error { return world.Refund(ctx, id) }
func (client) Check(ctx context.Context, id string) error    { return rest.Probe(ctx, id) }

func (client) Booked(ctx context.Context, id string) abstaintype.Outcome[bool] {
	return abstaintype.Map(world.Rating(ctx, id), func(n int) bool { return n > 0 })
}

var gateway Gateway = client{}

// bar:bad redispatch
func MethodValue() world.Tool { return world.Retry(gateway.Send) }

// bar:good
func KeyedMethodValue() world.Tool { return world.Retry(gateway.SendOnce) }

type Unwired interface {
	//abstain:effect
	Send(ctx context.Context, id string) error
}

// bar:bad redispatch
func UnwiredMethodValue(u Unwired) world.Tool { return world.Retry(u.Send) }

type desk struct {
	check, send world.Tool
	booked      func(context.Context, string) abstaintype.Outcome[bool]
}

var front = desk{check: gateway.Check, send: gateway.Send, booked: gateway.Booked}

// bar:bad discard
func Unchecked(ctx context.Context, id string) { _ = front.check(ctx, id) }

// bar:good
func Reconciled(ctx context.Context, id string) error {
	if front.send(ctx, id) == nil {
		return nil
	}
	booked, abs := front.booked(ctx, id).Get()
	if abs != nil {
		return abs.Err()
	}
	if booked {
		return nil
	}
	return front.send(ctx, id)
}

type Sender interface {
	Send(ctx context.Context, id string) error
}

// bar:bad redispatch
func twice(ctx context.Context, s Sender, id string) error {
	if s.Send(ctx, id) == nil {
		return nil
	}
	return s.Send(ctx, id)
}

func Narrowed(ctx context.Context, id string) error { return twice(ctx, gateway, id) }

type hooks struct{ onMissing func(id, why string) }

var logging = hooks{onMissing: func(id, why string) { slog.Info("held", "id", id, "why", why) }}

// bar:good
func Held(ctx context.Context, id string) (int, error) {
	n, err := world.Score(ctx, id)
	if err != nil {
		logging.onMissing(id, "no score")
		return 0, err
	}
	return n, nil
}
