package rules

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// unguardedUse is the check of law 1 for the uses that accepts picks. The verb says what happens to the payload: "is compared".
func unguardedUse(verb string, accepts func(event.Use) bool) *check.Check {
	return &check.Check{
		Run: check.On(func(pass *check.Pass, e event.Use) {
			if accepts(e) {
				pass.Report(check.Diagnostic{Instr: e.Instr, Value: e.Operand, First: e.First})
			}
		}),
		Traits:  check.InHelpers | check.IsUse | check.OwnLine,
		Message: func(d check.Description) string { return describeUse(d, verb) },
		Remedy: func(d check.Description) string {
			if d.Source.Model != nil {
				return d.Source.Model.Remedy
			}
			return ""
		},
		Fix: addGuard,
	}
}

// usedAs picks the uses of one kind. One that follows a type assertion is for the rule launder.
func usedAs(as summary.Usage) func(event.Use) bool {
	return func(e event.Use) bool { return e.As == as && !e.Laundered }
}

// isUsed is the verb that says nothing of how.
const isUsed = "is used"

func describeUse(d check.Description, verb string) string {
	payload := payloadIn(d)
	if d.Instr.Callee().Has(summary.Inferred) && verb != isUsed {
		verb += " in " + check.Callee(d.Instr)
	}
	guard := "its abstention is checked"
	switch m := d.Source.Model; {
	case m != nil && m.IsEnum():
		return fmt.Sprintf("%s %s although it may be %s", check.NameOf(payload), verb, m.States[d.Source.State].Name)
	case m != nil:
		guard = "it is known to have a value"
	}
	return fmt.Sprintf("%s %s before %s, so a missing one counts as %s", check.NameOf(payload), verb, guard, check.Zero(payload.Type))
}

// payloadIn returns the payload that the misused value is, or is a literal around.
func payloadIn(d check.Description) *ssa.Value {
	literal := func(v *ssa.Value) bool { return v.Op == ssa.Update || v.Op == ssa.Insert || v.Op == ssa.Ref }
	if literal(d.Value) {
		for part := range d.Value.Inputs(func(v *ssa.Value) bool { return !literal(v) }) {
			if part.Op == ssa.Field && d.Index.Kind(part.Type) == index.Plain && part.ComesFrom(d.Source.Root) {
				return part
			}
		}
	}
	return d.Value
}

// addGuard guards the call that gives the payload.
// An abstention that is already tested somewhere is left to the user, who meant something by that test.
func addGuard(d check.Description) *analysis.SuggestedFix {
	call, _ := d.Value.ResultOf()
	if d.Source.Model != nil || call == nil || call == d.Value || isTested(call, call.Site.Signature.Results().Len()-1) {
		return nil
	}
	return d.Repair().Guard(call.Node, d.At.Pos())
}

func isTested(call *ssa.Value, result int) bool {
	return slices.ContainsFunc(call.Uses, func(v *ssa.Value) bool {
		return v.Op == ssa.Field && v.Index == result && slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
			return use.NilTest() == v || use.Op == ssa.Phi || use.Op == ssa.Call && !use.Callee().Plays(summary.Carry)
		})
	})
}

// madeUp is the check of law 3 for the made-up values that accepts picks.
func madeUp(accepts func(*check.Pass, event.Diverge) bool) *check.Check {
	return &check.Check{
		Run: check.On(func(pass *check.Pass, e event.Diverge) {
			if e.How == event.Invents && accepts(pass, e) {
				d := diverging(e)
				d.Added = isTimeOrHandedOver(e)
				pass.Report(d)
			}
		}),
		Traits: check.FollowsTest | check.OnePerExit | check.NamesOrigin,
		Message: func(d check.Description) string {
			if d.Value == nil {
				return fmt.Sprintf("%s stores a made-up value %s", check.Callee(d.Instr), d.When())
			}
			return fmt.Sprintf("%s stands in for the answer %s", check.Literal(d.Value), d.When())
		},
	}
}

// isTimeOrHandedOver picks the made-up values that the first release might pass over, to report what else the path did.
func isTimeOrHandedOver(e event.Diverge) bool {
	if e.Operand == nil {
		return false
	}
	return e.Instr.Op == ssa.Call && e.At == nil || library.Instant.Is(e.Operand.Type) || library.Pause.Is(e.Operand.Type)
}

// onDiverge reports every divergence of one kind.
func onDiverge(how event.Divergence) check.Handler {
	return check.On(func(pass *check.Pass, e event.Diverge) {
		if e.How == how {
			pass.Report(diverging(e))
		}
	})
}

func diverging(e event.Diverge) check.Diagnostic {
	return check.Diagnostic{Instr: e.Instr, Value: e.Operand, At: e.At}
}

// onInspect reports every look inside the abstention by one means.
func onInspect(by event.Means) check.Handler {
	return check.On(func(pass *check.Pass, e event.Inspect) {
		if e.By == by {
			pass.Report(check.Diagnostic{Instr: e.Instr, Value: e.Operand})
		}
	})
}

// ofValue makes a message that starts with the name of the diagnostic's value.
func ofValue(rest string) func(check.Description) string {
	return func(d check.Description) string { return check.NameOf(d.Value) + " " + rest }
}
