package rule

var penaltyDoc = Doc{
	Summary: "An abstention that counts against somebody",
	What: "An abstaining path that does harm because of the abstention:\n\n" +
		"- it changes a counter or a score that outlives the function;\n" +
		"- it calls, writes or yields something marked `//abstain:adverse` or named by `//abstain:forecloses`, directly or " +
		"through calls;\n" +
		"- it runs inside a circuit breaker or the like, which counts its carrying error as a failure;\n" +
		"- it uses the number of abstentions as a magnitude.",
	Why: "An abstention says that nothing was determined, so it is evidence against nobody. A breaker that trips on a peer's " +
		"deliberate pause cuts off a healthy service, and a denial for a missing score punishes the applicant for the bureau's " +
		"outage.",
	Given: `
// score asks a credit bureau, which may have no answer.
var score func(id string) abstaintype.Outcome[int]

//abstain:adverse
func decline(id string) { log.Print("declined ", id) }`,
	Wrong: `
func review(id string) error {
	points, abs := score(id).Get()
	if abs != nil {
		decline(id)
		return abs.Err()
	}
	if points < 600 {
		decline(id)
	}
	return nil
}`,
	Right: `
func review(id string) error {
	points, abs := score(id).Get()
	if abs != nil {
		return abs.Err()
	}
	if points < 600 {
		decline(id)
	}
	return nil
}`,
	Remedy: "Carry the abstention out and leave the consequence to a known result. To count abstentions, use a metric labelled " +
		"with their class, stage or input. Tell a breaker to exclude them, as gobreaker's `IsExcluded` does.",
	Limits: []string{
		"A call through an interface hides the implementation's marks and counters. Put `//abstain:adverse` on the interface " +
			"method; `abstainvet audit` shows where an implementation has it and the interface does not.",
		"Harm by omission is not seen, such as a credit that is given only when the result is known.",
	},
}
