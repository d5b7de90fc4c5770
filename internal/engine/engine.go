// Package engine checks one package against the bar. Every driver calls it, and it reads no file.
package engine

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine/check"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/interproc"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/extract"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/spec/library"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A Package is a package that type-checks, parsed with its comments.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info // needs Types, Defs, Uses, Implicits, Instances and Selections

	// Local is set for the user's own code: a module that has no version.
	// Its functions are summarised even if it never sees an abstention.
	Local bool

	// Barred is set if the whole bar applies to a direct import, as its [Result] said.
	Barred bool

	// RuledOut holds the harms that no program which uses the package can do, if the driver knows: see [preset.PossibleWith].
	RuledOut preset.Harms

	// Imported returns what checking a dependency found out about one of its objects, or nil.
	Imported func(types.Object) *summary.Summary
}

// NewInfo returns what a type checker must fill for a [Package] of these files.
func NewInfo(files []*ast.File) *types.Info {
	// Growing the three large maps costs more than filling them. Go has about one expression to ten bytes,
	// and the limit is for a file that is mostly one long string.
	size := 0
	for _, file := range files {
		size += int(file.FileEnd - file.FileStart)
	}
	expressions := min(size/10, 1<<14)
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, expressions),
		Defs:         make(map[*ast.Ident]types.Object, expressions/6),
		Uses:         make(map[*ast.Ident]types.Object, expressions*2/3),
		Implicits:    make(map[ast.Node]types.Object),
		Instances:    make(map[*ast.Ident]types.Instance),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection),
		FileVersions: make(map[*ast.File]string),
	}
}

// A Result is what checking a package found.
type Result struct {
	// Faults are named but not yet filtered by allow directives or configuration.
	Faults []finding.Fault

	// Directives are those of the package's own files.
	Directives *directive.Set

	// Summaries describe the package's own objects, for [Package.Imported] of its importers.
	Summaries map[types.Object]*summary.Summary

	// Barred is set if the whole bar applies: the package or a dependency
	// has the runtime, a directive, a configured mark or a strict preset's type.
	Barred bool

	// Listing is the SSA form of the functions that [config.Settings.Debug] names.
	Listing string

	// Checked counts the abstention-typed values that were followed.
	Checked int

	// Open lists the declarations whose faults an importer's wiring could still change. Only a revised result has any.
	Open []ast.Node

	analysed *analysed
}

// Check applies the bar to pkg. It is safe to call for several packages at once.
func Check(pkg Package, settings *config.Settings) *Result {
	path := pkg.Types.Path()
	result := &Result{Directives: directive.Collect(pkg.Fset, pkg.Files, pkg.Types, pkg.Info)}
	result.Directives.Placed = append(result.Directives.Placed, settings.Foreclosures(pkg.Types)...)
	_, defines := Defines(path, settings)
	result.Barred = pkg.Barred || defines || len(result.Directives.Placed) > 0
	if library.Describes(path) || !result.Barred && !pkg.Local {
		return result
	}
	index := index.New(pkg.Types, settings, pkg.Imported)
	index.Barred, index.RuledOut = result.Barred, pkg.RuledOut
	index.InTest = func(n ast.Node) bool { return strings.HasSuffix(pkg.Fset.File(n.Pos()).Name(), "_test.go") }
	index.Declare(result.Directives, pkg.Files, pkg.Info)
	index.FindStopTables(pkg.Files, pkg.Info)
	writer := check.Writer{Fset: pkg.Fset, Files: pkg.Files, Info: pkg.Info, Index: index}
	result.analysed = &analysed{writer: writer, byPos: map[wiring.Pos]int{}, survey: settings.Survey}
	for _, f := range interproc.Package(pkg.Files, pkg.Info, index, result.Directives) {
		result.Faults = append(result.Faults, result.analysed.add(f)...)
		result.Checked += f.Followed
		result.Listing += f.Listing(pkg.Fset)
	}
	extract.MarkInert(pkg.Files, pkg.Info, index)
	result.Summaries = index.Own
	return result
}

// Defines says whether the package with this path declares a modelled type or has a configured mark,
// and if so whether the whole bar applies to its importers.
func Defines(path string, settings *config.Settings) (modelled, barred bool) {
	level := preset.Declares(path, settings.Presets)
	barred = path == library.Runtime || level == preset.Strict
	for name := range settings.Marks {
		barred = barred || name.Package == path
	}
	return barred || level != preset.Off, barred
}

// Concerns says whether a file of a package that is not barred may hold a finding of a preset.
// A package of which no file does needs no function bodies, unless a barred package imports it.
func Concerns(source []byte, settings *config.Settings) bool {
	return preset.Concerns(source, settings.Presets)
}

// DefinesReplies says whether the package with this path is an SDK whose every dependant may hold a finding of a preset.
func DefinesReplies(path string, settings *config.Settings) bool {
	return preset.DeclaresReplies(path, settings.Presets)
}

// MentionsReplies is [Concerns] for a file that need not depend on any library to hold a finding.
func MentionsReplies(source []byte, settings *config.Settings) bool {
	return preset.MentionsReplies(source, settings.Presets)
}

// Destroys says whether a file may hold an act to which a preset follows failed calls.
// Its package then needs its function bodies, and so does each that imports it, since a helper may do the act for its caller.
// Only the harms that are possible with the package and its dependencies count.
func Destroys(source []byte, settings *config.Settings, possible preset.Harms) bool {
	return preset.Destroys(source, settings.Presets, possible)
}
