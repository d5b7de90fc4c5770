package rules

import (
	"fmt"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var _ = check.Register(check.Rule{
	Definition: rule.Definition{Name: rule.Substitute, Precedence: 100, Doc: substituteDoc},
	Checks: []*check.Check{
		unguardedUse(isUsed, usedAs(summary.Consumed)),
		madeUp(func(pass *check.Pass, e event.Diverge) bool { return !isMadeUpFlag(pass, e) }),
		secondSource,
		fallback,
	},
})

var substituteDoc = rule.Doc{
	Summary: "A default or another made-up value in place of a missing one",
	What: "An abstaining path that yields or stores a value in place of the abstention: a literal such as `0` or `Known(0)`, the " +
		"last value from a cache, another provider's answer, or a variable that only the known path assigns. Also any use of an " +
		"unchecked payload that no earlier rule names, printing included.\n\n" +
		"A made-up verdict that is handed to a function which stores it is reported even if the abstention is returned as well. So is " +
		"a made-up time or duration that is stored or returned.\n\n" +
		"These are not made up: a constant marked `//abstain:sentinel`, if the abstention is logged or stored; a status that is " +
		"stored together with the abstention; and a pause that is only waited for.\n\n" +
		"The `llm` preset adds a translation of a model's stop reason that gives a refusal or a cut-off reply the constant of a normal stop.",
	Why: "A default looks exactly like an answer. It is stored, billed and audited as though it had been measured.",
	Given: `
// fee asks a payment processor, which may have no answer.
var fee func(id string) abstaintype.Outcome[int]`,
	Wrong: `
func quote(id string) (int, error) {
	cents, abs := fee(id).Get()
	if abs != nil {
		return 30, nil
	}
	return cents, nil
}`,
	Right: `
func quote(id string) (int, error) {
	cents, abs := fee(id).Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return cents, nil
}`,
	Remedy: "Carry the abstention out; a zero beside it is not made up. Where a contract really does set a default, say so with " +
		"`//abstain:allow substitute` and the reason. That also covers the callers that use the default.",
	Limits: []string{
		"A default that is stored outside the function before the test, and overwritten only when the value is known, is not " +
			"seen.",
		"A constant that is given to a method with no implementation in sight, as in `repo.Save(id, Declined)`, is reported only " +
			"if the known path calls that method too, with a constant that the payload chose.",
	},
}

var secondSource = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Act) {
		if e.Does == event.AsksAnother {
			pass.Report(check.Diagnostic{Instr: e.Instr})
		}
	}),
	Traits:  check.FollowsTest | check.OnePerExit,
	Message: func(d check.Description) string { return d.When() + ", the loop lets the next one answer in its place" },
}

var fallback = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Act) {
		if e.Does == event.FallsBack && !pass.Path.Status().Lapsed {
			pass.Report(check.Diagnostic{Instr: e.Instr})
		}
	}),
	Message: func(d check.Description) string {
		return fmt.Sprintf("%s answers with its fallback %s", check.Callee(d.Instr), d.When())
	},
	Formerly: []rule.Name{rule.Discard},
}
