package main

func Example() {
	main()
	// Output:
	// abstained: unknown at dispatch without provider-response for "order-7"
	// abstained: unknown at effect without provider-response for "order-7", from unknown at dispatch without provider-response for "order-7"
	// committed - payments made: 1
}
