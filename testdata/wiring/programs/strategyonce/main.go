// The runner that main chooses calls its argument once, and the retrying one is never converted.
// bar:good
package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/strategyonce/payroll"
	"wiring/programs/strategyonce/runners"
)

func main() {
	clerk := &payroll.Clerk{Runner: runners.Direct{}}
	if err := clerk.PaySalary(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
