package vet

import (
	"fmt"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// mustReport says whether a unit has to report its findings although go vet asked only for its facts.
//
// Before Go 1.27, go vet caches such a run under the same key as a full one. After "go vet ./app",
// "go vet ./lib" would replay lib's silence and pass.
func (u *unit) mustReport(args []string) bool {
	replays := u.Stdout != "" // go vet collects the output in a file
	// Fixes have a cache entry of their own, and must touch only what was asked for.
	rewritesFiles := slices.Contains(args, "-fix") && !slices.Contains(args, "-diff")
	return u.VetxOnly && u.inMainModule() && replays && !rewritesFiles
}

// A forTestFact says that a package was built for a test: it has test files, or imports a package that has.
type forTestFact struct{}

func (*forTestFact) AFact() {}

// withoutRepeats keeps a unit that was not asked for from repeating the findings of one that was.
func (u *unit) withoutRepeats(pass *analysis.Pass, found []analysis.Diagnostic) []analysis.Diagnostic {
	hasTests := slices.ContainsFunc(u.GoFiles, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	importsTests := slices.ContainsFunc(pass.Pkg.Imports(), func(pkg *types.Package) bool {
		return pass.ImportPackageFact(pkg, new(forTestFact))
	})
	if hasTests || importsTests {
		pass.ExportPackageFact(new(forTestFact))
	}
	switch {
	case !u.unasked || len(found) == 0:
	case importsTests: // a copy that is built for another package's test is never asked for
		return nil
	case !hasTests && u.hasTestVariant(pass.Pkg.Name()):
		// go vet asks for that variant instead. Silence would still be wrong: it would outlive the tests in the cache.
		return []analysis.Diagnostic{{
			Pos:     pass.Files[0].Package,
			Message: fmt.Sprintf("an imported package has findings; \"abstainvet %s\" lists them", u.ImportPath),
		}}
	}
	return found
}

// hasTestVariant says whether the unit's directory has test files in the package of this name.
func (u *unit) hasTestVariant(name string) bool {
	entries, _ := os.ReadDir(u.Dir) // at worst, findings show twice
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		path := filepath.Join(u.Dir, entry.Name())
		if !strings.HasSuffix(path, "_test.go") || slices.Contains(u.IgnoredFiles, path) {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly)
		return err == nil && file.Name.Name == name
	})
}
