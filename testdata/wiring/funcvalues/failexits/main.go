// No target of the failure hook returns, so the payload is guarded.
// bar:good
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"wiring/rest"

	"github.com/abstainvet/abstainvet/abstaintype"
)

func headroom(ctx context.Context, id string) abstaintype.Outcome[int] {
	n, err := rest.Number(ctx, "/headroom/"+id)
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "headroom", "headroom"))
}

func exit(abs *abstaintype.Abstention) { log.Fatal(abs) }

func crash(abs *abstaintype.Abstention) { panic(abs.Err()) }

type Preflight struct{ fail func(*abstaintype.Abstention) }

func (p *Preflight) Check(ctx context.Context, id string) {
	free, abs := headroom(ctx, id).Get()
	if abs != nil {
		p.fail(abs)
	}
	if free < 10 {
		fmt.Println("nearly full")
	}
}

func main() {
	p := &Preflight{fail: exit}
	if os.Getenv("DEBUG") != "" {
		p.fail = crash
	}
	p.Check(context.Background(), os.Args[1])
}
