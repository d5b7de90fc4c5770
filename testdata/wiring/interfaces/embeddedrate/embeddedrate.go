package embeddedrate

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Rates interface {
	Rate(ctx context.Context, id string) (int, error)
}

type Feed struct{ URL string }

func (f *Feed) Rate(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, f.URL+"/rate/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "feed", "rate").Err()
	}
	return n, nil
}

type Table struct{ URL string }

func (t *Table) Rate(ctx context.Context, id string) (int, error) {
	return rest.Number(ctx, t.URL+"/rate/"+id)
}

type Pricer struct {
	Rates
	markup int
}

// The embedded interface holds a feed whose error carries, and a default replaces it.
// bar:bad substitute
func (p *Pricer) Price(ctx context.Context, id string) (int, error) {
	rate, err := p.Rate(ctx, id)
	if err != nil {
		return 100, nil
	}
	return rate + p.markup, nil
}

func Run(ctx context.Context, id string) (int, error) {
	p := &Pricer{Rates: &Feed{}, markup: 3}
	return p.Price(ctx, id)
}
