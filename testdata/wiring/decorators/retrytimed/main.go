// A timing decorator passes on the mark of the effect, so the retry round it is a repeat.
// bar:bad redispatch
package main

import (
	"context"
	"log"
	"log/slog"
	"os"
	"time"

	"wiring/rest"
)

type Step func(ctx context.Context, id string) error

func fetchManifest(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/fetchmanifest/"+id)
}

//abstain:effect
func deploy(ctx context.Context, id string) error {
	return rest.Post(ctx, "/deploy/"+id)
}

func Timed(name string, next Step) Step {
	return func(ctx context.Context, id string) error {
		start := time.Now()
		defer func() { slog.Info(name, "took", time.Since(start)) }()
		return next(ctx, id)
	}
}

func Persist(next Step) Step {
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

func main() {
	fetch := Persist(Timed("fetch", fetchManifest))
	apply := Persist(Timed("deploy", deploy))
	if err := fetch(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
	if err := apply(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
