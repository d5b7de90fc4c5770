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
	Checks:     []*check.Check{fabricated},
})

var fabricateDoc = rule.Doc{
	Summary: "A known result made up because an input did not arrive",
	What: "A function that returns an outcome and yields a `Known` that does not come from its input, on a path taken because " +
		"that input did not arrive: a `ctx.Done()` or timer case, or an error from an effect, from anything that is passed a " +
		"`context.Context`, or from `net`, `os` or `database/sql`.\n\n" +
		"A `Known` is accepted once a reconciler has answered, or once the error has been identified as a particular one. " +
		"Identifying a timeout or a cancellation does not help.",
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
		"A lookup miss or a nil pointer that is turned into `Known` is not reported.",
		"Only functions that return an outcome are checked.",
	},
}

var fabricated = &check.Check{
	Domain: event.Fetch,
	Run: check.On(func(pass *check.Pass, e event.Exit) {
		status := pass.Path.Status()
		if e.Carries || status.Lapsed || status.Failing {
			return
		}
		for _, result := range e.Instr.Args {
			a := pass.Path.Value(result)
			spoilt := a.Has(label.Dependent|label.Presence|label.Partial|label.Count) || a.Has(label.Payload) && status.Tested
			if pass.Kind(result) != index.Outcome || !spoilt || a.Truth() == summary.True {
				continue
			}
			if chosen := a.Find(label.Dependent).Origin(); chosen == nil {
				pass.Report(check.Diagnostic{Instr: e.Instr})
			} else if passesForAnswer(pass, chosen) {
				pass.Report(check.Diagnostic{Instr: e.Instr, Value: chosen, At: event.WhereMade(status.Test, chosen)})
			}
		}
	}),
	Traits:  check.OnePerExit,
	Message: check.Text("a known outcome is returned although the input did not arrive"),
	Origin: func(d check.Description) string {
		if root := d.Source.Root; root.Op != ssa.Receive {
			return fmt.Sprintf("%s fails at line %d", check.Callee(root), d.SourceLine())
		}
		return fmt.Sprintf("the wait ends at line %d", d.SourceLine())
	},
	Source: check.Text("the input may not arrive"),
	Remedy: check.Text("abstain with abstaintype.Wrap or New"),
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
	return ssa.Any(v.Inputs(func(v *ssa.Value) bool { return v.Op == ssa.Call && !index.IsPure(v) }), func(v *ssa.Value) bool {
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
