package packagevar

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func liveTax(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, "/livetax/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "livetax", "livetax").Err()
	}
	return n, nil
}

func storedDiscount(ctx context.Context, id string) (int, error) {
	return rest.Number(ctx, "/storeddiscount/"+id)
}

var taxFor, discountFor func(context.Context, string) (int, error)

func init() {
	taxFor = liveTax
	discountFor = storedDiscount
}

// The package variable is set to a function whose error carries, and a default replaces it.
// bar:bad substitute
func Total(ctx context.Context, id string, net int) (int, error) {
	discount, err := discountFor(ctx, id)
	if err != nil {
		discount = 0
	}
	tax, err := taxFor(ctx, id)
	if err != nil {
		tax = 20
	}
	return net - discount + tax, nil
}
