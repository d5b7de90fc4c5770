package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/layeredpreview/acme"
	"wiring/programs/layeredpreview/app"
)

func main() {
	if err := app.Start(context.Background(), app.Config{Provider: &acme.Preview{}}, os.Args[1]); err != nil {
		log.Fatal(err)
	}
	bank := &acme.Bank{}
	if err := bank.Pay(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
