// The adapter that main wires in returns a carrying error, and the domain substitutes a default.
// bar:bad substitute
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"wiring/programs/repodefault/adapter"
	"wiring/programs/repodefault/lending"
)

func main() {
	limits := lending.Limits{Incomes: adapter.NewIncomes(os.Getenv("PAYROLL"))}
	limit, err := limits.For(context.Background(), os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(limit)
}
