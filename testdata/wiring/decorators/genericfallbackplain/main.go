// The generic decorator yields a default only for a lookup whose errors are ordinary.
// bar:good
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Lookup[T any] func(ctx context.Context, id string) (T, error)

func creditLimit(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, "/creditlimit/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "creditlimit", "creditlimit").Err()
	}
	return n, nil
}

func pageSize(ctx context.Context, id string) (int, error) {
	return rest.Number(ctx, "/pagesize/"+id)
}

func OrDefault[T any](next Lookup[T], fallback T) Lookup[T] {
	return func(ctx context.Context, id string) (T, error) {
		v, err := next(ctx, id)
		if err != nil {
			return fallback, nil
		}
		return v, nil
	}
}

func main() {
	size := OrDefault(pageSize, 50)
	limit := Lookup[int](creditLimit)
	n, err := size(context.Background(), os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	cents, err := limit(context.Background(), os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(n, cents)
}
