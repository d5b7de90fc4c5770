package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/sharedretry/booking"
	"wiring/programs/sharedretry/resilience"
	"wiring/programs/sharedretry/travel"
)

func main() {
	air := &travel.Airline{}
	flow := booking.Flow{Check: resilience.Retry(air.Seats), Buy: resilience.Retry(air.Ticket)}
	if err := flow.Book(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
