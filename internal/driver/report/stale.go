package report

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/origin"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// idle lists the rules of an allow that were checked and gave it nothing to hide.
func (a allow) idle(settings *config.Settings) []rule.Name {
	return slices.DeleteFunc(slices.Clone(a.Rules), func(name rule.Name) bool { return a.used[name] || !settings.Enabled(name) })
}

// useAtOtherLevels credits each allow with what it would hide under other presets and levels.
// A team may check with the defaults in the editor, and with sql:strict in CI.
func (all allows) useAtOtherLevels(pkg Checked, files files, settings *config.Settings) {
	seemsStale := func(a allow) bool { return a.stale(pkg, files.at(a.From), settings) != nil }
	for _, other := range settings.OtherLevels() {
		if !slices.ContainsFunc(all, seemsStale) {
			return
		}
		faults := engine.Check(pkg.Package, other).Faults
		for _, f := range slices.Concat(faults...) {
			all.use(&f)
		}
		for _, a := range all {
			for _, name := range a.idle(settings) {
				a.used[name] = a.unfinished(pkg.Files, faults)
			}
		}
	}
}

// stale gives the fault of an allow that has nothing to hide, or nil.
func (a allow) stale(pkg Checked, in *file, settings *config.Settings) finding.Fault {
	idle := a.idle(settings)
	if a.Comment == nil || len(idle) == 0 || a.mayBeNeeded(pkg, in, settings) {
		return nil
	}
	fix := analysis.SuggestedFix{Message: "Remove the allow", TextEdits: []analysis.TextEdit{{Pos: a.CutFrom, End: a.CutTo}}}
	message := fmt.Sprintf("this allow suppresses no %s finding; remove it", rule.Join(idle))
	if kept := slices.DeleteFunc(slices.Clone(a.Rules), func(name rule.Name) bool { return slices.Contains(idle, name) }); len(kept) > 0 {
		list := strings.Fields(a.Comment.Text)[1]
		start := a.Comment.Pos() + token.Pos(strings.Index(a.Comment.Text, list))
		fix.Message = fmt.Sprintf("Remove %s from the allow", rule.Join(idle))
		fix.TextEdits = []analysis.TextEdit{{Pos: start, End: start + token.Pos(len(list)), NewText: []byte(rule.Join(kept))}}
		message += " from the list"
	}
	return finding.Fault{{Rule: rule.Directive, Pos: a.Comment.Pos(), End: a.Comment.End(), Message: message, Fix: &fix}}
}

// mayBeNeeded says whether the run has seen too little to call an allow stale.
func (a allow) mayBeNeeded(pkg Checked, in *file, settings *config.Settings) bool {
	partOfPackage := pkg.Types.Path() == origin.Files
	open := slices.ContainsFunc(pkg.Result.Open, func(decl ast.Node) bool { return decl.Pos() < a.To && a.To <= decl.End() })
	return partOfPackage || open || pkg.Variants.Covers(a.To-1) || a.unfinished(pkg.Files, pkg.Result.Faults) || lacksPreset(in.syntax, settings)
}

// unfinished says whether the engine gave up in the declaration that holds the allow.
func (a allow) unfinished(files []*ast.File, faults []finding.Fault) bool {
	from, to := extent(files, a.To-1)
	return slices.ContainsFunc(faults, func(fault finding.Fault) bool {
		return len(fault) > 0 && fault[0].Rule == rule.Unanalysed && from <= fault[0].Pos && fault[0].Pos < to
	})
}

// lacksPreset says whether the file imports a library whose default preset was switched off.
// What the package's imports do with that library's values is then unknown.
func lacksPreset(file *ast.File, settings *config.Settings) bool {
	defaults := &config.Settings{Presets: preset.Defaults()}
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		usually, _ := engine.Defines(importedPath(spec), defaults)
		now, _ := engine.Defines(importedPath(spec), settings)
		return usually && !now
	})
}

func importedPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }
