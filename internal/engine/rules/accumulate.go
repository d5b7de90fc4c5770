package rules

import (
	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var _ = check.Register(check.Rule{
	Definition: rule.Definition{Name: rule.Accumulate, Precedence: 50, Doc: accumulateDoc},
	Checks:     []*check.Check{partialUsed, filtered},
})

var accumulateDoc = rule.Doc{
	Summary: "An aggregate that silently leaves out the members that abstained",
	What: "A result that is built from many outcomes, passes over those that abstained, and goes on with no sign of them. It may " +
		"be a total, a tally, a mean, a minimum or maximum, or a list of the members that answered.\n\n" +
		"Items that have nothing to do with each other are no aggregate: a loop may handle the known ones and record the rest.",
	Why: "A total over the members that answered looks like a total over all of them. Skipping a member counts it as zero in a " +
		"sum, and as the mean of the others in an average.",
	Given: `
// balance asks a ledger, which may have no answer.
var balance func(account string) abstaintype.Outcome[int]`,
	Wrong: `
func exposure(accounts []string) int {
	total := 0
	for _, account := range accounts {
		cents, abs := balance(account).Get()
		if abs != nil {
			continue
		}
		total += cents
	}
	return total
}`,
	Right: `
func exposure(accounts []string) abstaintype.Outcome[int] {
	var balances []abstaintype.Outcome[int]
	for _, account := range accounts {
		balances = append(balances, balance(account))
	}
	return abstaintype.Sum(balances...)
}`,
	Remedy: "Use `Sum` or `All`, which abstain with the origins of every missing member, or return the abstentions beside the " +
		"partial result.",
	Limits: []string{
		"A guard that rests on the data, such as one loop that validates and a second that adds, gives a false report. Use `All`.",
	},
}

var keepTheAbstentions = check.Text("use abstaintype.Sum or All, or return the abstentions with it")

var partialUsed = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Event) {
		switch e := e.(type) {
		case event.Diverge:
			if e.How == event.Omits {
				pass.Report(diverging(e))
			}
		case event.Act:
			// if total < limit { approve() }
			if status := pass.Path.Status(); e.Does == event.Changes && status.OnPartial {
				pass.Report(check.Diagnostic{Instr: status.Branch, Value: status.Branch.Args[0]})
			}
		}
	}),
	Message: ofValue("leaves out what abstained, and is used without the abstention"),
	Remedy:  keepTheAbstentions,
}

var filtered = &check.Check{
	Scan:    passedPredicate(true),
	Message: ofValue("filters a collection by whether its members abstained, and nothing shows what is left out"),
	Remedy:  keepTheAbstentions,
}
