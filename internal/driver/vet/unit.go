package vet

import (
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// A unit is the one package that a call by go vet is about.
//
// go vet asks only for the facts of a package that is just a dependency, but it caches that run under the same key
// as a full one. After "go vet ./app", "go vet ./lib" would replay lib's silence and pass.
// So a package of a main module reports its findings whatever go vet asked for.
type unit struct {
	unitchecker.Config
	unasked bool // go vet wanted only facts
}

// open reads go vet's description of the unit, and returns the path of the one to follow.
func (u *unit) open(path string, args []string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(data, &u.Config); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if err := u.findModule(); err != nil {
		return "", err
	}
	if !u.inMainModule() {
		return path, nil
	}
	// go vet replays output only if it collects it in a file. Fixes have a cache entry of their own,
	// and must touch only what was asked for.
	rewritesFiles := slices.Contains(args, "-fix") && !slices.Contains(args, "-diff")
	if u.VetxOnly && u.Stdout != "" && !rewritesFiles {
		u.VetxOnly, u.unasked = false, true
	}
	if data, err = json.Marshal(u.Config); err != nil {
		return "", err
	}
	path = filepath.Join(filepath.Dir(path), "abstainvet.cfg") // go vet removes the directory
	return path, os.WriteFile(path, data, 0o666)
}

// findModule sets u.Module, which Go 1.26 describes in other fields and Go 1.21 not at all.
func (u *unit) findModule() error {
	if u.Module != nil {
		return nil
	}
	u.Module = &analysis.Module{Path: u.ModulePath, Version: u.ModuleVersion, GoVersion: u.GoVersion}
	root, ok := golist.ModuleRoot(u.Dir)
	below := filepath.ToSlash(strings.TrimPrefix(u.Dir, root))
	if u.ModulePath != "" || !ok || strings.Contains(root, "@v") || strings.HasPrefix(below, "/vendor/") {
		return nil
	}
	data, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if path := modfile.ModulePath(data); path != "std" && path != "cmd" {
		u.Module.Path = path
	}
	return err
}

func (u *unit) inMainModule() bool { return u.Module.Path != "" && u.Module.Version == "" }

// settings reads the configuration of the unit's module.
// A dependency from another module has no way to find the user's.
func (u *unit) settings() (*config.Settings, error) {
	if root, ok := golist.ModuleRoot(u.Dir); ok && u.inMainModule() {
		return config.LoadDir(root)
	}
	return config.Config{}.Settings()
}

// A forTestFact says that a package was built for a test: it has test files, or imports a package that has.
type forTestFact struct{}

func (*forTestFact) AFact() {}

// intercept keeps a unit that was not asked for from repeating the findings of one that was.
func (u *unit) intercept(analyzer *analysis.Analyzer) {
	run := analyzer.Run
	analyzer.FactTypes = append(analyzer.FactTypes, new(forTestFact))
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		hasTests := slices.ContainsFunc(u.GoFiles, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
		importsTests := slices.ContainsFunc(pass.Pkg.Imports(), func(pkg *types.Package) bool {
			return pass.ImportPackageFact(pkg, new(forTestFact))
		})
		if hasTests || importsTests {
			pass.ExportPackageFact(new(forTestFact))
		}
		if !u.unasked {
			return run(pass)
		}

		var found []analysis.Diagnostic
		report := pass.Report
		pass.Report = func(d analysis.Diagnostic) { found = append(found, d) }
		result, err := run(pass)
		switch {
		case len(found) == 0 || importsTests: // a copy rebuilt for another package's test is never asked for
		case !hasTests && u.hasTestVariant(pass.Pkg.Name()):
			// go vet asks for that variant instead. Silence would still be wrong: it would outlive the tests in the cache.
			report(analysis.Diagnostic{
				Pos:     pass.Files[0].Package,
				Message: fmt.Sprintf("an imported package has findings; \"abstainvet %s\" lists them", u.ImportPath),
			})
		default:
			for _, d := range found {
				report(d)
			}
		}
		return result, err
	}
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
