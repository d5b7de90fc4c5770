package rule

var directiveDoc = Doc{
	Summary: "A directive that is malformed, misplaced or misspelt, or an allow that suppresses nothing",
	What: "A comment that was meant as an `//abstain:` directive and does not work as one:\n\n" +
		"- a space after the slashes or the colon, other letter case, a block comment, or an unknown name;\n" +
		"- a missing reason, rule or name, or a name that resolves to nothing;\n" +
		"- a mark on the wrong kind of declaration, or on none;\n" +
		"- an `allow` that has no finding to suppress although its rule ran.",
	Why: "A mark that is not read switches a check off without a sound: an unmarked effect may be retried freely. A stale " +
		"`allow` waits to hide the next fault that is written under it.",
	Wrong: `
// abstain:effect
func wire(reference string, bank chan<- string) {
	bank <- reference
}`,
	Right: `
//abstain:effect
func wire(reference string, bank chan<- string) {
	bank <- reference
}`,
	Remedy: "Write the directive as the message spells it. `abstainvet -fix` removes a stale `allow`.",
	Limits: []string{
		"A comment that is far from any directive's spelling is taken for prose, and so is an indented example in a doc comment.",
		"An `allow` is not called stale where its rule is disabled, its function was not analysed, or its file imports a " +
			"library whose default preset is off. Nor is one that another preset, level, platform or build tag may need.",
	},
}
