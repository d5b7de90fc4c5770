package interproc

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/intraproc"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// debugged is a function or one of its closures, kept for a listing. Other bodies are dropped as soon as they are analysed.
type debugged struct {
	body   *ssa.Func
	result intraproc.Result
}

// debug keeps a body. A later analysis of the same one replaces it.
func (f *Function) debug(body *ssa.Func, result intraproc.Result) {
	f.debugged = slices.DeleteFunc(f.debugged, func(old debugged) bool { return old.body.Node == body.Node })
	f.debugged = append(f.debugged, debugged{body, result})
}

// Listing prints the function and its closures, if the user asked to debug it.
func (f *Function) Listing(fset *token.FileSet) string {
	var text strings.Builder
	for _, d := range f.debugged {
		name := f.Object.FullName()
		if d.body.IsClosure() {
			name = "a closure in " + name
		}
		fmt.Fprintf(&text, "%s, line %d\n%s\n", name, fset.Position(d.body.Node.Pos()).Line, check.Listing(fset, d.body, d.result.Faults, d.result.Events))
	}
	return text.String()
}
