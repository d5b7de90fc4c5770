package rule

var penaltyDoc = Doc{
	Summary: "An abstention that counts against somebody",
	What: "An abstaining path that does harm because of the abstention:\n\n" +
		"- it changes a counter or a score that outlives the function;\n" +
		"- it calls, writes or yields something marked `//abstain:adverse` or named by `//abstain:forecloses`, directly or " +
		"through calls;\n" +
		"- it hands a function that may return a carrying error to one that charges every error, such as a circuit breaker;\n" +
		"- it uses the number of abstentions as a magnitude.",
	Why: "An abstention says that nothing was determined, so it is evidence against nobody. A breaker that counts a withholding " +
		"as a fault cuts off a healthy peer, and a denial for a missing score punishes the applicant for the bureau's outage.",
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
		"Marks and counters behind an interface are seen only if the interface method is marked. `abstainvet audit` lists " +
			"those that are not.",
		"Harm by omission is not seen, such as a credit that is given only when the result is known.",
	},
}
