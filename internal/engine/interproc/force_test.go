package interproc_test

import (
	"flag"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/interproc"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

var (
	forceDir      = flag.String("dir", "", "the module whose functions TestEveryFunctionIsAnalysed takes")
	forcePatterns = flag.String("packages", "net/http go/types encoding/json database/sql", "its packages")
)

// Real code has few abstentions, so here every error from another package counts as carrying one.
// The presets that follow every failed call are on too.
func TestEveryFunctionIsAnalysed(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: *forceDir}, strings.Fields(*forcePatterns)...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	carries := func(object types.Object) *summary.Summary {
		if _, ok := object.(*types.Func); ok {
			return &summary.Summary{Marks: summary.Carries}
		}
		return nil
	}
	settings := &config.Settings{Presets: preset.Selection{"deletion": preset.Default, "overwrite": preset.Default}}
	functions, sources := 0, 0
	for _, pkg := range loaded {
		index := index.New(pkg.Types, settings, carries)
		for _, f := range interproc.Package(pkg.Syntax, pkg.TypesInfo, index, &directive.Set{}) {
			functions, sources = functions+1, sources+f.Followed
			if f.Err != nil {
				t.Errorf("%s: %v", pkg.Fset.Position(f.Node.Pos()), f.Err)
			}
		}
	}
	if sources == 0 {
		t.Error("no source was followed")
	}
	t.Logf("%d packages, %d functions, %d sources", len(loaded), functions, sources)
}
