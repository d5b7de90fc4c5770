package check

import (
	"fmt"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/repair"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// replyRows is the check of the rows about replies that name the rule.
func replyRows() *Check {
	return &Check{
		Domain: event.Reply,
		Run: On(func(pass *Pass, e event.Misread) {
			if e.Watch.Rule == pass.check.rule {
				pass.Report(Diagnostic{Instr: e.Instr, Value: e.Cause, misread: &e})
			}
		}),
		Traits: Separate,
		Message: func(d Description) string {
			return fmt.Sprintf(d.misread.Watch.Message, blame(d), strconv.Quote(d.misread.Word))
		},
		Origin: Text(""),
		Source: func(d Description) string { return d.misread.Watch.Origin },
		Fix:    setFlag,
	}
}

// blame names what a row's message is about: a call by its function, a test in full, and a value by its variable.
func blame(d Description) string {
	switch d.misread.Watch.Sink {
	case preset.Escapes:
		return Callee(d.Value)
	case preset.Judged:
		return Spell(d.Value.Node)
	}
	return NameOf(d.Value)
}

func setFlag(d Description) *analysis.SuggestedFix {
	if d.misread.Flaggable == nil {
		return nil
	}
	reply := d.misread.Watch.Reply
	return d.Repair().SetFlag(d.misread.Flaggable, repair.Flag{Field: reply.Failed[0].Members[0], Makers: reply.Makers})
}
