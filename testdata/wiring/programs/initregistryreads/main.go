// The package registers only its read, and its effect is called directly.
// bar:good
package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/initregistryreads/forge"
	"wiring/programs/initregistryreads/toolbox"
)

func main() {
	name := forge.DefaultTool
	if len(os.Args) > 2 {
		name = os.Args[2]
	}
	if err := toolbox.Call(context.Background(), name, os.Args[1]); err != nil {
		log.Fatal(err)
	}
	merge := &forge.Merge{}
	if err := merge.Invoke(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
