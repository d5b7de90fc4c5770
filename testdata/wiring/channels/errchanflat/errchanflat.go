package errchanflat

import (
	"context"
	"fmt"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func screen(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, "/screen/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "screen", "screen").Err()
	}
	return nil
}

// A goroutine sends a carrying error, and the receiver flattens it.
// bar:bad discard
func Screen(ctx context.Context, id string) error {
	done := make(chan error, 1)
	go func() { done <- screen(ctx, id) }()
	if err := <-done; err != nil {
		return fmt.Errorf("screening %s: %v", id, err)
	}
	return nil
}
