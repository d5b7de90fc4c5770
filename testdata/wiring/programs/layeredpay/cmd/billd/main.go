package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/layeredpay/acme"
	"wiring/programs/layeredpay/app"
)

func main() {
	if err := app.Start(context.Background(), app.Config{Provider: &acme.Bank{}}, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
