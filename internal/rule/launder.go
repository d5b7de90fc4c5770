package rule

var launderDoc = Doc{
	Summary: "A way round the type that turns an abstention into a plain value",
	What: "Code that gets a plain value out of an outcome or an abstention without a presence test:\n\n" +
		"- `reflect` or `unsafe` on it;\n" +
		"- a type assertion or type switch that falls back on a default;\n" +
		"- encoding it and decoding into a plain type, or printing it and then parsing or comparing the text;\n" +
		"- overwriting `*abs`;\n" +
		"- a function that is given a `*Abstention` and returns a number.",
	Why: "`Outcome` is opaque so that the compiler refuses to treat it as a number. Each of these brings the conversion back " +
		"under another name.",
	Given: `
// score asks a credit bureau, which may have no answer.
var score func(id string) abstaintype.Outcome[int]`,
	Wrong: `
func points(id string) int {
	n, _ := strconv.Atoi(score(id).String())
	return n
}`,
	Right: `
func points(id string) (int, error) {
	n, abs := score(id).Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return n, nil
}`,
	Remedy: "Call `Get` and carry the abstention out. A function that must pick an exit code or a status is where the bar ends: " +
		"mark it `//abstain:boundary` with a reason.",
	Limits: []string{
		"A value that passes through a file, a database, a socket or a template and comes back is not followed.",
		"A function from an abstention to a `time.Duration`, and a comparator of two abstentions, are accepted.",
	},
}
