package rules

import (
	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var _ = check.Register(check.Rule{
	Definition: rule.Definition{Name: rule.Compare, Precedence: 70, Doc: compareDoc},
	Checks:     []*check.Check{comparedUnguarded(), comparedWhole, check.InCallee("compares it")},
})

var compareDoc = rule.Doc{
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

// comparedUnguarded also takes whatever goes wrong in a default case that a sentinel falls into:
//
//	switch verdict {
//	case Approve:
//	case Refer:
//	default: // Decline, and Unknown too
//	}
func comparedUnguarded() *check.Check {
	c := unguardedUse("is compared", usedAs(summary.Compared))
	c.Claim = func(pass *check.Pass, _ check.Diagnostic) (check.Diagnostic, bool) {
		status := pass.Path.Status()
		return check.Diagnostic{Instr: status.Test, Value: pass.Source.Value()}, status.ByExclusion && status.Test != nil
	}
	return c
}

var comparedWhole = &check.Check{
	Run:     onInspect(event.Comparison),
	Traits:  check.InClassifier,
	Message: ofValue("is compared as a whole, which turns an abstention into true or false"),
}
