// An option installs an adverse method value as the hook of the abstaining path.
// bar:bad penalty
package main

import (
	"context"
	"log"
	"os"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Accounts struct{ URL string }

//abstain:adverse
func (a *Accounts) Freeze(id string) {
	log.Printf("accounts: freeze %s", id)
}

func (a *Accounts) Remind(id string) {
	log.Printf("accounts: noted %s", id)
}

func risk(ctx context.Context, id string) abstaintype.Outcome[int] {
	n, err := rest.Number(ctx, "/risk/"+id)
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "risk", "risk"))
}

type Guard struct{ onRisky, onUnknown func(string) }

type Option func(*Guard)

func OnRisky(f func(string)) Option { return func(g *Guard) { g.onRisky = f } }

func OnUnknown(f func(string)) Option { return func(g *Guard) { g.onUnknown = f } }

func (g *Guard) Inspect(ctx context.Context, id string) error {
	level, abs := risk(ctx, id).Get()
	if abs != nil {
		g.onUnknown(id)
		return abs.Err()
	}
	if level > 7 {
		g.onRisky(id)
	}
	return nil
}

func NewGuard(opts ...Option) *Guard {
	g := &Guard{}
	for _, opt := range opts {
		opt(g)
	}
	return g
}

func main() {
	accounts := &Accounts{}
	g := NewGuard(OnRisky(accounts.Freeze), OnUnknown(accounts.Freeze))
	if err := g.Inspect(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
