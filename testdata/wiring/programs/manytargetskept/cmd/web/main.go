package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/manytargetskept/profile"
	"wiring/programs/manytargetskept/stores"
)

func main() {
	if err := profile.NewService(&stores.Primary{}).Open(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
