// Package services has constructors, builders and layers in the styles of larger programs.
package services

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"

	"wiring/world"
)

type Deps struct {
	Live, Test world.Payer
	Score      func(context.Context, string) (int, error)
}

type Service struct{ deps Deps }

func NewService(deps Deps) *Service { return &Service{deps: deps} }

var service = NewService(Deps{Live: &world.Bank{}, Test: world.Sandbox{}, Score: world.Score})

// bar:bad redispatch
func (s *Service) Pay(ctx context.Context, id string) (err error) {
	for i := 0; i < 3; i++ {
		if err = s.deps.Live.Pay(ctx, id); err == nil {
			break
		}
	}
	return err
}

// bar:good
func (s *Service) Rehearse(ctx context.Context, id string) (err error) {
	for i := 0; i < 3; i++ {
		if err = s.deps.Test.Pay(ctx, id); err == nil {
			break
		}
	}
	return err
}

// bar:bad compare
func (s *Service) Low(ctx context.Context, id string) bool {
	n, _ := s.deps.Score(ctx, id)
	return n < 600
}

type Builder struct {
	tool   world.Tool
	layers []func(world.Tool) world.Tool
}

func For(tool world.Tool) *Builder { return &Builder{tool: tool} }

func (b *Builder) With(layer func(world.Tool) world.Tool) *Builder {
	b.layers = append(b.layers, layer)
	return b
}

func (b *Builder) Build() world.Tool {
	tool := b.tool
	for _, layer := range b.layers {
		tool = layer(tool)
	}
	return tool
}

// bar:bad redispatch
func Built() world.Tool { return For(world.Refund).With(world.Logged).With(world.Retry).Build() }

// bar:good
func BuiltSoundly() []world.Tool {
	return []world.Tool{For(world.Refund).With(world.Logged).Build(), For(world.Search).With(world.Retry).Build()}
}

type Fluent world.Tool

func (f Fluent) Retried() Fluent { return Fluent(world.Retry(world.Tool(f))) }

func (f Fluent) Twice() Fluent {
	return func(ctx context.Context, id string) error {
		if f(ctx, id) == nil {
			return nil
		}
		return f(ctx, id)
	}
}

// bar:bad redispatch
func FluentRefund() Fluent { return Fluent(world.Refund).Retried() }

// bar:bad redispatch
func FluentTwice() Fluent { return Fluent(world.Refund).Twice() }

// bar:good
func FluentSearch() Fluent { return Fluent(world.Search).Retried().Twice() }

type Layer func(world.Tool) world.Tool

func Compose(layers ...Layer) Layer {
	return func(next world.Tool) world.Tool {
		for i := len(layers) - 1; i >= 0; i-- {
			next = layers[i](next)
		}
		return next
	}
}

var reads, writes = Compose(world.Logged, world.Retry), Compose(world.Logged)

// bar:bad redispatch
func Composed() world.Tool { return reads(world.Refund) }

// bar:good
func ComposedSoundly() []world.Tool { return []world.Tool{reads(world.Search), writes(world.Refund)} }

type Policy struct{ Attempts int }

func (p Policy) Wrap(next world.Tool) world.Tool {
	return func(ctx context.Context, id string) (err error) {
		for range p.Attempts {
			if err = next(ctx, id); err == nil {
				break
			}
		}
		return err
	}
}

// bar:bad redispatch
func ByPolicy() world.Tool { return Policy{3}.Wrap(world.Refund) }

var lazy = sync.OnceValue(func() world.Payer { return &world.Bank{} })

// bar:bad redispatch
func Lazily(ctx context.Context, id string) error {
	if lazy().Pay(ctx, id) == nil {
		return nil
	}
	return lazy().Pay(ctx, id)
}

type payerKey struct{}

func WithPayer(ctx context.Context) context.Context {
	return context.WithValue(ctx, payerKey{}, world.Payer(&world.Bank{}))
}

// bar:bad redispatch
func FromContext(ctx context.Context, id string) error {
	p := ctx.Value(payerKey{}).(world.Payer)
	if p.Pay(ctx, id) == nil {
		return nil
	}
	return p.Pay(ctx, id)
}

type failover struct{ primary, secondary world.Payer }

// bar:good
func (f failover) Pay(ctx context.Context, id string) error {
	if err := f.primary.Pay(ctx, id); err == nil {
		return nil
	}
	return f.secondary.Pay(ctx, id)
}

// bar:bad redispatch
func FailOver() world.Payer { return failover{&world.Bank{URL: "a"}, &world.Bank{URL: "b"}} }

// bar:good
func FailOverSandboxes() world.Payer { return failover{world.Sandbox{}, world.Sandbox{}} }

type Store interface {
	InTx(ctx context.Context, do func(context.Context) error) error
}

type serial struct{}

var errConflict = errors.New("conflict")

func (serial) InTx(ctx context.Context, do func(context.Context) error) (err error) {
	for range 5 {
		if err = do(ctx); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%w: %w", errConflict, err)
}

var store Store = serial{}

// bar:bad redispatch
func InTransaction(ctx context.Context, id string) error {
	return store.InTx(ctx, func(ctx context.Context) error { return service.deps.Live.Pay(ctx, id) })
}

// bar:good
func ReadInTransaction(ctx context.Context, id string) error {
	return store.InTx(ctx, func(ctx context.Context) error { return service.deps.Test.Pay(ctx, id) })
}

type transport struct{ next http.RoundTripper }

// bar:good
func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	resp, err := t.next.RoundTrip(r)
	if err != nil {
		slog.Warn("request failed", "err", err)
	}
	return resp, err
}

var Client = &http.Client{Transport: transport{http.DefaultTransport}}

type Step struct {
	Do, Undo world.Tool
}

var saga = []Step{{Do: world.Verify, Undo: world.Search}, {Do: world.Search, Undo: world.Ban}}

// bar:bad penalty
func Saga(ctx context.Context, id string) error {
	for _, step := range saga {
		if err := step.Do(ctx, id); err != nil {
			return errors.Join(err, step.Undo(ctx, id))
		}
	}
	return nil
}

func NewPayer(kind string) (world.Payer, error) {
	switch kind {
	case "live":
		return &world.Bank{}, nil
	case "test":
		return world.Sandbox{}, nil
	}
	return nil, errors.New("no such payer")
}

// bar:good
func FromFactory(ctx context.Context, id string) error {
	p, err := NewPayer("test")
	if err != nil {
		return err
	}
	if p.Pay(ctx, id) == nil {
		return nil
	}
	return p.Pay(ctx, id)
}

// bar:bad redispatch
func FromAnyFactory(ctx context.Context, kind, id string) error {
	p, err := NewPayer(kind)
	if err != nil {
		return err
	}
	if p.Pay(ctx, id) == nil {
		return nil
	}
	return p.Pay(ctx, id)
}
