package syncmap

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"wiring/world"
)

type Registry struct{ tools sync.Map }

func (r *Registry) Add(name string, t world.Tool) { r.tools.Store(name, t) }

// bar:bad redispatch
func (r *Registry) Call(ctx context.Context, name, id string) error {
	v, ok := r.tools.Load(name)
	if !ok {
		return errors.New("no such tool")
	}
	t := v.(world.Tool)
	if t(ctx, id) == nil {
		return nil
	}
	return t(ctx, id)
}

func Run(ctx context.Context, name string) error {
	var r Registry
	r.Add("refund", world.Refund)
	return r.Call(ctx, name, "1")
}

var keyed sync.Map

func init() {
	keyed.Store("search", world.Tool(world.Search))
	keyed.Store("refund", world.Tool(world.Refund))
}

// bar:good
func RetriedSearch() world.Tool {
	v, _ := keyed.Load("search")
	return world.Retry(v.(world.Tool))
}

// bar:bad redispatch
func RetriedRefund() world.Tool {
	v, _ := keyed.Load("refund")
	return world.Retry(v.(world.Tool))
}

// bar:bad redispatch
func RetriedAll() (all []world.Tool) {
	keyed.Range(func(_, v any) bool {
		all = append(all, world.Retry(v.(world.Tool)))
		return true
	})
	return all
}

var current atomic.Pointer[world.Tool]

// bar:bad redispatch
func Swapped() world.Tool {
	t := world.Tool(world.Refund)
	current.Store(&t)
	return world.Retry(*current.Load())
}

var lazy = sync.OnceValue(func() world.Payer { return &world.Bank{} })

// bar:bad redispatch
func Lazy(ctx context.Context, id string) error {
	if lazy().Pay(ctx, id) == nil {
		return nil
	}
	return lazy().Pay(ctx, id)
}

type payerKey struct{}

func With(ctx context.Context) context.Context {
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
