package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/manytargets/profile"
	"wiring/programs/manytargets/stores"
)

func main() {
	if err := profile.NewService(&stores.Primary{}).Open(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
