package rules

import (
	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var _ = check.Register(check.Rule{
	Definition: rule.Definition{Name: rule.Arithmetic, Precedence: 80, Doc: arithmeticDoc},
	Checks:     []*check.Check{unguardedUse("is used in arithmetic", usedAs(summary.Computed))},
})

var arithmeticDoc = rule.Doc{
	Summary: "A calculation with a value that may be missing",
	What: "A calculation with a payload whose abstention has not been ruled out. Joining strings, converting between number " +
		"types, indexing and slicing all count as calculations.",
	Why: "Beside an abstention the payload is zero, and the result of the calculation shows no trace of that. A missing fee " +
		"becomes a free transfer.",
	Given: `
// fee asks a payment processor, which may have no answer.
var fee func(id string) abstaintype.Outcome[int]`,
	Wrong: `
func net(id string, gross int) abstaintype.Outcome[int] {
	cents, _ := fee(id).Get()
	return abstaintype.Known(gross - cents)
}`,
	Right: `
func net(id string, gross int) abstaintype.Outcome[int] {
	return abstaintype.Map(fee(id), func(cents int) int { return gross - cents })
}`,
	Remedy: "Test the abstention first and carry it out, or calculate inside `Map`, `Map2` or `Then`, which run only on known values.",
	Limits: []string{
		"A calculation is reported even if its result is thrown away when the input abstained. Move it below the test.",
		"A guard that rests on arithmetic or on the data gives a false report.",
	},
}
