// Payments plays a story on loopback, over real HTTP with SQLite and a circuit breaker,
// and prints what it observes. abstainvet reports nothing on it; compare ../naive.
//
//	orchestrator → router → settler → bank
//
// The router forwards jobs and reviews claims. The settler pays through the bank.
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	dir, err := os.MkdirTemp("", "payments")
	if err != nil {
		return err
	}
	w := newWorld(dir, out)
	err = w.start(ctx)
	if err == nil {
		err = w.play(ctx)
	}
	return errors.Join(err, w.close(), os.RemoveAll(dir))
}
