// Retry is given only a read, and the effect is merely logged.
// bar:good
package main

import (
	"context"
	"log"
	"log/slog"
	"os"
	"time"

	"wiring/rest"
)

type Tool func(ctx context.Context, id string) error

func search(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/search/"+id)
}

//abstain:effect
func refund(ctx context.Context, id string) error {
	return rest.Post(ctx, "/refund/"+id)
}

func Retry(next Tool) Tool {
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

func Logged(next Tool) Tool {
	return func(ctx context.Context, id string) error { slog.Info("tool call", "id", id); return next(ctx, id) }
}

func main() {
	tools := map[string]Tool{"search": Retry(search), "refund": Logged(refund)}
	if err := tools[os.Args[1]](context.Background(), os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
