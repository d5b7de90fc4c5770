package origins

import (
	"context"
	"errors"
	"log"
	"net"
	"os"
	"strings"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/gateway"
)

// A cancelled wait yields a known zero.
// bar:bad fabricate
func Wait(ctx context.Context, in <-chan int) at.Outcome[int] {
	select {
	case v := <-in:
		return at.Known(v)
	case <-ctx.Done():
		return at.Known(0)
	}
}

// A timer case leaves the local at its default.
// bar:bad fabricate
func Approval(answers <-chan bool) at.Outcome[bool] {
	timer := time.NewTimer(time.Minute)
	defer timer.Stop()
	approved := false
	select {
	case approved = <-answers:
	case <-timer.C:
	}
	return at.Known(approved)
}

// Any database error becomes a known zero.
// bar:bad fabricate
func (r *Repo) Arrears(id string) at.Outcome[int] {
	var n int
	if err := r.db.QueryRow("select n from arrears where id = ?", id).Scan(&n); err != nil {
		return at.Known(0)
	}
	return at.Known(n)
}

// The Known is computed from the error.
// bar:bad fabricate
func Reachable(addr string) at.Outcome[bool] {
	_, err := net.LookupHost(addr)
	return at.Known(err == nil)
}

// A timeout is not a specific error that excuses it.
// bar:bad fabricate
func (r *Repo) Quote(ctx context.Context, symbol string) at.Outcome[float64] {
	v, err := r.feed.Price(ctx, symbol)
	if errors.Is(err, context.DeadlineExceeded) {
		return at.Known(1.0)
	}
	if err != nil {
		return at.Abstain[float64](at.Wrap(err, at.NotDeterminable, "quote", "price"))
	}
	return at.Known(v)
}

// An effect's error is reported as a known failure.
// bar:bad fabricate
func Delivered(m gateway.Mailer, to string) at.Outcome[string] {
	status := "sent"
	if err := m.Post(to); err != nil {
		status = "failed"
	}
	return at.Known(status)
}

// An unreadable file becomes an empty list.
// bar:bad fabricate
func Denylist(path string) at.Outcome[[]string] {
	data, err := os.ReadFile(path)
	if err != nil {
		log.Print(err)
		return at.Known[[]string](nil)
	}
	return at.Known(strings.Fields(string(data)))
}

// The returned closure makes up a value when its call fails.
// bar:bad fabricate
func Defaulting[T any](load func(context.Context) (T, error), fallback T) func(context.Context) at.Outcome[T] {
	return func(ctx context.Context) at.Outcome[T] {
		v, err := load(ctx)
		if err != nil {
			return at.Known(fallback)
		}
		return at.Known(v)
	}
}

// The Known is on the side where the specific error has not matched.
// bar:bad fabricate
func (r *Repo) Listed(ctx context.Context, symbol string) at.Outcome[bool] {
	_, err := r.feed.Price(ctx, symbol)
	switch {
	case err == nil:
		return at.Known(true)
	case errors.Is(err, ErrDelisted):
		return at.Abstain[bool](at.Wrap(err, at.NoCounterparty, "listing", "price"))
	default:
		return at.Known(false)
	}
}
