package rule

var redispatchDoc = Doc{
	Summary: "An effect that is dispatched again while its outcome is unknown",
	What: "A second dispatch of a call marked `//abstain:effect`, or of a wrapper of one, after the first returned an error or " +
		"an abstention. The repeat may come from a loop, a `goto`, recursion, a `defer`, a second call, or a retry helper or " +
		"library.\n\n" +
		"A resend is accepted once the error has matched one marked `//abstain:unsent`, or when the known result of a call " +
		"marked `//abstain:reconciles` decides on it. A call for another element of a loop is another operation; a fresh " +
		"request id is not.",
	Why: "No response does not mean no commit. A timeout after the bank has booked a payment looks the same as one before, so a " +
		"blind retry pays twice.",
	Given: `
type Bank interface {
	//abstain:effect
	Pay(ctx context.Context, reference string) error

	//abstain:reconciles
	Booked(ctx context.Context, reference string) abstaintype.Outcome[bool]
}`,
	Wrong: `
func settle(ctx context.Context, bank Bank, reference string) error {
	if err := bank.Pay(ctx, reference); err == nil {
		return nil
	}
	return bank.Pay(ctx, reference)
}`,
	Right: `
func settle(ctx context.Context, bank Bank, reference string) error {
	if err := bank.Pay(ctx, reference); err == nil {
		return nil
	}
	booked, abs := bank.Booked(ctx, reference).Get()
	if abs != nil {
		return abs.Err()
	}
	if booked {
		return nil
	}
	return bank.Pay(ctx, reference)
}`,
	Remedy: "Ask the outside world what happened before you send again. If an idempotency key makes a repeat safe, mark the " +
		"function that supplies it `//abstain:idempotent` with that reason.",
	Limits: []string{
		"A call through an interface is an effect only if that method has the mark. `abstainvet audit` shows where it is " +
			"missing.",
		"Two dispatches are judged to be one operation by where their arguments come from. That misses a repeat through two " +
			"parameters or in a second loop, and may report a new operation that is built from the first.",
		"Any known answer from a reconciler may decide a resend, even if it is read backwards. Queues, proxies and restarts " +
			"repeat out of sight. Package `effect` prevents both at run time.",
	},
}
