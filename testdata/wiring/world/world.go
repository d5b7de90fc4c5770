// Package world holds the marked functions that the cases of package styles wire in.
package world

import (
	"context"
	"log/slog"

	"github.com/abstainvet/abstainvet/abstaintype"
	"wiring/rest"
)

type Tool func(ctx context.Context, id string) error

//abstain:effect
func Refund(ctx context.Context, id string) error { return rest.Post(ctx, "/refund/"+id) }

func Search(ctx context.Context, id string) error { return rest.Probe(ctx, "/search/"+id) }

//abstain:adverse
func Ban(ctx context.Context, id string) error { return rest.Post(ctx, "/ban/"+id) }

func Rating(ctx context.Context, id string) abstaintype.Outcome[int] {
	n, err := rest.Number(ctx, "/rating/"+id)
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "rating", "bureau"))
	}
	return abstaintype.Known(n)
}

// Score's error carries.
func Score(ctx context.Context, id string) (int, error) {
	n, abs := Rating(ctx, id).Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return n, nil
}

// Count's error is ordinary.
func Count(ctx context.Context, id string) (int, error) { return rest.Number(ctx, "/count/"+id) }

// Verify's error carries.
func Verify(ctx context.Context, id string) error {
	_, err := Score(ctx, id)
	return err
}

type Payer interface {
	Pay(ctx context.Context, id string) error
}

type Bank struct{ URL string }

//abstain:effect
func (b *Bank) Pay(ctx context.Context, id string) error { return rest.Post(ctx, b.URL+id) }

type Sandbox struct{}

func (Sandbox) Pay(ctx context.Context, id string) error { return rest.Probe(ctx, id) }

func Retry(next Tool) Tool {
	return func(ctx context.Context, id string) (err error) {
		for range 3 {
			if err = next(ctx, id); err == nil {
				return nil
			}
		}
		return err
	}
}

func Logged(next Tool) Tool {
	return func(ctx context.Context, id string) error {
		err := next(ctx, id)
		slog.Info("called", "id", id, "err", err)
		return err
	}
}
