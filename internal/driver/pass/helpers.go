package pass

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/driver/capsule"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// A helperFact holds a package of a dependency. It is analysed only if an importer hands one of its helpers something marked.
type helperFact struct {
	Path    string
	Capsule []byte
}

func (*helperFact) AFact()         {}
func (*helperFact) String() string { return "helpers" }

func exportHelpers(pass *analysis.Pass, pkg engine.Package) error {
	size := 0
	for _, file := range pass.Files {
		size += int(file.FileEnd - file.FileStart)
	}
	usesCgo := slices.ContainsFunc(pass.Pkg.Imports(), func(p *types.Package) bool { return p.Path() == "runtime/cgo" })
	if !library.IsUnknown(pass.Pkg.Path()) || size > wiring.HelperLimit || usesCgo || !wiring.HasHelper(pass.Pkg) {
		return nil
	}
	data, err := pack(pass, pkg)
	if err == nil {
		pass.ExportPackageFact(&helperFact{pass.Pkg.Path(), data})
	}
	return err
}

func (f *programFact) importHelpers(pass *analysis.Pass, paths []string) {
	for _, imported := range pass.Pkg.Imports() {
		var fact helperFact
		if slices.Contains(paths, imported.Path()) && f.helpers(imported.Path()) == nil && pass.ImportPackageFact(imported, &fact) {
			f.Helpers = append(f.Helpers, fact)
		}
	}
}

func (f *programFact) helpers(path string) *helperFact {
	if i := slices.IndexFunc(f.Helpers, func(h helperFact) bool { return h.Path == path }); i >= 0 {
		return &f.Helpers[i]
	}
	return nil
}

func (f *programFact) openHelpers(pass *analysis.Pass, path string) (*engine.Package, error) {
	fact := f.helpers(path)
	if fact == nil {
		return nil, nil
	}
	pkg, err := capsule.Open(fact.Capsule, pass.Fset, pass.TypesSizes)
	return &pkg, err
}
