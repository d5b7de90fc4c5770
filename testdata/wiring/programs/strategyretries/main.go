// The runner that main chooses calls its argument again after a failure, and is handed an effect.
// bar:bad redispatch
package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/strategyretries/payroll"
	"wiring/programs/strategyretries/runners"
)

func main() {
	clerk := &payroll.Clerk{Runner: runners.Backoff{}}
	if err := clerk.PaySalary(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
