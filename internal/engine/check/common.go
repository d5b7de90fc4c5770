package check

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// InCallee is the check of a call that hands the abstention to a function which breaks the rule with it.
// The deed ends the sentence "f may be given an abstention, and …".
func InCallee(deed string) *Check {
	return &Check{
		Run: On(func(pass *Pass, e event.Act) {
			if e.Does == event.Breaks && e.Rule == pass.check.rule && !pass.Path.Status().Lapsed {
				pass.Report(Diagnostic{Instr: e.Instr, Value: e.Operand})
			}
		}),
		Traits: FollowsTest | OnePerExit,
		Message: func(d Description) string {
			if d.Instr.Op == ssa.Closure {
				return fmt.Sprintf("this closure uses %s, which may have no value where the closure is made", NameOf(d.Value))
			}
			return fmt.Sprintf("%s may be given an abstention, and %s", Callee(d.Instr), deed)
		},
		isInCallee: true,
	}
}

// presetRows is the check of the rows of presets' tables that name the rule.
func presetRows() *Check {
	return &Check{
		Domain: event.Zero,
		Run: On(func(pass *Pass, e event.Match) {
			if e.Watch.Rule == pass.check.rule {
				pass.Report(Diagnostic{Instr: e.Instr, Value: e.Cause, At: e.At, Name: e.Field, Formerly: e.Formerly, watch: e.Watch, match: e})
			}
		}),
		Traits: Separate,
		Message: func(d Description) string {
			subject := Spell(d.Value.Node)
			if d.Name != "" {
				subject += ", reading " + d.Name + ","
			}
			if d.match.Detail != "" {
				return fmt.Sprintf(d.watch.Message, subject, d.match.Detail)
			}
			return fmt.Sprintf(d.watch.Message, subject)
		},
		Origin: Text(""),
		Fix:    returnEarly,
	}
}

// returnEarly skips a check of the one value that a request is about, while that is unknown.
func returnEarly(d Description) *analysis.SuggestedFix {
	v := d.Source.Value()
	if v.Op != ssa.Field || v.Args[0].Op != ssa.Param || !slices.Contains(d.watch.GuardFields, v.Object.Name()) {
		return nil
	}
	request := v.Args[0].Object
	return d.Repair().ReturnEarly(request, fmt.Sprintf("%s.%s.%s()", request.Name(), v.Object.Name(), d.watch.Guard))
}
