// Package ssatest gives the engine's unit tests a function to work on, and a listener in place of the rules.
package ssatest

import (
	"go/ast"
	"go/types"
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/lower"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

type knowledge struct{ *index.Index }

func (knowledge) Apart(*ast.FuncLit) *summary.Summary { return nil }
func (knowledge) Wiring() lower.Wiring                { return nil }

// Unit lowers the first function among some declarations, which may use directives and the standard library.
// The default presets are on. It fails the test if the SSA form does not verify.
func Unit(t testing.TB, declarations string) *domain.Unit {
	t.Helper()
	return UnitIn(t, fixture.Module+"/risk", declarations)
}

// UnitIn is [Unit] in a package with this import path, which may stand in for a library.
func UnitIn(t testing.TB, path, declarations string) *domain.Unit {
	t.Helper()
	return unit(t, path, preset.Defaults(), declarations)
}

// UnitWith is [Unit] with other presets.
func UnitWith(t testing.TB, presets preset.Selection, declarations string) *domain.Unit {
	t.Helper()
	return unit(t, fixture.Module+"/risk", presets, declarations)
}

func unit(t testing.TB, path string, presets preset.Selection, declarations string) *domain.Unit {
	t.Helper()
	pkg := fixture.PackageAt(t, path, "package risk\n"+declarations)
	x := index.New(pkg.Types, &config.Settings{Presets: presets}, func(types.Object) *summary.Summary { return nil })
	x.Barred = true
	x.Declare(directive.Collect(pkg.Fset, pkg.Files, pkg.Types, pkg.Info), pkg.Files, pkg.Info)
	decls := pkg.Files[0].Decls
	first := decls[slices.IndexFunc(decls, func(d ast.Decl) bool { _, ok := d.(*ast.FuncDecl); return ok })]
	body := lower.Decl(first.(*ast.FuncDecl), pkg.Info, knowledge{x})
	fixture.Must(t, body.Verify())
	return &domain.Unit{Graph: control.Graph{Func: body, Index: x, Budget: 100_000}}
}

// A recorder is a listener that breaks no rule.
type recorder []event.Event

func (r *recorder) Raise(_ event.Path, e event.Event) rule.Name {
	*r = append(*r, e)
	return ""
}

// Events makes a domain's runs, and returns the events of type E that they raise.
func Events[E event.Event](runs []domain.Run) []E {
	var heard recorder
	for _, run := range runs {
		run.Solve(&heard)
	}
	var events []E
	for _, e := range heard {
		if e, ok := e.(E); ok {
			events = append(events, e)
		}
	}
	return events
}
