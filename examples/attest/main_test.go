package main

func Example() {
	main()
	// Output:
	// abstained: dispatch-authority at dispatch without payout for "settler", from non-execution at admit without peer-execution for "settler"
	// may send refund
}
