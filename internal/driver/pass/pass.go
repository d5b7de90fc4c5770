// Package pass runs the engine as a pass of go/analysis, where summaries travel as facts.
package pass

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/origin"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/finding"
)

// Name is the analyzer's name under every driver.
const Name = "abstainvet"

const doc = `report code that turns an abstention into a number, a Boolean, a default, a penalty or a blind retry

An abstention stands where an answer could not be had. The analyzer follows each one
from its source, and reports where it is lost or where something is made up in its place.
Each message ends with the name of its rule, which "abstainvet explain RULE" describes.`

// NewAnalyzer returns an analyzer that applies its flags to the settings of each package.
func NewAnalyzer(settings func(*analysis.Pass) (*config.Settings, error)) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:      Name,
		Doc:       doc,
		FactTypes: []analysis.Fact{new(summaryFact), new(barredFact), new(variantFact), new(programFact), new(helperFact)},
	}
	var flags Flags
	flags.Register(&a.Flags)
	a.Run = func(pass *analysis.Pass) (any, error) {
		if len(pass.Files) == 0 {
			return nil, nil
		}
		base, err := settings(pass)
		if err != nil {
			return nil, err
		}
		return nil, run(pass, flags.Apply(base))
	}
	return a
}

// A summaryFact carries an object's summary to importers.
type summaryFact struct{ Summary *summary.Summary }

func (*summaryFact) AFact()           {}
func (f *summaryFact) String() string { return fmt.Sprintf("%+v", f.Summary) }

// A barredFact says that the whole bar applies to a package, and so to its importers.
type barredFact struct{}

func (*barredFact) AFact()         {}
func (*barredFact) String() string { return "barred" }

// A variantFact says that an object may be different in another build.
type variantFact struct{}

func (*variantFact) AFact()         {}
func (*variantFact) String() string { return "variant" }

func run(pass *analysis.Pass, settings *config.Settings) error {
	if err := settings.CheckNames(pass.Pkg); err != nil {
		return err
	}
	dir := Dir(pass)
	pkg := engine.Package{
		Fset:   pass.Fset,
		Files:  pass.Files,
		Types:  pass.Pkg,
		Info:   pass.TypesInfo,
		Local:  isLocal(pass, dir),
		Barred: importsBarred(pass, settings),
		Imported: func(obj types.Object) *summary.Summary {
			var fact summaryFact
			pass.ImportObjectFact(obj, &fact)
			return fact.Summary
		},
	}
	checked := report.Check(pkg, settings, func(obj types.Object) bool { return pass.ImportObjectFact(obj, new(variantFact)) })
	if pass.Module != nil {
		checked.Module = pass.Module.Path
	}
	editable := pkg.Local && !origin.IsVendored(pass.Pkg.Path(), dir)
	if editable {
		checked.ReadFile, checked.Sizes = pass.ReadFile, pass.TypesSizes
	}

	exportFacts(pass, checked)
	found, err := findings(pass, checked, editable, settings)
	for _, f := range found {
		pass.Report(diagnostic(f))
	}
	return err
}

func exportFacts(pass *analysis.Pass, checked report.Checked) {
	if checked.Result.Barred {
		pass.ExportPackageFact(new(barredFact))
	}
	for obj, c := range checked.Result.Summaries {
		if c != nil {
			pass.ExportObjectFact(obj, &summaryFact{c})
		}
	}
	for _, obj := range checked.Variants.Objects {
		pass.ExportObjectFact(obj, new(variantFact))
	}
}

// importsBarred says whether the whole bar applies to an import. It asks the settings as well as the facts,
// because go vet checks a dependency from another module without the user's configuration.
func importsBarred(pass *analysis.Pass, settings *config.Settings) bool {
	seen := make(map[*types.Package]bool)
	var barred func(*types.Package) bool
	barred = func(pkg *types.Package) bool {
		if seen[pkg] {
			return false
		}
		seen[pkg] = true
		_, configured := engine.Defines(pkg.Path(), settings)
		return configured || pass.ImportPackageFact(pkg, new(barredFact)) || slices.ContainsFunc(pkg.Imports(), barred)
	}
	return slices.ContainsFunc(pass.Pkg.Imports(), barred)
}

// diagnostic leaves out the trace, since golangci-lint shows each related place as an issue of its own.
func diagnostic(f finding.Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{
		Pos:      f.Pos,
		End:      f.End,
		Category: string(f.Rule),
		Message:  fmt.Sprintf("%s (%s)", f.Message, f.Rule),
	}
	if f.Fix != nil {
		d.SuggestedFixes = []analysis.SuggestedFix{*f.Fix}
	}
	return d
}
