package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/repair"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Writer turns the faults of one package into findings.
type Writer struct {
	Fset  *token.FileSet
	Files []*ast.File
	Info  *types.Info
	Index *index.Index
}

// Repair returns what builds suggested fixes.
func (w Writer) Repair() repair.Package {
	return repair.Package{Fset: w.Fset, Files: w.Files, Types: w.Index.Package, Info: w.Info}
}

// Describe words the faults of one function. Sources that meet the same fate at one place make one fault.
func (w Writer) Describe(faults []Fault) []finding.Fault {
	faults = slices.Clone(faults)
	slices.SortStableFunc(faults, func(a, b Fault) int { return a.diagnostics[0].check.rule.Rank() - b.diagnostics[0].check.rule.Rank() })
	var described []finding.Fault
	taken := map[token.Pos]rule.Name{}
	for _, fault := range faults {
		first := fault.diagnostics[0]
		name, exit := first.check.rule, token.NoPos
		if first.check.Traits&OnePerExit != 0 && first.exit != nil {
			exit = first.exit.Pos()
		}
		if applies := first.match.Applies; applies != nil && !applies() {
			continue
		}
		isAnotherCall := first.match.Caller != nil && taken[first.At.Pos()] == name
		if taken[first.At.Pos()] != "" && !isAnotherCall || taken[exit] != "" && taken[exit] != name {
			continue
		}
		taken[first.At.Pos()], taken[exit] = name, name
		delete(taken, token.NoPos)
		var findings finding.Fault
		for _, d := range fault.diagnostics {
			findings = append(findings, Description{w, d, fault.source}.finding())
		}
		described = append(described, findings)
	}
	return described
}

// Unanalysed words the finding of a function, or of the initialiser of some variables, that could not be analysed.
func Unanalysed(declaration ast.Node, cause error) finding.Fault {
	var name *ast.Ident
	if decl, ok := declaration.(*ast.FuncDecl); ok {
		name = decl.Name
	} else {
		name = declaration.(*ast.ValueSpec).Names[0]
	}
	return finding.Fault{{
		Rule: rule.Unanalysed, Pos: name.Pos(), End: name.End(),
		Message: fmt.Sprintf("%s was not analysed: %v; split it into smaller functions", name.Name, cause),
	}}
}

func (d Description) finding() finding.Finding {
	f := finding.Finding{Rule: d.check.rule, Pos: d.At.Pos(), End: d.At.End(), Message: d.message(), Trace: d.trace()}
	if d.check.Fix != nil {
		f.Fix = d.check.Fix(d)
	}
	if d.Source != nil && d.Source.Model != nil {
		f.Preset = d.Source.Model.Preset
	}
	if d.misread != nil {
		f.Preset = d.misread.Watch.Preset
	}
	if d.destroy != nil {
		f.Preset = d.destroy.Loss.Preset
	}
	f.Anchors = d.anchors()
	f.Formerly = d.formerly(f)
	return f
}

// anchors lists the other places where an allow covers the diagnostic.
func (d Diagnostic) anchors() []token.Pos {
	values := []*ssa.Value{d.Instr, d.Retrier}
	if d.check.Traits&OwnLine == 0 {
		values = append(values, d.test, d.exit)
	}
	var places []token.Pos
	for _, v := range values {
		if v != nil && v.Op != ssa.Return && v.Node != nil {
			places = append(places, v.Pos())
		}
	}
	return places
}

// formerly lists the findings that an earlier release gave in place of f.
func (d Description) formerly(f finding.Finding) []finding.Former {
	if old := d.displaces; old != nil {
		return []finding.Former{{Rules: append(slices.Clip(old.check.Formerly), old.check.rule), Pos: old.At.Pos(), Anchors: old.anchors()}}
	}
	rules := append(slices.Clip(d.check.Formerly), f.Rule)
	if len(d.Formerly) == 0 && len(d.check.Formerly) > 0 {
		return []finding.Former{{Rules: rules, Pos: f.Pos, Anchors: f.Anchors}}
	}
	var all []finding.Former
	for _, place := range d.Formerly {
		all = append(all, finding.Former{Rules: rules, Pos: place.Pos()})
	}
	return all
}

// message says what happens, where the abstention came from, and the remedy if that is not plain.
func (d Description) message() string {
	parts := []string{d.check.Message(d), d.say(d.check.Origin, Description.comesFrom), d.say(d.check.Remedy, Text(""))}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
}

func (d Description) say(own, usual func(Description) string) string {
	if own != nil {
		return own(d)
	}
	return usual(d)
}

func (d Description) trace() []finding.Step {
	if d.Source == nil {
		return nil
	}
	var steps []finding.Step
	add := func(pos token.Pos, note string) {
		if pos.IsValid() {
			steps = append(steps, finding.Step{Pos: pos, Note: note})
		}
	}
	root := d.Source.Root
	if fn := d.usersCallee(root); fn != nil {
		add(fn.Pos(), fn.Name()+" is declared here")
	}
	add(d.sourcePos(), d.say(d.check.Source, Text(d.Subject()+" may abstain")))
	if d.test != nil && d.test != root && d.test.Pos() != d.At.Pos() {
		add(d.test.Pos(), "this test finds that it is missing")
	}
	if d.Retrier != nil {
		add(d.Retrier.Pos(), Callee(d.Retrier.Site.Call)+" runs it again")
	}
	if call := d.match.Caller; call != nil {
		add(call.Pos(), "it is passed to "+Callee(call))
	}
	add(d.At.Pos(), d.check.Message(d))
	if d.destroy != nil || d.watch != nil && (d.watch.Sink.IsConsequence() || d.watch.Sink.Handed != 0 && d.Instr != d.Value) {
		add(d.Instr.Pos(), "it leads here")
	}
	if fn := d.usersCallee(d.Instr); fn != nil && d.Instr != root {
		add(fn.Pos(), "that happens in "+fn.Name())
	}
	return steps
}

// usersCallee returns the function that v calls, if it is declared in this package.
// Drivers that read export data know less of the position of any other.
func (d Description) usersCallee(v *ssa.Value) *types.Func {
	if v == nil || v.Op != ssa.Call || v.Site.Callee == nil || v.Site.Callee.Pkg() != d.Index.Package {
		return nil
	}
	return v.Site.Callee
}
