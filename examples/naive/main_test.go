package main

// One lost response is paid twice, silence costs the settler its standing,
// and its withheld payouts shut off the refunds that it would have made.
func Example() {
	main()
	// Output:
	// bank ledger for p4: [row-1 row-2]
	// standing of the silent settler: 9 of 10
	// payout: abstained: non-execution at gate without payout
	// payout: abstained: non-execution at gate without payout
	// payout: abstained: non-execution at gate without payout
	// refund: circuit breaker is open
}
