package stores

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Primary struct{ URL string }

func (p *Primary) Load(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, p.URL+"/load/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "primary", "load").Err()
	}
	return nil
}

type Replica struct{ URL string }

func (r *Replica) Load(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, r.URL+"/load/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "replica", "load").Err()
	}
	return nil
}
