package poolsum

import (
	"context"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func usage(ctx context.Context, id string) (int, error) {
	n, err := rest.Number(ctx, "/usage/"+id)
	if err != nil {
		return 0, abstaintype.Wrap(err, abstaintype.NotDeterminable, "usage", "usage").Err()
	}
	return n, nil
}

type result struct {
	units int
	err   error
}

func work(ctx context.Context, jobs <-chan string, out chan<- result) {
	for id := range jobs {
		n, err := usage(ctx, id)
		out <- result{units: n, err: err}
	}
}

// The workers put carrying errors into the results, and the total skips those.
// bar:bad accumulate
func Total(ctx context.Context, meters []string) (int, error) {
	jobs := make(chan string, len(meters))
	out := make(chan result)
	for range 4 {
		go work(ctx, jobs, out)
	}
	for _, id := range meters {
		jobs <- id
	}
	close(jobs)
	total := 0
	for range meters {
		r := <-out
		if r.err != nil {
			continue
		}
		total += r.units
	}
	return total, nil
}
