package main

func Example() {
	main()
	// Output:
	// # HELP effect_late_operations Open operations past their deadline or window.
	// # TYPE effect_late_operations gauge
	// effect_late_operations{provider="bank",status="intended"} 1
	// # HELP effect_oldest_operation_age_seconds Age of the oldest open operation.
	// # TYPE effect_oldest_operation_age_seconds gauge
	// effect_oldest_operation_age_seconds{provider="bank",status="intended"} 90
	// # HELP effect_open_operations Operations that are not settled.
	// # TYPE effect_open_operations gauge
	// effect_open_operations{provider="bank",status="intended"} 1
	// # HELP effect_records_readable 1 if every open record could be read.
	// # TYPE effect_records_readable gauge
	// effect_records_readable 1
}
