package generics

import (
	"context"
	"encoding/json"
	"sync"

	"wiring/rest"
	"wiring/world"
)

type Handler[In, Out any] func(context.Context, In) (Out, error)

func Retry[In, Out any](next Handler[In, Out]) Handler[In, Out] {
	return func(ctx context.Context, in In) (out Out, err error) {
		for range 3 {
			if out, err = next(ctx, in); err == nil {
				break
			}
		}
		return out, err
	}
}

//abstain:effect
func charge(ctx context.Context, id string) (int, error) { return 1, rest.Post(ctx, id) }

// bar:good
func Reads() Handler[string, int] { return Retry(world.Count) }

// bar:bad redispatch
func Charges() Handler[string, int] { return Retry(charge) }

type Registry[T any] struct {
	mu    sync.RWMutex
	items map[string]T
}

func NewRegistry[T any]() *Registry[T] { return &Registry[T]{items: map[string]T{}} }

func (r *Registry[T]) Put(name string, item T) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.items[name] = item
}

func (r *Registry[T]) Get(name string) (T, bool) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	item, ok := r.items[name]
	return item, ok
}

// bar:good
func Readers(name string) world.Tool {
	r := NewRegistry[world.Tool]()
	r.Put("search", world.Search)
	t, _ := r.Get(name)
	return world.Retry(t)
}

// bar:bad redispatch
func Writers(name string) world.Tool {
	r := NewRegistry[world.Tool]()
	r.Put("refund", world.Refund)
	t, _ := r.Get(name)
	return world.Retry(t)
}

type Result[T any] struct {
	Value T
	Err   error
}

func Async[T any](f func() (T, error)) <-chan Result[T] {
	out := make(chan Result[T], 1)
	go func() {
		v, err := f()
		out <- Result[T]{v, err}
	}()
	return out
}

// bar:bad compare
func Low(ctx context.Context, id string) bool {
	r := <-Async(func() (int, error) { return world.Score(ctx, id) })
	return r.Value < 600
}

// bar:good
func Few(ctx context.Context, id string) bool {
	r := <-Async(func() (int, error) { return world.Count(ctx, id) })
	return r.Value < 3
}

// bar:good
func LowGuarded(ctx context.Context, id string) (bool, error) {
	r := <-Async(func() (int, error) { return world.Score(ctx, id) })
	if r.Err != nil {
		return false, r.Err
	}
	return r.Value < 600, nil
}

type Args struct{ ID string }

func Typed[A any](run func(context.Context, A) error) world.Tool {
	return func(ctx context.Context, raw string) error {
		var args A
		if err := json.Unmarshal([]byte(raw), &args); err != nil {
			return err
		}
		return run(ctx, args)
	}
}

// bar:bad redispatch
func TypedRefund() world.Tool {
	return world.Retry(Typed(func(ctx context.Context, a Args) error { return world.Refund(ctx, a.ID) }))
}

// bar:good
func TypedSearch() world.Tool {
	return world.Retry(Typed(func(ctx context.Context, a Args) error { return world.Search(ctx, a.ID) }))
}
