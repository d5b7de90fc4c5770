package origins

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"os"
	"strconv"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/gateway"
)

// Both ways of not arriving abstain.
// bar:good
func Next[T any](ctx context.Context, in <-chan T) at.Outcome[T] {
	select {
	case v := <-in:
		return at.Known(v)
	case <-time.After(time.Second):
		return at.Abstain[T](at.New(at.Pending, "next", "item"))
	case <-ctx.Done():
		return at.Abstain[T](at.Wrap(ctx.Err(), at.NotDeterminable, "next", "item"))
	}
}

// No rows is one specific error.
// bar:good
func (r *Repo) Loans(ctx context.Context, id string) at.Outcome[int] {
	var n int
	switch err := r.db.QueryRowContext(ctx, "select n from loans where id = ?", id).Scan(&n); err {
	case nil:
		return at.Known(n)
	case sql.ErrNoRows:
		return at.Known(0)
	default:
		return at.Abstain[int](at.Wrap(err, at.NotDeterminable, "repo", "loans"))
	}
}

// A missing file is one specific error.
// bar:good
func OptedOut(path string) at.Outcome[bool] {
	if _, err := os.Stat(path); err != nil {
		if errors.Is(err, os.ErrNotExist) {
			return at.Known(false)
		}
		return at.Abstain[bool](at.Wrap(err, at.NotDeterminable, "optout", "marker"))
	}
	return at.Known(true)
}

// A parse error is about an input that did arrive.
// bar:good
func Numeric(text string) at.Outcome[bool] {
	_, err := strconv.ParseFloat(text, 64)
	return at.Known(err == nil)
}

// It does not return an outcome.
// bar:good
func Banner(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		return "welcome"
	}
	return string(data)
}

// The Known comes after a reconciler's known result.
// bar:good
func Status(ctx context.Context, pay gateway.Payment) at.Outcome[string] {
	if _, err := gateway.Send(ctx, pay); err != nil {
		landed, abs := gateway.Landed(ctx, pay.ID).Get()
		if abs != nil {
			return at.Abstain[string](abs)
		}
		if !landed {
			return at.Known("failed")
		}
	}
	return at.Known("sent")
}

// The timer only paces the polling; the Known derives from the input.
// bar:good
func (r *Repo) Paced(ctx context.Context, symbol string) at.Outcome[float64] {
	for {
		select {
		case <-ctx.Done():
			return at.Abstain[float64](at.Wrap(ctx.Err(), at.Pending, "paced", "price"))
		case <-time.After(time.Second):
			if v, err := r.feed.Price(ctx, symbol); err == nil {
				return at.Known(v)
			}
		}
	}
}

// The failed cache write does not decide the result.
// bar:good
func Memoised(path string, v int) at.Outcome[int] {
	if err := os.WriteFile(path, []byte(strconv.Itoa(v)), 0o600); err != nil {
		log.Print(err)
	}
	return at.Known(v)
}

// An error of one specific type has matched.
// bar:good
func Accepted(ctx context.Context, pay gateway.Payment) at.Outcome[bool] {
	_, err := gateway.Send(ctx, pay)
	if _, ok := errors.AsType[*gateway.InvalidError](err); ok {
		return at.Known(false)
	}
	if err != nil {
		return at.Abstain[bool](at.Wrap(err, at.Unknown, "accept", "receipt"))
	}
	return at.Known(true)
}
