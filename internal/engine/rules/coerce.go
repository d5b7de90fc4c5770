package rules

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var _ = check.Register(check.Rule{
	Definition: rule.Definition{Name: rule.Coerce, Precedence: 90, Doc: coerceDoc},
	Checks: []*check.Check{
		unguardedUse("is a condition", usedAs(summary.Condition)),
		presenceKept,
		predicatePassed,
		madeUp(isMadeUpFlag),
		check.InCallee("turns it into a Boolean"),
	},
})

var coerceDoc = rule.Doc{
	Summary: "An abstention that becomes true or false",
	What: "- A Boolean payload that is used as a condition before its abstention is checked.\n" +
		"- Presence used as data, as in `return abs == nil && points > 600`.\n" +
		"- `true`, `false` or a `Known` of either, given as the answer because the input abstained.\n\n" +
		"A predicate is accepted: a function that says whether its argument abstained, and nothing more.\n\n" +
		"The `llm` preset adds a Boolean that is decided by a model's text, where nothing has tested that the model answered.",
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

// return abs == nil
var presenceKept = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Escape) {
		if presence := e.Value.Find(label.Presence); presence != nil && !presence.Is(label.Dependent) && !pass.Path.Status().Lapsed {
			pass.Report(check.Diagnostic{Instr: e.Instr, Value: e.Operand})
		}
	}),
	Message: check.Text("whether there is an abstention becomes data here"),
}

var predicatePassed = &check.Check{
	Scan:    passedPredicate(false),
	Message: ofValue("tells whether there is an abstention, and is passed on as a value"),
}

// isMadeUpFlag says whether a made-up value is true or false, bare or as a known outcome.
// "n.Valid = true" makes up the whole of n, and not a flag.
func isMadeUpFlag(pass *check.Pass, e event.Diverge) bool {
	if e.Operand == nil || e.Instr.Op == ssa.Store && pass.Index.SetsTest(e.Instr) {
		return false
	}
	return ssa.All(e.Operand.Leaves(), func(v *ssa.Value) bool {
		if v.Callee().Plays(summary.MakeKnown) {
			v = v.Args[0]
		}
		isFlagParam := v.Op == ssa.Param && index.IsBasic(v.Type, types.IsBoolean)
		return v.IsBool() || v.IsComparison() || v.Op == ssa.Not || isFlagParam
	})
}
