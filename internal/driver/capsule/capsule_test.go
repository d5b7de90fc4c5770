package capsule_test

import (
	"bytes"
	"flag"
	"go/format"
	"go/token"
	"go/types"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/capsule"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

var (
	dir      = flag.String("dir", ".", "where to load packages from")
	patterns = flag.String("packages", "database/sql net/http/httputil log/slog unique ../../engine/domain/effect", "the packages to pack")
)

// The functions of a package have the same summaries out of its capsule as they had among its real imports.
func TestRealPackagesSurviveTheirCapsules(t *testing.T) {
	mode := packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedTypesSizes
	loaded, err := packages.Load(&packages.Config{Mode: mode, Dir: *dir}, strings.Fields(*patterns)...)
	fixture.Must(t, err)
	settings, err := config.Config{}.Settings()
	fixture.Must(t, err)
	for _, p := range loaded {
		t.Run(p.PkgPath, func(t *testing.T) {
			if len(p.Errors) > 0 {
				t.Fatal(p.Errors[0])
			}
			pkg := engine.Package{
				Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo, Local: true,
				Imported: func(types.Object) *summary.Summary { return nil },
			}
			data, err := capsule.Pack(pkg, os.ReadFile)
			fixture.Must(t, err)
			opened, err := capsule.Open(data, token.NewFileSet(), p.TypesSizes)
			fixture.Must(t, err)

			got := summariesOf(opened, settings)
			for name, want := range summariesOf(pkg, settings) {
				if !got[name].Equal(want) {
					t.Errorf("%s has the summary %+v, want %+v", name, got[name], want)
				}
			}
		})
	}
}

func summariesOf(pkg engine.Package, settings *config.Settings) map[string]*summary.Summary {
	result := engine.Check(pkg, settings)
	result.Wiring() // it must cope with any real code
	byName := map[string]*summary.Summary{}
	for object, c := range result.Summaries {
		if fn, ok := object.(*types.Func); ok && fn.Name() != "init" && fn.Name() != "_" {
			byName[fn.FullName()] = c
		}
	}
	return byName
}

func TestSummariesOfImportsTravelAlong(t *testing.T) {
	pkg := fixture.Package(t, `package risk

import "os/exec"

func Twice(cmd *exec.Cmd) error {
	if cmd.Run() != nil {
		return cmd.Run()
	}
	return nil
}
`)
	pkg.Imported = func(object types.Object) *summary.Summary {
		if object.Name() == "Run" {
			return &summary.Summary{Marks: summary.Effect, Effects: []string{"Run"}}
		}
		return nil
	}
	var source bytes.Buffer
	fixture.Must(t, format.Node(&source, pkg.Fset, pkg.Files[0]))
	data, err := capsule.Pack(pkg, func(string) ([]byte, error) { return source.Bytes(), nil })
	fixture.Must(t, err)
	opened, err := capsule.Open(data, token.NewFileSet(), nil)
	fixture.Must(t, err)
	settings, err := config.Config{}.Settings()
	fixture.Must(t, err)

	if faults := engine.Check(opened, settings).Faults; len(faults) != 1 || faults[0][0].Rule != rule.Redispatch {
		t.Errorf("want one redispatch, got %v", faults)
	}
}
