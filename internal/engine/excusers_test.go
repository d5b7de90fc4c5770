package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/link"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

type countingChecker struct {
	link.Checker
	analyses *int
}

func (c countingChecker) Again(request *wiring.Request) (*summary.Summary, []finding.Fault) {
	*c.analyses++
	return c.Checker.Again(request)
}

// In a package that others may wire, any dynamic call could excuse a fault: one of the hooks might never return.
// An analysis for each of them would make the cost grow with the square of the function's size.
func TestExcusersAreFoundInFewAnalyses(t *testing.T) {
	const calls = 400
	var source strings.Builder
	source.WriteString("-- hooks/hooks.go --\npackage hooks\n" + prelude + "\ntype Desk struct{\nHook func(int)\nFail func(*abstaintype.Abstention)\n}\n\n")
	source.WriteString("// bar:bad compare\nfunc (d *Desk) Low() bool {\nn, abs := sensor(1).Get()\nif abs != nil {\nd.Fail(abs)\n}\nlow := n < 600\n")
	for i := range calls {
		fmt.Fprintf(&source, "d.Hook(%d)\n", i+1)
	}
	source.WriteString("return low\n}\n")
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: lint(t, source.String()).dir}, "./hooks")
	fixture.Must(t, err)
	p := loaded[0]
	result := engine.Check(engine.Package{
		Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo, Local: true, Barred: true,
		Imported: noSummaries,
	}, &config.Settings{})

	analyses := 0
	open := func() (link.Checker, error) { return countingChecker{result.Checker(), &analyses}, nil }
	linked, err := link.Link([]link.Package{{Unit: result.Wiring(), Open: open}}, link.Options{Partial: p.PkgPath})
	fixture.Must(t, err)

	if revised := result.Revised(linked.Revisions[p.PkgPath]); len(result.Faults) != 1 || len(revised.Faults) != 0 {
		t.Errorf("want one fault that is left to an importer, got %d, of which %d are reported here", len(result.Faults), len(revised.Faults))
	}
	if analyses == 0 || analyses > calls/10 {
		t.Errorf("%d analyses for %d dynamic calls", analyses, calls)
	}
}
