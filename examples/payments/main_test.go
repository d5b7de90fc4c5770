package main

func Example() {
	main()
	// Output:
	// # The settler withholds payouts
	// withholding [payout]     admitted
	// payout p1                abstained: dispatch-authority (no peer-execution at admit)
	// payout p2                abstained: dispatch-authority (no peer-execution at admit)
	// payout p3                abstained: dispatch-authority (no peer-execution at admit)
	// router on settler        breaker closed, 0 sent, 0 faults
	// refund r1                paid, row-1
	// withholding []           admitted
	// payout p1                paid, row-2
	// router on settler        breaker closed, 2 sent, 0 faults
	//
	// # The bank commits a payment and its response is lost
	// payout p4                abstained: unknown (no provider-response at dispatch)
	// payout p4                abstained: unknown (no provider-response at dispatch)
	// p4 under a new id        abstained: unknown (no provider-response at dispatch)
	// p4 after a restart       [intended dispatched unknown reconciled]
	// payout p4                paid, row-3
	// bank ledger for p4       [row-3]
	// router on settler        breaker closed, 6 sent, 0 faults
	//
	// # A claim waits for an acceptance that does not come
	// claim unanswered         abstained: pending (no acceptance at await-acceptance)
	// two hours later          abstained: not-determinable (no acceptance at await-acceptance)
	// late answer              contested, in a new entry; the gate is provisionally-granting
	// settler's standing       allowance 10, suspended false
	//
	// # Each input goes missing in turn
	// swap s1                  abstained: no-admissible-counterparty (no counterparty-class at route)
	// claim unrecorded         abstained: not-determinable (no lineage at determine)
	// claim from-last-year     abstained: pending (no policy-in-force at resolve-policy)
	// claim by-a-stranger      abstained: not-determinable (no origin-equivalence-class at compare-origins)
	// claim on-a-newcomer      abstained: not-determinable (no replenishment-register at draw-allowance)
	// claim without-a-reason   upheld, magnitude 0.5
	// claim complete           upheld, magnitude 2
	// settler's standing       allowance 7.5, suspended false
	// router's lineage         26 entries verified
	// entry 15                 hear ← review ← resolve-policy, which had no policy-in-force
	//
	// # An UNKNOWN passes its deadline
	// payout p5                abstained: unknown (no provider-response at dispatch)
	// escalated                p5 is still unknown after 1 dispatch
	// continue task p5         abstained: unknown (no provider-response at dispatch)
	// bank ledger for p5       [row-4]
	//
	// # The settler really goes down
	// refund r2                abstained: unknown (no peer-response at execute)
	// refund r3                abstained: unknown (no peer-response at execute)
	// refund r4                abstained: unknown (no peer-response at execute)
	// router on settler        breaker open, 10 sent, 3 faults
}
