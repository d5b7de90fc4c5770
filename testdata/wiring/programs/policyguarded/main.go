// The policy that main wires in tests the abstention that it is handed with the payload.
// bar:good
package main

import (
	"context"
	"fmt"
	"os"

	"wiring/programs/policyguarded/gate"
	"wiring/programs/policyguarded/rules"
)

func main() {
	g := &gate.Gate{Policy: rules.Cutoff{Min: 50}}
	fmt.Println(g.Admit(context.Background(), os.Args[1]))
}
