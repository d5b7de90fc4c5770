package handlers

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"net/http"

	"wiring/rest"
	"wiring/world"
)

type api struct {
	payer world.Payer
	check func(context.Context, string) error
}

// bar:bad penalty
func (a *api) admit(w http.ResponseWriter, r *http.Request) {
	if err := a.check(r.Context(), r.PathValue("id")); err != nil {
		slog.Warn("check", "err", err)
		_ = world.Ban(r.Context(), r.PathValue("id"))
	}
}

// bar:bad redispatch
func (a *api) pay(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("id")
	if err := a.payer.Pay(r.Context(), id); err != nil {
		_ = a.payer.Pay(r.Context(), id)
	}
}

func Routes() *http.ServeMux {
	a := &api{payer: &world.Bank{}, check: world.Verify}
	mux := http.NewServeMux()
	mux.HandleFunc("/admit", a.admit)
	mux.Handle("/pay", http.HandlerFunc(a.pay))
	return mux
}

type Notifier interface {
	Notify(ctx context.Context, id string) error
}

type mailer struct{}

//abstain:effect
func (mailer) Notify(ctx context.Context, id string) error { return rest.Post(ctx, id) }

type Service struct{ notifier Notifier }

func NewService(n Notifier) *Service { return &Service{n} }

func NewMailer() Notifier { return mailer{} }

// The constructors are called by reflection.
var Providers = []any{NewService, NewMailer}

// bar:bad redispatch
func (s *Service) Remind(ctx context.Context, id string) error {
	if s.notifier.Notify(ctx, id) == nil {
		return nil
	}
	return s.notifier.Notify(ctx, id)
}

type failover struct{ first, second world.Payer }

// bar:good
func (f failover) Pay(ctx context.Context, id string) error {
	if f.first.Pay(ctx, id) == nil {
		return nil
	}
	return f.second.Pay(ctx, id)
}

// bar:bad redispatch
func Failover() world.Payer { return failover{&world.Bank{URL: "a"}, &world.Bank{URL: "b"}} }

// bar:good
func SandboxFirst() world.Payer { return failover{world.Sandbox{}, &world.Bank{}} }

func timeout(next world.Tool) world.Tool {
	return func(ctx context.Context, id string) error {
		done := make(chan error, 1)
		go func() { done <- next(ctx, id) }()
		select {
		case err := <-done:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// bar:bad redispatch
func RetriedTimeout() world.Tool { return world.Retry(timeout(world.Refund)) }

// bar:bad discard
func FlattenedTimeout(ctx context.Context, id string) error {
	if err := timeout(world.Verify)(ctx, id); err != nil {
		return fmt.Errorf("verify: %v", err)
	}
	return nil
}

// bar:good
func OrdinaryTimeout(ctx context.Context, id string) error {
	if err := timeout(world.Search)(ctx, id); err != nil {
		return fmt.Errorf("search: %v", err)
	}
	return nil
}

type Store interface {
	Tx(ctx context.Context, f func(context.Context) error) error
}

type serializable struct{}

func (serializable) Tx(ctx context.Context, f func(context.Context) error) (err error) {
	for range 3 {
		if err = f(ctx); err == nil {
			break
		}
	}
	return err
}

var store Store = serializable{}

// bar:bad redispatch
func InTransaction(ctx context.Context, id string) error {
	return store.Tx(ctx, func(ctx context.Context) error { return world.Refund(ctx, id) })
}

type Check struct {
	Name string
	Run  func(context.Context, string) error
}

func checks() iter.Seq[Check] {
	return func(yield func(Check) bool) { yield(Check{"score", world.Verify}) }
}

// bar:bad discard
func Iterated(ctx context.Context, id string) error {
	for c := range checks() {
		if err := c.Run(ctx, id); err != nil {
			return errors.New(c.Name + " failed")
		}
	}
	return nil
}
