// Package diagnose puts the solver's faults into the user's words, with a trace and, where one repair is right, a fix.
package diagnose

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/flow"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/interproc"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Writer describes the faults of one package.
type Writer struct {
	Fset  *token.FileSet
	Files []*ast.File
	Info  *types.Info
	Index *index.Index
}

// Function returns the faults of one function. Sources that meet the same fate at one place make one fault.
func (w Writer) Function(f *interproc.Function) []finding.Fault {
	if f.Err != nil {
		return []finding.Fault{{w.unanalysed(f)}}
	}
	faults := slices.Clone(f.Faults)
	slices.SortStableFunc(faults, func(a, b flow.Fault) int { return a.Sightings[0].Rule.Rank() - b.Sightings[0].Rule.Rank() })
	var described []finding.Fault
	taken := map[token.Pos]int{}
	for _, fault := range faults {
		first := fault.Sightings[0]
		places := []token.Pos{first.At.Pos()}
		if first.Kind >= flow.MadeUp && first.Kind <= flow.NilError || first.Kind == flow.Fabricated {
			places = append(places, posOf(first.Exit))
		}
		i := slices.IndexFunc(places, func(pos token.Pos) bool { _, ok := taken[pos]; return ok && pos.IsValid() })
		if i == 0 || i > 0 && described[taken[places[i]]][0].Rule != first.Rule {
			continue
		}
		for _, pos := range places {
			taken[pos] = len(described)
		}
		var findings finding.Fault
		for _, seen := range fault.Sightings {
			findings = append(findings, w.finding(fault.Source, seen))
		}
		described = append(described, findings)
	}
	return described
}

func posOf(v *ssa.Value) token.Pos {
	if v == nil {
		return token.NoPos
	}
	return v.Pos()
}

func (w Writer) unanalysed(f *interproc.Function) finding.Finding {
	var name *ast.Ident
	if decl, ok := f.Node.(*ast.FuncDecl); ok {
		name = decl.Name
	} else {
		name = f.Node.(*ast.ValueSpec).Names[0]
	}
	return finding.Finding{
		Rule: rule.Unanalysed, Pos: name.Pos(), End: name.End(),
		Message: fmt.Sprintf("%s was not analysed: %v; split it into smaller functions", name.Name, f.Err),
	}
}

func (w Writer) finding(source *flow.Source, seen flow.Sighting) finding.Finding {
	d := description{Writer: w, source: source, Sighting: seen}
	f := finding.Finding{Rule: seen.Rule, Pos: seen.At.Pos(), End: seen.At.End(), Message: d.message(), Trace: d.trace(), Fix: d.fix()}
	if source != nil && source.Model != nil {
		f.Preset = source.Model.Preset
	}
	anchors := []*ssa.Value{seen.Instr, seen.Retrier}
	if seen.Kind != flow.Used && seen.Kind != flow.Resent {
		anchors = append(anchors, seen.Test, seen.Exit)
	}
	for _, v := range anchors {
		if v != nil && v.Op != ssa.Return && v.Node != nil {
			f.Anchors = append(f.Anchors, v.Pos())
		}
	}
	return f
}

// A description is one sighting on its way to words.
type description struct {
	Writer
	flow.Sighting
	source *flow.Source
}

func (d description) trace() []finding.Step {
	if d.source == nil {
		return nil
	}
	var steps []finding.Step
	add := func(pos token.Pos, format string, args ...any) {
		if pos.IsValid() {
			steps = append(steps, finding.Step{Pos: pos, Note: fmt.Sprintf(format, args...)})
		}
	}
	root := d.source.Root
	if fn := d.usersCallee(root); fn != nil {
		add(fn.Pos(), "%s is declared here", fn.Name())
	}
	add(d.sourcePos(), "%s", d.sourceNote())
	if d.Test != nil && d.Test != root && d.Test.Pos() != d.At.Pos() {
		add(d.Test.Pos(), "this test finds that it is missing")
	}
	if d.Retrier != nil {
		add(d.Retrier.Pos(), "%s runs it again", calleeName(d.Retrier.Site.Call))
	}
	add(d.At.Pos(), "%s", d.fault())
	if d.Watch != nil && (d.Watch.Opens != 0 || d.Watch.Yields != "") {
		add(d.Instr.Pos(), "it leads here")
	}
	if fn := d.usersCallee(d.Instr); fn != nil && d.Instr != root {
		add(fn.Pos(), "that happens in %s", fn.Name())
	}
	return steps
}

// usersCallee returns the function that v calls, if it is declared in this package.
// Drivers that read export data know less of the position of any other.
func (d description) usersCallee(v *ssa.Value) *types.Func {
	if v == nil || v.Op != ssa.Call || v.Site.Callee == nil || v.Site.Callee.Pkg() != d.Index.Package {
		return nil
	}
	return v.Site.Callee
}

func (d description) sourcePos() token.Pos {
	if v := d.source.Value(); d.source.Root.Op != ssa.Call && v.Node != nil {
		return v.Pos()
	}
	return d.source.Root.Pos()
}
