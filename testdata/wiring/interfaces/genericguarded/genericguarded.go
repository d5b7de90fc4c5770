// The generic holder tests the carrying error before it compares the payload.
// bar:good
package genericguarded

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Source interface {
	Score(ctx context.Context, id string) (int, error)
}

type Bureau struct{ URL string }

func (b *Bureau) Score(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, b.URL+"/score/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "bureau", "score").Err()
	}
	return n, nil
}

type Screen[S Source] struct {
	source S
	cutoff int
}

func (s *Screen[S]) Passes(ctx context.Context, id string) (bool, error) {
	points, err := s.source.Score(ctx, id)
	if err != nil {
		return false, err
	}
	return points >= s.cutoff, nil
}

func Run(ctx context.Context, id string) (bool, error) {
	s := &Screen[*Bureau]{source: &Bureau{}, cutoff: 620}
	return s.Passes(ctx, id)
}
