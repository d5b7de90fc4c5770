// Package call has middleware for any function from a request to a response.
package call

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

// Func is one call.
type Func[Q, R any] func(ctx context.Context, req Q) (R, error)

// Middleware decorates a call.
type Middleware[Q, R any] func(next Func[Q, R]) Func[Q, R]

// Observer receives latencies.
type Observer interface {
	Observe(name string, took time.Duration)
}

// Chain decorates f. The first middleware is the outermost.
func Chain[Q, R any](f Func[Q, R], middleware ...Middleware[Q, R]) Func[Q, R] {
	for i := len(middleware) - 1; i >= 0; i-- {
		f = middleware[i](f)
	}
	return f
}

// Logging logs the calls that return an error.
func Logging[Q, R any](log *slog.Logger, name string) Middleware[Q, R] {
	return func(next Func[Q, R]) Func[Q, R] {
		return func(ctx context.Context, req Q) (R, error) {
			resp, err := next(ctx, req)
			if err != nil {
				log.WarnContext(ctx, "call did not complete", "name", name, "err", err)
				return resp, fmt.Errorf("%s: %w", name, err)
			}
			return resp, nil
		}
	}
}

// Timing reports how long each call took.
func Timing[Q, R any](obs Observer, name string) Middleware[Q, R] {
	return func(next Func[Q, R]) Func[Q, R] {
		return func(ctx context.Context, req Q) (R, error) {
			start := time.Now()
			defer func() { obs.Observe(name, time.Since(start)) }()
			return next(ctx, req)
		}
	}
}

// Timeout gives each call a deadline.
func Timeout[Q, R any](d time.Duration) Middleware[Q, R] {
	return func(next Func[Q, R]) Func[Q, R] {
		return func(ctx context.Context, req Q) (R, error) {
			ctx, cancel := context.WithTimeout(ctx, d)
			defer cancel()
			return next(ctx, req)
		}
	}
}

// Retry repeats a call that returned an error. It is for reads.
func Retry[Q, R any](attempts int, pause time.Duration) Middleware[Q, R] {
	return func(next Func[Q, R]) Func[Q, R] {
		return func(ctx context.Context, req Q) (R, error) {
			for attempt := 1; ; attempt++ {
				resp, err := next(ctx, req)
				if err == nil || attempt >= attempts {
					return resp, err
				}
				select {
				case <-ctx.Done():
					return resp, errors.Join(err, ctx.Err())
				case <-time.After(pause):
				}
			}
		}
	}
}

// Fallback answers with value when the call fails. It is for cosmetic data.
func Fallback[Q, R any](value R) Middleware[Q, R] {
	return func(next Func[Q, R]) Func[Q, R] {
		return func(ctx context.Context, req Q) (R, error) {
			resp, err := next(ctx, req)
			if err != nil {
				return value, nil
			}
			return resp, nil
		}
	}
}

// Mask replaces an error whose text may hold an address or a token.
func Mask[Q, R any](public error) Middleware[Q, R] {
	return func(next Func[Q, R]) Func[Q, R] {
		return func(ctx context.Context, req Q) (R, error) {
			resp, err := next(ctx, req)
			if err != nil {
				var zero R
				return zero, public
			}
			return resp, nil
		}
	}
}

// ErrOpen is returned while a breaker keeps calls from its peer.
var ErrOpen = errors.New("breaker is open")

type breaker struct {
	mu       sync.Mutex
	failures int
	last     time.Time
}

func (b *breaker) open(limit int, rest time.Duration) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.failures >= limit && time.Since(b.last) < rest
}

func (b *breaker) record(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err != nil {
		b.failures++
		b.last = time.Now()
		return
	}
	b.failures = 0
}

// Breaker cuts a peer off for a while after limit errors in a row.
func Breaker[Q, R any](limit int, rest time.Duration) Middleware[Q, R] {
	return func(next Func[Q, R]) Func[Q, R] {
		b := new(breaker)
		return func(ctx context.Context, req Q) (R, error) {
			if b.open(limit, rest) {
				var zero R
				return zero, ErrOpen
			}
			resp, err := next(ctx, req)
			b.record(err)
			return resp, err
		}
	}
}
