package check

import (
	"fmt"
	"go/token"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// Listing prints a function's SSA form, and for each fault the blocks through which a path went from the source to the finding.
// The paths are recorded only if the graph asked for them.
func Listing(fset *token.FileSet, f *ssa.Func, faults []Fault) string {
	notes := map[*ssa.Value][]string{}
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
