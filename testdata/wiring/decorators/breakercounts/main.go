// The breaker counts the carrying error of what it wraps as a failure.
// bar:bad penalty
package main

import (
	"context"
	"errors"
	"log"
	"os"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Peer interface {
	Ask(ctx context.Context, id string) error
}

type Remote struct{ URL string }

func (r *Remote) Ask(ctx context.Context, id string) error {
	if err := rest.Probe(ctx, r.URL+"/ask/"+id); err != nil {
		return abstaintype.Wrap(err, abstaintype.NotDeterminable, "remote", "ask").Err()
	}
	return nil
}

type Breaker struct {
	next     Peer
	failures int
}

func (b *Breaker) Ask(ctx context.Context, id string) error {
	if b.failures > 5 {
		return errors.New("circuit open")
	}
	err := b.next.Ask(ctx, id)
	if err != nil {
		b.failures++
	}
	return err
}

func main() {
	var peer Peer = &Breaker{next: &Remote{}}
	if err := peer.Ask(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
