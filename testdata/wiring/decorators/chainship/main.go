// A chain puts the retry round an effect.
// bar:bad redispatch
package main

import (
	"context"
	"log"
	"log/slog"
	"os"
	"slices"
	"time"

	"wiring/rest"
)

type Job func(ctx context.Context, id string) error

func stock(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/stock/"+id)
}

//abstain:effect
func ship(ctx context.Context, id string) error {
	return rest.Post(ctx, "/ship/"+id)
}

func Chain(job Job, layers ...func(Job) Job) Job {
	for _, layer := range slices.Backward(layers) {
		job = layer(job)
	}
	return job
}

func Again(next Job) Job {
	return func(ctx context.Context, id string) error {
		var err error
		for attempt := range 3 {
			if err = next(ctx, id); err == nil {
				return nil
			}
			time.Sleep(time.Second << attempt)
		}
		return err
	}
}

func Traced(next Job) Job {
	return func(ctx context.Context, id string) error { slog.Info("job", "id", id); return next(ctx, id) }
}

func main() {
	jobs := map[string]Job{
		"stock": Chain(stock, Traced, Again),
		"ship":  Chain(ship, Traced, Again),
	}
	if err := jobs[os.Args[1]](context.Background(), os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
