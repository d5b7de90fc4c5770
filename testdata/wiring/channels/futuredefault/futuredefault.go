package futuredefault

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func shippingCost(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, "/shippingcost/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "shippingcost", "shippingcost").Err()
	}
	return n, nil
}

type reply struct {
	cents int
	err   error
}

func start(ctx context.Context, id string) <-chan reply {
	ch := make(chan reply, 1)
	go func() { cents, err := shippingCost(ctx, id); ch <- reply{cents, err} }()
	return ch
}

// The reply holds a carrying error, and a default is returned in its place.
// bar:bad substitute
func Shipping(ctx context.Context, id string) (int, error) {
	r := <-start(ctx, id)
	if r.err != nil {
		return 499, nil
	}
	return r.cents, nil
}
