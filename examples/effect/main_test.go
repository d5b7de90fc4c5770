package main

func Example() {
	main()
	// Output:
	// abstained: unknown at dispatch without provider-response for "charge"
	// abstained: unknown at effect without provider-response for "charge", from unknown at dispatch without provider-response for "charge"
	// effect: operation "charge-again": another operation of the task is open: abstained: unknown at effect without provider-response for "charge", from unknown at dispatch without provider-response for "charge"
	// committed - payments made: map[charge:1]
}
