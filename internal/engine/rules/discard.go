package rules

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

var _ = check.Register(check.Rule{
	Definition: rule.Definition{Name: rule.Discard, Precedence: 110, Doc: discardDoc},
	Checks:     []*check.Check{check.InCallee("replaces it"), replaced, bareBody, nilError, dropped, ignored},
})

var discardDoc = rule.Doc{
	Summary: "An abstention that is ignored, dropped or replaced",
	What: "- A result that may hold an abstention, and that nothing looks at.\n" +
		"- An abstaining path that does not return, store, send, record or log the abstention.\n" +
		"- An abstaining path that replaces it with an abstention, an error or a response body that does not carry it, as `%v` " +
		"does where `%w` would.\n\n" +
		"An HTTP response may have any body if its status is 5xx and is set first, and the abstention is logged or stored. " +
		"An abstention's text may go into an MCP result that has `IsError`, or into a tool message for a model.\n\n" +
		"The `mcp` preset adds a client that passes on a tool's content and never reads `IsError`.",
	Why: "The record says which input was missing, at which stage and when. Without it a caller takes the abstention for " +
		"success or for an ordinary failure, and retries, counts or denies.",
	Given: `
// fee asks a payment processor, which may have no answer.
var fee func(id string) abstaintype.Outcome[int]`,
	Wrong: `
func quote(id string) (int, error) {
	cents, abs := fee(id).Get()
	if abs != nil {
		return 0, fmt.Errorf("quote %s: %v", id, abs.Err())
	}
	return cents, nil
}`,
	Right: `
func quote(id string) (int, error) {
	cents, abs := fee(id).Get()
	if abs != nil {
		return 0, fmt.Errorf("quote %s: %w", id, abs.Err())
	}
	return cents, nil
}`,
	Remedy: "Wrap with `%w`, link with `Through`, or give the abstention to `New` as a cause. If your own logger records it, list " +
		"that under `sinks` in the configuration.",
	Limits: []string{
		"An error from code that is out of sight is taken to be ordinary. If an interface method or a field may give a " +
			"carrying one all the same, say so with `//abstain:carries`.",
	},
}

var replaced = &check.Check{
	Run:    onDiverge(event.Replaces),
	Traits: check.FollowsTest | check.OnePerExit,
	Message: func(d check.Description) string {
		return fmt.Sprintf("%s replaces the abstention %s, and does not carry it", check.Literal(d.Value), d.When())
	},
	Remedy: func(d check.Description) string {
		switch {
		case d.Value.Callee().Plays(summary.Errorf):
			return adviseWrapping(d)
		case d.Value.Callee().Plays(summary.Originate), d.Index.Kind(d.Value.Type) == index.Outcome:
			return "give it as a cause"
		}
		return ""
	},
	Fix: wrapWithVerb,
}

// adviseWrapping does not ask for a %w that the line has already:
//
//	if _, err := score(id); err != nil {
//		if err := audit(id); err != nil {
//			return fmt.Errorf("audit: %w", err) // the inner err
func adviseWrapping(d check.Description) string {
	wrapped := d.Index.Wrapped(d.Value)
	printed := slices.ContainsFunc(d.Value.Written(), func(arg *ssa.Value) bool { return isAbstention(d, arg) })
	if len(wrapped) == 0 || printed {
		return "wrap it with %w"
	}
	return fmt.Sprintf("%s is another error here, so join the abstention to it with errors.Join", check.NameOf(wrapped[0]))
}

// wrapWithVerb wraps the abstention, if exactly one %v or %s prints it.
func wrapWithVerb(d check.Description) *analysis.SuggestedFix {
	call := d.Value
	if !call.Callee().Plays(summary.Errorf) || call.Site.Spread {
		return nil
	}
	format, ok := call.Site.Exprs[0].(*ast.BasicLit)
	if !ok {
		return nil
	}
	verbs := slices.DeleteFunc(index.Verbs(format.Value, "vs"), func(verb index.Verb) bool {
		i := verb.Operand + 1
		return i >= call.Site.Written || call.Site.Exprs[i] == nil || !isAbstention(d, call.Args[i])
	})
	if len(verbs) != 1 {
		return nil
	}
	return d.Repair().Wrap(format, verbs[0].Offset, call.Site.Exprs[verbs[0].Operand+1])
}

// isAbstention says whether v is the source's abstention or error, and not a text made from it.
func isAbstention(d check.Description, v *ssa.Value) bool {
	kind := d.Index.Kind(v.Type)
	flattens := func(v *ssa.Value) bool { return v.Callee().Plays(summary.NewError) || v.Callee().Plays(summary.Render) }
	return (kind == index.Error || kind == index.Abstention) && ssa.Any(v.Inputs(flattens), func(v *ssa.Value) bool { return v == d.Source.Root })
}

var bareBody = &check.Check{
	Run:    onDrop(event.InResponse),
	Traits: check.FollowsTest | check.OnePerExit,
	Message: func(d check.Description) string {
		return fmt.Sprintf("the response body written %s does not carry the abstention", d.When())
	},
	Formerly: []rule.Name{rule.Substitute}, // for the text that a helper writes under a 5xx status
}

var nilError = &check.Check{
	Run:    onDiverge(event.Succeeds),
	Traits: check.FollowsTest | check.OnePerExit,
	Message: func(d check.Description) string {
		return fmt.Sprintf("nil is returned %s, so the caller sees success", d.When())
	},
}

var dropped = &check.Check{
	Run:     onDrop(event.AfterTest),
	Traits:  check.FollowsTest | check.Once,
	Message: func(d check.Description) string { return d.When() + ", the abstention is dropped" },
	Remedy:  check.Text("return, store, send or log it"),
}

var ignored = &check.Check{
	Run:     onDrop(event.Untested),
	Traits:  check.FollowsTest | check.Once,
	Message: func(d check.Description) string { return d.Subject() + " may abstain, and the abstention is ignored" },
	Origin:  check.Text(""),
}

func onDrop(when event.Loss) check.Handler {
	return check.On(func(pass *check.Pass, e event.Drop) {
		if e.When == when {
			pass.Report(check.Diagnostic{Instr: e.Instr})
		}
	})
}
