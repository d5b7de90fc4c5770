// The adverse subscriber is on the list for low scores, and the other list has its own members.
// bar:good
package main

import (
	"context"
	"log"
	"os"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func score(ctx context.Context, id string) abstaintype.Outcome[int] {
	n, err := rest.Number(ctx, "/score/"+id)
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "score", "score"))
}

//abstain:adverse
func closeAccount(id string) {
	log.Printf("closeaccount: closeaccount %s", id)
}

func askForDocuments(id string) {
	log.Printf("askfordocuments: noted %s", id)
}

type Bus struct{ low, unscored []func(string) }

func (b *Bus) OnLow(f func(string)) { b.low = append(b.low, f) }

func (b *Bus) OnUnscored(f func(string)) { b.unscored = append(b.unscored, f) }

func (b *Bus) publishLow(id string) {
	for _, f := range b.low {
		f(id)
	}
}

func (b *Bus) publishUnscored(id string) {
	for _, f := range b.unscored {
		f(id)
	}
}

func assess(ctx context.Context, id string, bus *Bus) error {
	points, abs := score(ctx, id).Get()
	if abs != nil {
		bus.publishUnscored(id)
		return abs.Err()
	}
	if points < 300 {
		bus.publishLow(id)
	}
	return nil
}

func main() {
	bus := &Bus{}
	bus.OnUnscored(askForDocuments)
	bus.OnLow(closeAccount)
	if err := assess(context.Background(), os.Args[1], bus); err != nil {
		log.Fatal(err)
	}
}
