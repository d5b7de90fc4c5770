package engine

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/interproc"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/extract"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/link"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// analysed keeps what is needed to analyse the functions of a package again, once its wiring is known.
type analysed struct {
	writer    check.Writer
	functions []analysedFunction
	byPos     map[wiring.Pos]int
	survey    bool
}

type analysedFunction struct {
	*interproc.Function
	faults []finding.Fault
}

func (a *analysed) add(f *interproc.Function) []finding.Fault {
	faults := a.describe(f)
	f.Faults = nil // they hold on to the function's SSA form
	a.byPos[a.Files().Offset(f.Node.Pos())] = len(a.functions)
	a.functions = append(a.functions, analysedFunction{f, faults})
	return faults
}

func (a *analysed) describe(f *interproc.Function) []finding.Fault {
	if f.Err != nil {
		return []finding.Fault{check.Unanalysed(f.Node, f.Err)}
	}
	return a.writer.Describe(f.Faults)
}

func (a *analysed) Files() wiring.Files { return a.writer.Files }

func (a *analysed) Original(declaration wiring.Pos) []finding.Fault {
	if i, ok := a.byPos[declaration]; ok {
		return a.functions[i].faults
	}
	return nil
}

func (a *analysed) Again(request *wiring.Request) (*summary.Summary, []finding.Fault) {
	i, ok := a.byPos[request.Declaration]
	if !ok {
		return nil, nil // an initialiser that calls nothing
	}
	f, c := interproc.Again(a.functions[i].Function, request, a.Files(), a.writer.Info, a.writer.Index)
	return c, a.describe(f)
}

// Wiring returns how the package moves functions and interface values about, or nil if its functions were not read.
// The runtime has none: its directives say what it does, whichever provider or store it is given.
func (r *Result) Wiring() *wiring.Unit {
	a := r.analysed
	if a == nil || library.InRuntime(a.writer.Index.Package.Path()) {
		return nil
	}
	pkg := extract.Package{
		Fset: a.writer.Fset, Files: a.writer.Files, Info: a.writer.Info, Index: a.writer.Index,
		Closures: map[*ast.FuncLit]*summary.Summary{}, Faulty: map[ast.Node]bool{}, Survey: a.survey,
	}
	for _, f := range a.functions {
		for lit, c := range f.Closures {
			pkg.Closures[lit] = c
		}
		if len(f.faults) > 0 {
			pkg.Faulty[f.Node] = true
		}
	}
	return extract.Unit(pkg)
}

// Name returns the name that an object has in the wiring. It is empty if the package's functions were not read.
func (r *Result) Name(object types.Object) wiring.Name {
	if r.analysed == nil {
		return ""
	}
	return wiring.Name(r.analysed.writer.Index.Name(object).String())
}

// Checker returns what analyses the package's functions again. The result must have a [Result.Wiring].
func (r *Result) Checker() link.Checker { return r.analysed }

// Revised returns the result with the faults that the package has in a whole program.
func (r *Result) Revised(revision *link.Revision) *Result {
	revised := *r
	revised.Faults = slices.Clone(revision.Wiring)
	for _, f := range r.analysed.functions {
		pos := r.analysed.Files().Offset(f.Node.Pos())
		faults, ok := revision.Faults[pos]
		if !ok {
			faults = f.faults
		}
		if revised.Faults = append(revised.Faults, faults...); revision.Open[pos] {
			revised.Open = append(revised.Open, f.Node)
		}
	}
	return &revised
}
