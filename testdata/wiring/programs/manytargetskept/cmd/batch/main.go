package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/manytargetskept/profile"
	"wiring/programs/manytargetskept/stores"
)

func main() {
	svc := profile.NewService(&stores.Replica{})
	for _, id := range os.Args[1:] {
		if err := svc.Open(context.Background(), id); err != nil {
			log.Fatal(err)
		}
	}
}
