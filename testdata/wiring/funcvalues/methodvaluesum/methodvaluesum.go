package methodvaluesum

import (
	"context"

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

// The method value returns a carrying error, and the total passes over those regions.
// bar:bad accumulate
func (p *Planner) OnHand(ctx context.Context, regions []string) (int, error) {
	units := 0
	for _, id := range regions {
		n, err := p.count(ctx, id)
		if err != nil {
			continue
		}
		units += n
	}
	return units, nil
}

func NewPlanner(inv *Inventory) *Planner { return &Planner{count: inv.Count} }
