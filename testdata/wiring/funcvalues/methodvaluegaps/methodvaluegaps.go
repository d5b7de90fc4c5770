package methodvaluegaps

import (
	"context"
	"errors"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Inventory struct{ URL string }

func (i *Inventory) Count(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, i.URL+"/count/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "inventory", "count").Err()
	}
	return n, nil
}

type Planner struct {
	count func(context.Context, string) (int, error)
}

// The method value returns a carrying error, and the total is returned with every gap.
// bar:good
func (p *Planner) OnHand(ctx context.Context, regions []string) (int, error) {
	var gaps []error
	units := 0
	for _, id := range regions {
		n, err := p.count(ctx, id)
		if err != nil {
			gaps = append(gaps, err)
			continue
		}
		units += n
	}
	return units, errors.Join(gaps...)
}

func NewPlanner(inv *Inventory) *Planner { return &Planner{count: inv.Count} }
