package main

func Example() {
	main()
	// Output:
	// abstained: pending at resolve-policy without policy-in-force for "old"
	// magnitude without a reason-type: 0.5
}
