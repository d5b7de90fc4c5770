// An effect is sent down the queue whose worker retries each job.
// bar:bad redispatch
package main

import (
	"context"
	"log"
	"os"
	"time"

	"wiring/rest"
)

type Job func(ctx context.Context, id string) error

//abstain:effect
func payout(ctx context.Context, id string) error {
	return rest.Post(ctx, "/payout/"+id)
}

func warmCache(ctx context.Context, id string) error {
	return rest.Probe(ctx, "/warmcache/"+id)
}

type Pool struct{ retried, once chan Job }

func (p *Pool) NextRetried(ctx context.Context, id string) error {
	job := <-p.retried
	var err error
	for attempt := range 3 {
		if err = job(ctx, id); err == nil {
			return nil
		}
		time.Sleep(time.Second << attempt)
	}
	return err
}

func (p *Pool) NextOnce(ctx context.Context, id string) error {
	job := <-p.once
	return job(ctx, id)
}

func main() {
	p := &Pool{retried: make(chan Job, 2), once: make(chan Job, 2)}
	p.retried <- payout
	p.once <- warmCache
	if err := p.NextRetried(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
	if err := p.NextOnce(context.Background(), os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
