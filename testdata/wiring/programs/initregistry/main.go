// A package registers an effect in its init, and the runner retries every registered tool.
// bar:bad redispatch
package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/initregistry/forge"
	"wiring/programs/initregistry/toolbox"
)

func main() {
	name := forge.DefaultTool
	if len(os.Args) > 2 {
		name = os.Args[2]
	}
	if err := toolbox.Call(context.Background(), name, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
