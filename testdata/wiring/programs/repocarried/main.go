// The adapter that main wires in returns a carrying error, and the domain wraps it.
// bar:good
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"wiring/programs/repocarried/adapter"
	"wiring/programs/repocarried/lending"
)

func main() {
	limits := lending.Limits{Incomes: adapter.NewIncomes(os.Getenv("PAYROLL"))}
	limit, err := limits.For(context.Background(), os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(limit)
}
