package rule

var discardDoc = Doc{
	Summary: "An abstention that is ignored, dropped or replaced",
	What: "- A result that may hold an abstention, and that nothing looks at.\n" +
		"- An abstaining path that does not return, store, send, record or log the abstention.\n" +
		"- An abstaining path that replaces it with an abstention, an error or a response body that does not carry it, as `%v` " +
		"does where `%w` would.",
	Why: "The record says which input was missing, at which stage and when. Without it a caller takes the abstention for " +
		"success or for an ordinary failure, and retries, counts or denies.",
	Given: `
// fee asks a payment processor, which may have no answer.
var fee func(id string) abstaintype.Outcome[int]`,
	Wrong: `
func quote(id string) (int, error) {
	cents, abs := fee(id).Get()
	if abs != nil {
		return 0, fmt.Errorf("quote %s: %v", id, abs.Err())
	}
	return cents, nil
}`,
	Right: `
func quote(id string) (int, error) {
	cents, abs := fee(id).Get()
	if abs != nil {
		return 0, fmt.Errorf("quote %s: %w", id, abs.Err())
	}
	return cents, nil
}`,
	Remedy: "Wrap with `%w`, link with `Through`, or give the abstention to `New` as a cause. If your own logger records it, list " +
		"that under `sinks` in the configuration.",
	Limits: []string{
		"Only direct calls show that an error may hold an abstention. For an interface method or a field, say so with " +
			"`//abstain:carries`. An error from an unknown function value or from a channel is taken to be ordinary.",
		"When a struct is read from a channel or a field, the values beside its abstention are not treated as payloads.",
	},
}
