package audit

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// A Mark is a directive on a function that acts only where the function is called.
type Mark struct {
	Function wiring.Name
	Entry    Entry // if no call reaches it
}

func newMark(function wiring.Name, subject string, kind directive.Kind, at place.Place) Mark {
	return Mark{function, Entry{Unreached, subject, "no analysed call can reach it, so its mark " + string(kind) + " does nothing", at}}
}

func marksOf(pkg engine.Package, result *engine.Result) []Mark {
	var marks []Mark
	for _, p := range result.Directives.Placed {
		fn, ok := p.Target.(*types.Func)
		acts := slices.Contains([]directive.Kind{directive.Adverse, directive.Effect, directive.Reconciles, directive.Carries}, p.Kind)
		if ok && acts && !inTest(pkg, p.Comment) {
			marks = append(marks, newMark(result.Name(fn), nameOf(fn), p.Kind, place.Of(pkg.Fset, p.Comment.Pos())))
		}
	}
	return marks
}

// unreached lists the marks that no call in any of the packages' programs can reach.
func unreached(packages []Facts, settings *config.Settings) []Entry {
	var marks []Mark
	for _, e := range settings.Entries {
		// The other directives may be on a variable or a field.
		if kind := e.Directive.Kind; e.Key == config.KeyMarks && (kind == directive.Effect || kind == directive.Reconciles) {
			marks = append(marks, newMark(wiring.Name(e.Value), e.Value, kind, e.Place))
		}
	}
	for _, facts := range packages {
		marks = append(marks, facts.Marks...)
	}
	var entries []Entry
	for _, mark := range marks {
		reaches := func(facts Facts) bool {
			_, found := slices.BinarySearch(facts.Reached, mark.Function)
			return found
		}
		if !slices.ContainsFunc(packages, reaches) {
			entries = append(entries, mark.Entry)
		}
	}
	return entries
}

// blindSpots lists the calls that lead to code which the linter cannot find.
func blindSpots(pkg engine.Package) []Entry {
	var entries []Entry
	for _, file := range pkg.Files {
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			if fn := typeutil.StaticCallee(pkg.Info, call); fn != nil && library.Opaque[fn.FullName()] != "" && !inTest(pkg, call) {
				reason := "what is called through " + library.Opaque[fn.FullName()] + " is out of sight; mark the function that calls it"
				entries = append(entries, Entry{BlindSpot, nameOf(fn), reason, place.Of(pkg.Fset, call.Pos())})
			}
		}
	}
	return entries
}

func inTest(pkg engine.Package, node ast.Node) bool {
	return strings.HasSuffix(pkg.Fset.File(node.Pos()).Name(), "_test.go")
}
