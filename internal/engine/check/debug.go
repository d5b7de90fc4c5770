package check

import (
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// Events names the types of event that each instruction has raised.
type Events map[*ssa.Value][]string

func (events Events) add(e event.Event) {
	if events == nil {
		return
	}
	if instr, name := event.At(e), reflect.TypeOf(e).Name(); !slices.Contains(events[instr], name) {
		events[instr] = append(events[instr], name)
	}
}

// Listing prints a function's SSA form with its events, and for each fault the blocks through which a path went from the source to the finding.
// The paths are recorded only if the graph asked for them.
func Listing(fset *token.FileSet, f *ssa.Func, faults []Fault, events Events) string {
	notes := map[*ssa.Value][]string{}
	for instr, names := range events {
		notes[instr] = []string{"raises " + strings.Join(names, " and ")}
	}
	var paths strings.Builder
	for i, fault := range faults {
		d := fault.diagnostics[0]
		notes[d.Instr] = append(notes[d.Instr], fmt.Sprintf("fault %d", i+1))
		fmt.Fprintf(&paths, "fault %d (%s) at line %d", i+1, d.check.rule, fset.Position(d.At.Pos()).Line)
		if fault.source != nil {
			notes[fault.source.Root] = append(notes[fault.source.Root], fmt.Sprintf("source of fault %d", i+1))
			fmt.Fprintf(&paths, ": from %s through %v", fault.source.Value(), d.trail.Blocks())
		}
		paths.WriteString("\n")
	}
	return f.Listing(func(v *ssa.Value) string {
		if !v.Pos().IsValid() {
			return strings.Join(notes[v], ", ")
		}
		return strings.Join(append([]string{fmt.Sprintf("line %d", fset.Position(v.Pos()).Line)}, notes[v]...), ", ")
	}) + paths.String()
}
