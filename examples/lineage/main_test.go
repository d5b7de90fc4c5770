package main

func Example() {
	main()
	// Output:
	// 1: "", refers to 0, origins [abstained: not-determinable at bureau without credit-score]
	// 2: "approved", refers to 1, origins []
}
