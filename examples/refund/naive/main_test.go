package main

// A refusal, a reply that is cut off and a failed lookup each become a denial, and a lost response is paid twice.
func Example() {
	main()
	// Output:
	// A-101 refunded
	// A-102 denied
	// A-103 denied
	// A-104 denied
	// A-105 denied
	// A-106 refunded
	// paid: [A-101 A-106 A-106]
}
