package rules

import (
	"fmt"
	"go/ast"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var _ = check.Register(check.Rule{
	Definition: rule.Definition{Name: rule.Launder, Precedence: 30, Doc: launderDoc},
	Checks: []*check.Check{
		reflected,
		readUnsafely,
		asserted,
		defaultedAfterAssertion,
		decoded,
		parsed,
		overwritten,
		quantified,
		unguardedUse("is asserted to a plain type", func(e event.Use) bool { return e.Laundered }),
		check.InCallee("gets round its type"),
	},
})

var launderDoc = rule.Doc{
	Summary: "A way round the type that turns an abstention into a plain value",
	What: "Code that gets a plain value out of an outcome or an abstention without a presence test:\n\n" +
		"- `reflect` or `unsafe` on it;\n" +
		"- a type assertion or type switch that falls back on a default;\n" +
		"- encoding it and decoding into a plain type, or printing it and then parsing or comparing the text;\n" +
		"- overwriting `*abs`;\n" +
		"- a function that is given a `*Abstention` and returns a number.",
	Why: "`Outcome` is opaque so that the compiler refuses to treat it as a number. Each of these brings the conversion back " +
		"under another name.",
	Given: `
// score asks a credit bureau, which may have no answer.
var score func(id string) abstaintype.Outcome[int]`,
	Wrong: `
func points(id string) int {
	n, _ := strconv.Atoi(score(id).String())
	return n
}`,
	Right: `
func points(id string) (int, error) {
	n, abs := score(id).Get()
	if abs != nil {
		return 0, abs.Err()
	}
	return n, nil
}`,
	Remedy: "Call `Get` and carry the abstention out. A function that must pick an exit code or a status is where the bar ends: " +
		"mark it `//abstain:boundary` with a reason.",
	Limits: []string{
		"A value that passes through a file, a database, a socket or a template and comes back is not followed.",
		"A function from an abstention to a `time.Duration`, and a comparator of two abstentions, are accepted.",
	},
}

var reflected = &check.Check{
	Run:     onInspect(event.Reflection),
	Traits:  check.InHelpers,
	Message: ofValue("is read by reflection, which takes no notice of an abstention"),
}

var readUnsafely = &check.Check{
	Run:     onInspect(event.UnsafePointer),
	Traits:  check.InHelpers,
	Message: ofValue("is read through unsafe, which takes no notice of an abstention"),
}

var assertionFails = check.Text("a type assertion fails on an outcome, and a default takes its place")

var asserted = &check.Check{Run: onInspect(event.Assertion), Traits: check.InHelpers, Message: assertionFails}

// Whatever goes wrong on the path after "n, ok := any(o).(int)", the assertion is to blame.
var defaultedAfterAssertion = &check.Check{
	Run: onDiverge(event.Launders),
	Claim: func(pass *check.Pass, d check.Diagnostic) (check.Diagnostic, bool) {
		return d, pass.Path.Status().ByAssertion
	},
	Traits:  check.InHelpers,
	Message: assertionFails,
}

var decoded = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Inspect) {
		if e.By == event.Decoding && !keepsAbstention(pass.Index, e.Instr.Args[e.Instr.Site.Written-1].Type) {
			pass.Report(check.Diagnostic{Instr: e.Instr, Value: e.Operand})
		}
	}),
	Traits: check.InHelpers,
	Message: func(d check.Description) string {
		return fmt.Sprintf("%s decodes %s into a type that cannot hold an abstention", check.Callee(d.Instr), check.NameOf(d.Value))
	},
}

// keepsAbstention says whether what is decoded into a value of the type can still be an abstention.
func keepsAbstention(x *index.Index, t types.Type) bool {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if member := index.Member(t); member != nil && types.IsInterface(member) {
		return true
	}
	isRawMessage := index.IsText(t) && !index.IsBasic(t, types.IsString)
	return x.Watches(t) || types.IsInterface(t) || isRawMessage
}

var parsed = &check.Check{
	Run:     onInspect(event.Parsing),
	Traits:  check.InHelpers,
	Message: ofValue("may be the text of an abstention, and is compared or parsed"),
	Remedy:  check.Text("ask Get, Class or Has instead"),
}

// *abs = *other
var overwritten = &check.Check{
	Scan: func(pass *check.Pass, v *ssa.Value) {
		if v.Op == ssa.Update && v.Index == ssa.Whole && pass.Kind(v) == index.Abstention {
			pass.Report(check.Diagnostic{Instr: v, Value: v.Args[0]})
		}
	},
	Message: func(d check.Description) string {
		return fmt.Sprintf("the record that %s points to is overwritten", check.NameOf(d.Value))
	},
}

// func weight(abs *abstaintype.Abstention) int
var quantified = &check.Check{
	Run: check.On(func(pass *check.Pass, e event.Exit) {
		s := pass.Source
		if e.Carries || s.Param < 0 || s.Kind != index.Abstention || len(s.Path) > 0 {
			return
		}
		at := pass.Func.Node
		if decl, ok := at.(*ast.FuncDecl); ok {
			at = decl.Name
		}
		for i, result := range e.Instr.Args {
			if pass.Path.Value(result).Has(label.Tainted|label.Detail) && index.IsMagnitude(e.Declared.At(i).Type()) {
				pass.Report(check.Diagnostic{Instr: e.Instr, Value: s.Root, At: at})
			}
		}
	}),
	Message: func(d check.Description) string {
		return fmt.Sprintf("%s turns the abstention %s into a number", check.Spell(d.At), check.NameOf(d.Value))
	},
	Origin: check.Text(""),
	Remedy: check.Text("if it picks a status or an exit code, mark it //abstain:boundary"),
}
