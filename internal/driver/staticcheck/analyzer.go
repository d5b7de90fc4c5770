package staticcheck

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/analysis/lint"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/origin"
	"github.com/abstainvet/abstainvet/internal/driver/pass"
	"github.com/abstainvet/abstainvet/internal/driver/workspace"
)

// newAnalyzer returns the analyzer, fitted to the ways in which staticcheck's runner differs from other drivers.
func newAnalyzer(opened func() *workspace.Workspace) *analysis.Analyzer {
	inner := pass.NewAnalyzer(func(p *analysis.Pass) (_ *config.Settings, err error) {
		// The runner does not say which module a package is in.
		if p.Module, err = origin.Locate(p.Pkg.Path(), pass.Dir(p), opened().Env.GOMODCACHE); err != nil {
			return nil, err
		}
		return opened().Settings(p.Module.Path), nil
	})
	outer := *inner
	outer.Run = func(p *analysis.Pass) (any, error) {
		found, err := pass.Collect(inner, p)
		exitOn(err) // the runner would drop the error, and cache the package as clean
		for _, d := range found {
			d.Category = "" // it shows a diagnostic only if the category is the name of a check
			p.Report(d)
		}
		return nil, nil
	}
	return &outer
}

// separateFacts lets each analyzer see only its own package facts, as go/analysis promises.
// The runner lists those of all analyzers, and the check for deprecated packages panics on one of ours.
func separateFacts(ours *analysis.Analyzer, theirs []*lint.Analyzer) {
	pending := []*analysis.Analyzer{ours}
	for _, check := range theirs {
		pending = append(pending, check.Analyzer)
	}
	seen := map[*analysis.Analyzer]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		if a := pending[0]; !seen[a] {
			seen[a] = true
			pending = append(pending, a.Requires...)
			showOwnFacts(a)
		}
	}
}

func showOwnFacts(a *analysis.Analyzer) {
	foreign := func(f analysis.PackageFact) bool {
		return !slices.ContainsFunc(a.FactTypes, func(own analysis.Fact) bool { return reflect.TypeOf(own) == reflect.TypeOf(f.Fact) })
	}
	run := a.Run
	a.Run = func(p *analysis.Pass) (any, error) {
		all := p.AllPackageFacts
		p.AllPackageFacts = func() []analysis.PackageFact { return slices.DeleteFunc(all(), foreign) }
		return run(p)
	}
}
