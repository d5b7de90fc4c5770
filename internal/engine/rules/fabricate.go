package rules

import (
	"fmt"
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
	Definition: rule.Definition{Name: rule.Fabricate, Precedence: 60, Doc: fabricateDoc},
	Checks:     []*check.Check{fabricated, fabricatedAndStored, cutShort},
})

var fabricateDoc = rule.Doc{
	Summary: "A known result made up because an input did not arrive",
	What: "A `Known` that is returned, stored or passed on although its input did not arrive:\n\n" +
		"- a `ctx.Done()` or timer case was taken or `ctx.Err()` was not nil, or a `Sum` holds only the members that came before it;\n" +
		"- a call failed, or its error was ignored. That is an effect, anything that is passed a `context.Context`, or a function of " +
		"`net`, `os` or `database/sql`;\n" +
		"- a peer's reply could not be read or decoded, as by `Scan`, `io.ReadAll` or `json.Unmarshal`;\n" +
		"- a decoded reply lacks the member, and the code has seen that or has dropped the `ok` of a type assertion;\n" +
		"- an MCP tool set `IsError`, or a model refused or was cut off, and the code makes the `Known` because of that.\n\n" +
		"A failed parse of the function's own argument, or of a local file's text, is an answer. So is a reconciler's reply, and an " +
		"error that has been identified as a particular one.\n\n" +
		"Identifying an error that says that no answer came does not help: a context's error, `Timeout()`, a refused connection, " +
		"`io.ErrUnexpectedEOF`, `driver.ErrBadConn`, an open breaker, or gRPC's `Unavailable`, `DeadlineExceeded`, `Canceled` and " +
		"`ResourceExhausted`. An error of your own is such a one if it wraps one of those, or if your code returns it because of one. " +
		"Its name does not matter.\n\n" +
		"The `mcp` preset adds a tool's handler that returns an error's text in a result without `IsError`.",
	Why: "The other rules follow an abstention that exists. Here it was never made: a timeout is recorded as an answer, and no " +
		"later check can tell it from a real one.",
	Given: `
// askBureau makes a network call.
var askBureau func(ctx context.Context, id string) (int, error)`,
	Wrong: `
func score(ctx context.Context, id string) abstaintype.Outcome[int] {
	points, err := askBureau(ctx, id)
	if err != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(points)
}`,
	Right: `
func score(ctx context.Context, id string) abstaintype.Outcome[int] {
	points, err := askBureau(ctx, id)
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "score", "bureau"))
	}
	return abstaintype.Known(points)
}`,
	Remedy: "Abstain, and name the stage and the input. If one error really is an answer, as `sql.ErrNoRows` may be, match it with " +
		"`errors.Is`.",
	Limits: []string{
		"A lookup miss or a nil pointer that is turned into `Known` is not reported, unless it is in a peer's decoded reply.",
		"A member that a reply lacks is not seen if it is decoded into a plain field, such as an `int`. Use a pointer, and test it.",
		"Nor is it seen if a helper that is given the decoded map drops the `ok`, and returns a plain zero.",
		"An error that your code makes from an HTTP status, such as 503, counts as a definite answer. Give its type a `Timeout` method.",
		"Only outcomes are checked. A plain `0` that is returned for a timeout is not reported.",
	},
}

const returnedKnown = "a known outcome is returned although the input did not arrive"

var fabricated = &check.Check{
	Domain: event.Fetch,
	Run: check.On(func(pass *check.Pass, e event.Exit) {
		if e.Carries || pass.Path.Status().Failing {
			return
		}
		for _, result := range e.Instr.Args {
			if pass.Kind(result) == index.Outcome {
				reportSpoilt(pass, e.Instr, result)
			}
		}
	}),
	Traits:  check.OnePerExit,
	Message: check.Text(returnedKnown),
	Origin:  whyMissing,
	Source:  mayNotArrive,
	Remedy:  abstainInstead,
}

// p.Rain = abstaintype.Known(0.0)
var fabricatedAndStored = &check.Check{
	Domain: event.Fetch,
	Run: check.On(func(pass *check.Pass, e event.Put) {
		chosenHere := pass.Path.Value(e.Operand) == nil && pass.Path.DependsOnTest(e.Instr) && !pass.Path.Status().Searching
		if chosenHere && passesForAnswer(pass, e.Operand) {
			pass.Report(check.Diagnostic{Instr: e.Instr, Value: e.Operand, At: event.WhereMade(pass.Path.Status().Test, e.Operand)})
		}
		reportSpoilt(pass, e.Instr, e.Operand)
	}),
	Message: func(d check.Description) string {
		if d.Instr.Op == ssa.Leave {
			return returnedKnown
		}
		return "a known outcome is stored although the input did not arrive"
	},
	Origin: whyMissing,
	Source: mayNotArrive,
	Remedy: abstainInstead,
}

var cutShort = &check.Check{
	Domain:  event.Fetch,
	Run:     onDiverge(event.Omits),
	Message: check.Text("what arrived before the deadline passes for the whole"),
	Origin:  whyMissing,
	Source:  mayNotArrive,
	Remedy:  abstainInstead,
}

var (
	mayNotArrive   = check.Text("the input may not arrive")
	abstainInstead = check.Text("abstain with abstaintype.Wrap or New")
)

func whyMissing(d check.Description) string {
	switch root := d.Source.Root; root.Op {
	case ssa.Call:
		return fmt.Sprintf("%s fails at line %d", check.Callee(root), d.SourceLine())
	case ssa.Receive:
		return fmt.Sprintf("the wait ends at line %d", d.SourceLine())
	}
	return fmt.Sprintf("the reply lacks the member at line %d", d.SourceLine())
}

// reportSpoilt reports an outcome that is known, and would have been different had the input arrived.
func reportSpoilt(pass *check.Pass, instr, outcome *ssa.Value) {
	a, status := pass.Path.Value(outcome), pass.Path.Status()
	spoilt := a.Has(label.Dependent | label.Presence | label.Partial | label.Count | label.Payload)
	if !spoilt || status.Lapsed || a.Has(label.Holds) || a.Truth() == summary.True {
		return
	}
	if chosen := a.Find(label.Dependent).Origin(); chosen == nil {
		pass.Report(check.Diagnostic{Instr: instr})
	} else if passesForAnswer(pass, chosen) {
		pass.Report(check.Diagnostic{Instr: instr, Value: chosen, At: event.WhereMade(status.Test, chosen)})
	}
}

// passesForAnswer says whether a value that was chosen because the input did not arrive looks like a real one.
func passesForAnswer(pass *check.Pass, v *ssa.Value) bool {
	root := pass.Source.Root
	combines := func(v *ssa.Value) bool {
		return v.Op == ssa.Phi || v.Op == ssa.Insert || v.Callee().Plays(summary.Carry) || v.Callee().Plays(summary.Combine)
	}
	isMadeUp := func(v *ssa.Value) bool {
		if pass.Kind(v) != index.Outcome || v.Op == ssa.Phi {
			return false
		}
		return v.Op == ssa.Outer || pass.Index.Says(v) == summary.False && !comesFromAnother(root, v)
	}
	switch kind := pass.Kind(v); {
	case v.Node == nil && v.Type == types.Typ[types.UntypedNil]:
		return false // the result of a callback that did not run
	case kind.Signals():
		return v.IsZero()
	case kind == index.Outcome, kind == index.Outcomes:
		return pass.Index.Says(v) != summary.True && ssa.Any(v.Inputs(func(v *ssa.Value) bool { return !combines(v) }), isMadeUp)
	}
	return !comesFromAnother(root, v)
}

// comesFromAnother says whether v is computed from something that did arrive in place of the source: a later attempt, or another input.
func comesFromAnother(source, v *ssa.Value) bool {
	waited := source.Op == ssa.Receive
	if !waited && source.Op != ssa.Call {
		// In place of an absent member, another member is an answer too.
		return ssa.Any(v.Inputs(nil), func(v *ssa.Value) bool { return v.Op != ssa.Const && !v.Callee().Plays(summary.MakeKnown) })
	}
	// An object that a loop writes to holds what earlier turns brought, and nothing that came in place of this one's.
	isOpaque := func(v *ssa.Value) bool {
		return v.Op == ssa.Call && !index.IsPure(v) || v.Op == ssa.Phi && v.Block.IsHeader() && index.IsPointer(v.Type) && v.Reach() != 0
	}
	return ssa.Any(v.Inputs(isOpaque), func(v *ssa.Value) bool {
		later := v.Block.Order > source.Block.Order || v.Block == source.Block && v.ID > source.ID
		switch {
		case v == source:
			return !waited && source.Block.Loop != nil
		case v.Op == ssa.Receive:
			return !index.Expires(v.Args[0]) && (later || waited)
		case v.Op == ssa.Call:
			asks := index.Fetches(v) && !index.IsPure(v) || v.Callee().Plays(summary.Get)
			return (later || waited && v.Block.Loop != nil) && (asks || waited && index.ReadsStore(v))
		}
		return false
	})
}
