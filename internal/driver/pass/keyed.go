package pass

import (
	"fmt"
	"reflect"

	"golang.org/x/tools/go/analysis"
)

// Keyed fits an analyzer to a driver whose cache knows an analyzer only by its name, as those of golangci-lint
// and staticcheck do. It splits the analyzer in two. The worker does the analysis and has the key in its name,
// so a new key gives new results. The reporter has the name that users see, and reports what the worker found.
func Keyed(a *analysis.Analyzer, key []byte) (reporter, worker *analysis.Analyzer) {
	worker = &analysis.Analyzer{
		Name:       fmt.Sprintf("%s_%x", a.Name, key),
		Doc:        a.Doc,
		FactTypes:  a.FactTypes,
		ResultType: reflect.TypeFor[[]analysis.Diagnostic](),
		Run:        func(pass *analysis.Pass) (any, error) { return Collect(a, pass) },
	}
	reporter = &analysis.Analyzer{
		Name:     a.Name,
		Doc:      a.Doc,
		Requires: []*analysis.Analyzer{worker},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, d := range pass.ResultOf[worker].([]analysis.Diagnostic) {
				pass.Report(d)
			}
			return nil, nil
		},
	}
	return reporter, worker
}

// Collect runs an analyzer, and returns its diagnostics instead of reporting them.
func Collect(a *analysis.Analyzer, pass *analysis.Pass) ([]analysis.Diagnostic, error) {
	var found []analysis.Diagnostic
	collecting := *pass
	collecting.Report = func(d analysis.Diagnostic) { found = append(found, d) }
	_, err := a.Run(&collecting)
	return found, err
}
