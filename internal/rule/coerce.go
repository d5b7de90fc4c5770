package rule

var coerceDoc = Doc{
	Summary: "An abstention that becomes true or false",
	What: "- A Boolean payload that is used as a condition before its abstention is checked.\n" +
		"- Presence used as data, as in `return abs == nil && points > 600`.\n" +
		"- An abstaining path that yields true or false, bare or in `Known`.\n\n" +
		"A function whose only result is the presence of its own parameter is a predicate, and is accepted.",
	Why: "A Boolean has no room for \"could not tell\". Whichever value stands in for it, the caller acts on a determination that " +
		"nobody made.",
	Given: `
// score asks a credit bureau, which may have no answer.
var score func(id string) abstaintype.Outcome[int]`,
	Wrong: `
func eligible(id string) bool {
	points, abs := score(id).Get()
	return abs == nil && points >= 600
}`,
	Right: `
func eligible(id string) abstaintype.Outcome[bool] {
	return abstaintype.AtLeast(score(id), 600)
}`,
	Remedy: "Return an `Outcome[bool]`, or a Boolean and an error that carries the abstention.",
	Limits: []string{
		"A caller that logs the abstention and then lets the request pass is not reported: that is harm by omission.",
	},
}
