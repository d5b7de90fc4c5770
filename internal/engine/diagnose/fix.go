package diagnose

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/engine/flow"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/repair"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// fix returns the repair of a fault that has exactly one, and otherwise nil.
func (d description) fix() *analysis.SuggestedFix {
	pkg := repair.Package{Fset: d.Fset, Files: d.Files, Types: d.Index.Package, Info: d.Info}
	switch {
	case d.Kind == flow.Replaced && d.Value.Callee().Plays(summary.Errorf):
		return d.wrapWithVerb(pkg)
	case d.Kind == flow.Used && d.source.Model == nil:
		return d.addGuard(pkg)
	case d.Kind == flow.Watched && d.Watch.Guard != "":
		return d.returnEarly(pkg)
	}
	return nil
}

// wrapWithVerb wraps the abstention, if exactly one %v or %s prints it.
func (d description) wrapWithVerb(pkg repair.Package) *analysis.SuggestedFix {
	call := d.Value
	format, ok := call.Site.Exprs[0].(*ast.BasicLit)
	if !ok || call.Site.Spread {
		return nil
	}
	verbs := slices.DeleteFunc(flow.Verbs(format.Value, "vs"), func(verb flow.Verb) bool {
		i := verb.Operand + 1
		return i >= call.Site.Written || call.Site.Exprs[i] == nil || !d.isAbstention(call.Args[i])
	})
	if len(verbs) != 1 {
		return nil
	}
	return pkg.Wrap(format, verbs[0].Offset, call.Site.Exprs[verbs[0].Operand+1])
}

// isAbstention says whether v is the source's abstention or error, and not a text made from it.
func (d description) isAbstention(v *ssa.Value) bool {
	kind := d.Index.Kind(v.Type)
	opaque := func(v *ssa.Value) bool {
		return v.Callee().Plays(summary.NewError) || v.Callee().Plays(summary.Render)
	}
	return (kind == index.Error || kind == index.Abstention) && ssa.Any(v.Inputs(opaque), func(v *ssa.Value) bool { return v == d.source.Root })
}

// addGuard guards the call that gives the payload.
// An abstention that is already tested somewhere is left to the user, who meant something by that test.
func (d description) addGuard(pkg repair.Package) *analysis.SuggestedFix {
	call, _ := d.Value.ResultOf()
	if call == nil || call == d.Value || isTested(call, call.Site.Signature.Results().Len()-1) {
		return nil
	}
	return pkg.Guard(call.Node, d.At.Pos())
}

func isTested(call *ssa.Value, result int) bool {
	return slices.ContainsFunc(call.Uses, func(v *ssa.Value) bool {
		return v.Op == ssa.Field && v.Index == result && slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
			return use.NilTest() == v || use.Op == ssa.Phi || use.Op == ssa.Call && !use.Callee().Plays(summary.Carry)
		})
	})
}

// returnEarly skips a check of the one value that a request is about, while that is unknown.
func (d description) returnEarly(pkg repair.Package) *analysis.SuggestedFix {
	value := d.source.Value()
	if value.Op != ssa.Field || value.Args[0].Op != ssa.Param || !slices.Contains(d.Watch.GuardFields, value.Object.Name()) {
		return nil
	}
	request := value.Args[0].Object
	return pkg.ReturnEarly(request, fmt.Sprintf("%s.%s.%s()", request.Name(), value.Object.Name(), d.Watch.Guard))
}
