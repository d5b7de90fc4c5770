package main

import (
	"context"
	"log"
	"os"

	"wiring/programs/sharedretryread/booking"
	"wiring/programs/sharedretryread/resilience"
	"wiring/programs/sharedretryread/travel"
)

func main() {
	air := &travel.Airline{}
	flow := booking.Flow{Check: resilience.Retry(air.Seats), Buy: air.Ticket}
	if err := flow.Book(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
