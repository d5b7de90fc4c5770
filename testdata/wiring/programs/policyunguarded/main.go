// The policy that main wires in compares the payload that it is handed without a test.
// bar:bad compare,substitute
package main

import (
	"context"
	"fmt"
	"os"

	"wiring/programs/policyunguarded/gate"
	"wiring/programs/policyunguarded/rules"
)

func main() {
	g := &gate.Gate{Policy: rules.Cutoff{Min: 50}}
	fmt.Println(g.Admit(context.Background(), os.Args[1]))
}
