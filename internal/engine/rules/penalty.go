package rules

import (
	"fmt"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var _ = check.Register(check.Rule{
	Definition: rule.Definition{Name: rule.Penalty, Precedence: 40, Punishes: true, Doc: penaltyDoc},
	Checks:     []*check.Check{adverse, adverseOnOutage, counted, charged, countUsed, check.InCallee("counts it against somebody")},
})

var penaltyDoc = rule.Doc{
	Summary: "An abstention that counts against somebody",
	What: "An abstaining path that does harm because of the abstention:\n\n" +
		"- it changes a counter or a score that outlives the function;\n" +
		"- it calls, writes or yields something marked `//abstain:adverse` or named by `//abstain:forecloses`, directly or " +
		"through calls;\n" +
		"- it runs inside a circuit breaker or the like, which counts its carrying error as a failure;\n" +
		"- it uses the number of abstentions as a magnitude.\n\n" +
		"Something adverse is also reported where it is reached because an ordinary error was identified as a timeout, a cancellation " +
		"or another that [says that no answer came](fabricate.md).",
	Why: "An abstention says that nothing was determined, so it is evidence against nobody. A breaker that trips on a peer's " +
		"deliberate pause cuts off a healthy service, and a denial for a missing score punishes the applicant for the bureau's " +
		"outage.",
	Given: `
// score asks a credit bureau, which may have no answer.
var score func(id string) abstaintype.Outcome[int]

//abstain:adverse
func decline(id string) { log.Print("declined ", id) }`,
	Wrong: `
func review(id string) error {
	points, abs := score(id).Get()
	if abs != nil {
		decline(id)
		return abs.Err()
	}
	if points < 600 {
		decline(id)
	}
	return nil
}`,
	Right: `
func review(id string) error {
	points, abs := score(id).Get()
	if abs != nil {
		return abs.Err()
	}
	if points < 600 {
		decline(id)
	}
	return nil
}`,
	Remedy: "Carry the abstention out and leave the consequence to a known result. To count abstentions, use a metric labelled " +
		"with their class, stage or input. Tell a breaker to exclude them, as gobreaker's `IsExcluded` does.",
	Limits: []string{
		"A call by reflection is not followed. `abstainvet audit` lists such calls, and the marks that no call can reach.",
		"A `select` case on a timer or on `ctx.Done()` identifies no error, so something adverse in it is not reported.",
		"Harm by omission is not seen, such as a credit that is given only when the result is known.",
	},
}

var adverse = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Event) {
		switch e := e.(type) {
		case event.Act:
			if e.Does == event.Harms && causesHarm(pass.Path, e) {
				pass.Report(check.Diagnostic{Instr: e.Instr, Name: e.Name})
			}
		case event.Escape:
			if harmful := e.Value.Find(label.Harmful); harmful != nil {
				pass.Report(yieldedHarm(pass, e.Instr, harmful.Origin()))
			}
		}
	}),
	Traits: check.InBoundary | check.InClassifier,
	Message: func(d check.Description) string {
		return harm(d, "is adverse and is reached", "reaches %s, which is adverse,", "something adverse is yielded") + " " + d.When()
	},
}

var adverseOnOutage = &check.Check{
	Domain: event.Outage,
	Run: check.On(func(pass *check.Pass, e event.Act) {
		pass.Report(check.Diagnostic{Instr: e.Instr, Name: e.Name})
	}),
	Traits:   check.InBoundary,
	Formerly: []rule.Name{rule.Fabricate}, // for Known(Declined)
	Message: func(d check.Description) string {
		if d.Instr.Op == ssa.Call && index.IsPure(d.Instr) {
			return d.Name + " is adverse and is reached because no answer came"
		}
		return harm(d, "is adverse and is reached", "reaches %s, which is adverse,", "something adverse is yielded") + " because no answer came"
	},
	Origin: func(d check.Description) string {
		return fmt.Sprintf("the error is identified at line %d", d.SourceLine())
	},
	Source: check.Text("this test finds that no answer came"),
	Remedy: check.Text("abstain, or return the error"),
}

// causesHarm says whether the abstention decides that an adverse act happens, or what is written to an adverse field.
func causesHarm(path event.Path, e event.Act) bool {
	return path.DependsOnTest(e.Instr) || path.Status().BranchLabels&label.Dependent != 0 || e.Value.Has(label.Presence|label.Dependent)
}

// yieldedHarm blames the place where the abstaining path chose an adverse value: "verdict = Declined".
func yieldedHarm(pass *check.Pass, instr, origin *ssa.Value) check.Diagnostic {
	d := check.Diagnostic{Instr: instr}
	if origin != nil {
		d.At = event.WhereMade(pass.Path.Status().Test, origin)
		if harm := pass.Index.Harm(origin, pass.Foreclosed); harm != nil {
			d.Name = harm.Name()
		}
	}
	return d
}

var counted = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Act) {
		if e.Does != event.Moves {
			return
		}
		// After a search through a list, a counter may move as it would after any loop.
		underTest := !pass.Path.Status().Searching && pass.Path.DependsOnTest(e.Instr)
		byChosenStep := e.Value.Has(label.Presence|label.Dependent) && !e.Value.Has(label.StandIn)
		if underTest || byChosenStep {
			pass.Report(check.Diagnostic{Instr: e.Instr, Name: e.Name})
		}
	}),
	Traits: check.InClassifier,
	Message: func(d check.Description) string {
		what := harm(d, "changes", "changes %s", "a counter changes")
		if d.Instr.Op == ssa.Call && !isReachedThrough(d) {
			what = check.Callee(d.Instr) + " changes a counter"
		}
		return fmt.Sprintf("%s %s, so the abstention counts against somebody", what, d.When())
	},
	Remedy: check.Text("to measure abstentions, label a metric with their class"),
}

// harm names an adverse thing or a counter, and the call that reaches it if there is one.
func harm(d check.Description, direct, through, unnamed string) string {
	switch {
	case isReachedThrough(d):
		return check.Callee(d.Instr) + " " + fmt.Sprintf(through, d.Name)
	case d.Instr.Op == ssa.Call:
		return check.Callee(d.Instr) + " " + direct
	case d.Name != "":
		return d.Name + " " + direct
	}
	return unnamed
}

// isReachedThrough says whether the instruction is a call that leads to the thing named, and is not that thing itself.
func isReachedThrough(d check.Description) bool {
	return d.Instr.Op == ssa.Call && d.Name != "" && (d.Instr.Site.Callee == nil || d.Name != d.Instr.Site.Callee.Name())
}

var charged = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Act) {
		if e.Does == event.Charges && !pass.Path.Status().Lapsed {
			pass.Report(check.Diagnostic{Instr: e.Instr})
		}
	}),
	Traits: check.InClassifier,
	Message: func(d check.Description) string {
		return check.Callee(d.Instr) + " counts every error as a failure, and the function that it is given may return an abstention"
	},
	Remedy: check.Text("exclude the errors in which abstaintype.FromError finds one"),
}

var countUsed = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Event) {
		switch e := e.(type) {
		case event.Diverge:
			if e.How == event.Counts {
				pass.Report(diverging(e))
			}
		case event.Escape:
			// The plain number may go beside the abstentions, but "100 - 10*missing" may not.
			if e.Value.Find(label.Spent).Is(label.Count) {
				pass.Report(check.Diagnostic{Instr: e.Instr, Value: e.Operand})
			}
		}
	}),
	Message: check.Text("the number of abstentions is used as a magnitude"),
}
