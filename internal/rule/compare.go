package rule

var compareDoc = Doc{
	Summary: "A comparison of a value that may be missing",
	What: "A payload that is used before its abstention is checked, in `<`, `==` and the like, a `switch`, `min`, `max` or " +
		"`cmp.Compare`, or as a map key. Also outcomes or abstentions that are compared through `any`, by address or with " +
		"`reflect.DeepEqual`.",
	Why: "Beside an abstention the payload is zero. A missing score is then below every cutoff, and a missing debt is under " +
		"every limit.",
	Given: `
// score asks a credit bureau, which may have no answer.
var score func(id string) abstaintype.Outcome[int]`,
	Wrong: `
func subprime(id string) abstaintype.Outcome[bool] {
	points, _ := score(id).Get()
	return abstaintype.Known(points < 600)
}`,
	Right: `
func subprime(id string) abstaintype.Outcome[bool] {
	return abstaintype.Below(score(id), 600)
}`,
	Remedy: "Test the abstention first and carry it out, or use `Above`, `Below`, `AtLeast` or `AtMost`, which abstain when their " +
		"input does.",
	Limits: []string{
		"A guard that rests on arithmetic or on the data, such as a parallel slice of flags, gives a false report.",
	},
}
