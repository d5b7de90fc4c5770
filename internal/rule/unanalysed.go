package rule

var unanalysedDoc = Doc{
	Summary: "A function that the linter could not finish",
	What: "A function on which the analysis ran out of its budget of steps, or failed. The command then exits 2. The budget " +
		"counts steps and not seconds, so the result is the same on every machine.",
	Why: "Nothing is known about such a function, and silence would read as a pass.",
	Remedy: "Split the function: the usual cause is several hundred abstentions that all stay in play to its end. To accept it " +
		"unchecked, put `//abstain:allow unanalysed` and a reason in its doc comment. It cannot be disabled or put in a " +
		"baseline.",
	Limits: []string{
		"Faults inside the function are not reported, and callers learn nothing from its body.",
	},
}
