package check

import (
	"fmt"
	"go/ast"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// lossRows is the check of the presets' rows on failed calls that name the rule. The finding stands at the call, where it is mended.
func lossRows() *Check {
	return &Check{
		Domain: event.Failure,
		Run: On(func(pass *Pass, e event.Destroy) {
			if e.Loss.Rule == pass.check.rule {
				pass.Report(Diagnostic{Instr: e.Instr, At: pass.Source.Root.Node, destroy: &e})
			}
		}),
		Traits:  Once,
		Message: lossMessage,
		Origin:  Text(""),
		Source:  func(d Description) string { return shortCallee(d.Source.Root) + " may fail" },
		Remedy:  lossRemedy,
	}
}

func lossMessage(d Description) string {
	e, act := d.destroy, d.destroy.Act
	if d.Instr.Op == ssa.Call {
		act = fmt.Sprintf("%s at line %d", shortCallee(d.Instr), d.Fset.Position(d.Instr.Pos()).Line)
	}
	when := shortCallee(d.Source.Root) + " fails"
	switch {
	case e.Hidden != "":
		when = fmt.Sprintf("%s fails inside %s", e.Hidden, shortCallee(d.Source.Root))
	case e.Cause == event.FailedLoop:
		when = shortCallee(d.Source.Root) + " stops on an error"
	case e.Cause == event.FailedStatus:
		when = shortCallee(d.Source.Root) + " gets a 5xx or 429 status"
	}
	return fmt.Sprintf("when %s, "+e.Loss.Message, when, act)
}

func lossRemedy(d Description) string {
	e, tell := d.destroy, "return the error"
	switch {
	case e.Hidden != "":
		tell = fmt.Sprintf("make %s return the error, and stop on it", shortCallee(d.Source.Root))
	case e.Cause == event.FailedLoop:
		return "test Err after the loop, and return it"
	case e.Loss.Harm == preset.LostState:
		tell = "report the error"
	}
	switch e.Cause {
	case event.FailedFile:
		return tell + " unless it is fs.ErrNotExist"
	case event.FailedRow:
		return tell + " unless it is sql.ErrNoRows"
	case event.FailedStatus:
		return tell + " unless the status is 404"
	case event.FailedText, event.FailedLoop:
		return tell
	}
	return tell + ` unless it means "not found"`
}

// shortCallee is [Callee] without the arguments of the earlier links of a chain: db.QueryRow(…).Scan.
func shortCallee(v *ssa.Value) string {
	if call, ok := v.Node.(*ast.CallExpr); ok {
		if text, isChain := chainOf(call.Fun); isChain {
			return text
		}
	}
	return Callee(v)
}

func chainOf(e ast.Expr) (text string, hasCall bool) {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		text, hasCall = chainOf(e.X)
		return text + "." + e.Sel.Name, hasCall
	case *ast.CallExpr:
		if text, _ = chainOf(e.Fun); len(e.Args) == 0 {
			return text + "()", true
		}
		return text + "(…)", true
	}
	return Spell(e), false
}
