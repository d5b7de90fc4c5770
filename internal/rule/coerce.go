package rule

var coerceDoc = Doc{
	Summary: "An abstention that becomes true or false",
	What: "- A Boolean payload that is used as a condition before its abstention is checked.\n" +
		"- Presence used as data, as in `return abs == nil && points > 600`.\n" +
		"- `true`, `false` or a `Known` of either, given as the answer because the input abstained.\n\n" +
		"A predicate is accepted: a function that says whether its argument abstained, and nothing more.",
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
		"A check that has no result, logs the abstention and lets the request pass is not reported. One that returns `true` is.",
	},
}
