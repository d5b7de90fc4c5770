package nested

import (
	"context"
	"errors"

	"wiring/world"
)

type Deps struct {
	Payments Payments
	Preview  Payments
}

type Payments struct{ Payer world.Payer }

type App struct {
	deps Deps
	name string
}

// bar:bad redispatch
func (a *App) Settle(ctx context.Context, id string) error {
	if a.deps.Payments.Payer.Pay(ctx, id) == nil {
		return nil
	}
	return a.deps.Payments.Payer.Pay(ctx, id)
}

func Build() *App {
	a := &App{}
	a.deps.Payments.Payer = &world.Bank{}
	return a
}

type Server struct {
	config struct{ hook world.Tool }
	other  world.Tool
}

// bar:bad penalty
func (s *Server) Review(ctx context.Context, id string) error {
	if _, abs := world.Rating(ctx, id).Get(); abs != nil {
		return errors.Join(abs.Err(), s.config.hook(ctx, id))
	}
	return nil
}

func Serve(ctx context.Context) error {
	s := &Server{other: world.Search}
	s.config.hook = world.Ban
	return s.Review(ctx, "1")
}

func fill(into *world.Tool) { *into = world.Refund }

// bar:bad redispatch
func OutParameter() world.Tool {
	var t world.Tool
	fill(&t)
	return world.Retry(t)
}

type set map[world.Payer]struct{}

// bar:bad redispatch
func Keys(ctx context.Context, id string) {
	for p := range (set{&world.Bank{}: {}}) {
		if p.Pay(ctx, id) != nil {
			_ = p.Pay(ctx, id)
		}
	}
}
