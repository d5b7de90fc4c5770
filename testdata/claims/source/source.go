// Package source describes a keyed read that may have no answer, and its decorators.
package source

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"example.com/claims/call"
)

// Source looks a fact up. Asking twice does no harm.
type Source[T any] interface {
	Lookup(ctx context.Context, key string) abstaintype.Outcome[T]
}

// Func makes a Source of a function.
type Func[T any] func(ctx context.Context, key string) abstaintype.Outcome[T]

// Lookup calls f.
func (f Func[T]) Lookup(ctx context.Context, key string) abstaintype.Outcome[T] {
	return f(ctx, key)
}

// FromCall makes a Source of a plain call. Any error becomes an abstention.
func FromCall[T any](stage, input string, fetch call.Func[string, T]) Source[T] {
	return Func[T](func(ctx context.Context, key string) abstaintype.Outcome[T] {
		value, err := fetch(ctx, key)
		if err != nil {
			return abstaintype.Abstain[T](abstaintype.Wrap(err, abstaintype.NotDeterminable, stage, input).About(key))
		}
		return abstaintype.Known(value)
	})
}

type logged[T any] struct {
	next Source[T]
	log  *slog.Logger
}

// Logged logs each abstention of next.
func Logged[T any](next Source[T], log *slog.Logger) Source[T] {
	return logged[T]{next, log}
}

func (l logged[T]) Lookup(ctx context.Context, key string) abstaintype.Outcome[T] {
	out := l.next.Lookup(ctx, key)
	if _, abs := out.Get(); abs != nil {
		l.log.WarnContext(ctx, "no answer", "abstention", abs)
	}
	return out
}

// Timed reports how long each lookup took.
func Timed[T any](next Source[T], obs call.Observer, name string) Source[T] {
	return Func[T](func(ctx context.Context, key string) abstaintype.Outcome[T] {
		start := time.Now()
		out := next.Lookup(ctx, key)
		obs.Observe(name, time.Since(start))
		return out
	})
}

// Retried asks again while next abstains, and returns the last outcome.
func Retried[T any](next Source[T], attempts int, pause time.Duration) Source[T] {
	return Func[T](func(ctx context.Context, key string) abstaintype.Outcome[T] {
		for attempt := 1; ; attempt++ {
			value, abs := next.Lookup(ctx, key).Get()
			if abs == nil {
				return abstaintype.Known(value)
			}
			if attempt >= attempts {
				return abstaintype.Abstain[T](abs)
			}
			time.Sleep(pause)
		}
	})
}

// Within stops waiting for next after d.
func Within[T any](next Source[T], d time.Duration, input string) Source[T] {
	return Func[T](func(ctx context.Context, key string) abstaintype.Outcome[T] {
		ctx, cancel := context.WithTimeout(ctx, d)
		defer cancel()
		answer := make(chan abstaintype.Outcome[T], 1)
		go func() { answer <- next.Lookup(ctx, key) }()
		select {
		case out := <-answer:
			return out
		case <-ctx.Done():
			return abstaintype.Abstain[T](abstaintype.Wrap(ctx.Err(), abstaintype.Pending, "deadline", input))
		}
	})
}

type entry[T any] struct {
	value T
	at    time.Time
}

type cached[T any] struct {
	next Source[T]
	ttl  time.Duration

	mu      sync.Mutex
	entries map[string]entry[T]
}

// Cached keeps each known answer for ttl.
func Cached[T any](next Source[T], ttl time.Duration) Source[T] {
	return &cached[T]{next: next, ttl: ttl, entries: map[string]entry[T]{}}
}

func (c *cached[T]) Lookup(ctx context.Context, key string) abstaintype.Outcome[T] {
	c.mu.Lock()
	old, hit := c.entries[key]
	c.mu.Unlock()
	if hit && time.Since(old.at) < c.ttl {
		return abstaintype.Known(old.value)
	}
	fresh, abs := c.next.Lookup(ctx, key).Get()
	if abs != nil {
		return abstaintype.Abstain[T](abs.Through("cache"))
	}
	c.mu.Lock()
	c.entries[key] = entry[T]{fresh, time.Now()}
	c.mu.Unlock()
	return abstaintype.Known(fresh)
}
