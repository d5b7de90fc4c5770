// The decorator flattens errors, and is given a function whose error carries.
// bar:bad discard
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Check func(ctx context.Context, id string) error

func creditClear(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, "/creditclear/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "creditclear", "creditclear").Err()
	}
	return nil
}

func emailValid(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/emailvalid/"+id)
}

func Named(name string, next Check) Check {
	return func(ctx context.Context, id string) error {
		if err := next(ctx, id); err != nil {
			return fmt.Errorf("%s: %v", name, err)
		}
		return nil
	}
}

func main() {
	for _, check := range []Check{Named("email", emailValid), Named("credit", creditClear)} {
		if err := check(context.Background(), os.Args[1]); err != nil {
			log.Fatal(err)
		}
	}
}
