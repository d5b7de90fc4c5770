package assertedonly

import (
	"context"

	"wiring/rest"
)

type Shipper interface {
	Ship(ctx context.Context, id string) error
}

type Courier struct{ URL string }

//abstain:effect
func (c *Courier) Ship(ctx context.Context, id string) error {
	return rest.Post(ctx, c.URL+"/ship/"+id)
}

//abstain:effect
func book(ctx context.Context, id string) error {
	return rest.Post(ctx, "/book/"+id)
}

type Keyed struct{ URL string }

//abstain:idempotent the receiver honours each key once
func (k *Keyed) Ship(ctx context.Context, id string) error {
	return book(ctx, id+"?once="+id)
}

var _ Shipper = (*Courier)(nil)

type Warehouse struct{ shipper Shipper }

func NewWarehouse(s Shipper) *Warehouse { return &Warehouse{shipper: s} }

// Nothing is wired in, so the type that is asserted to be a Shipper is the target, and it is an effect.
// bar:bad redispatch
func (w *Warehouse) Release(ctx context.Context, id string) error {
	if err := w.shipper.Ship(ctx, id); err == nil {
		return nil
	}
	return w.shipper.Ship(ctx, id)
}
