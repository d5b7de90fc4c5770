package repair_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/cli/fix"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/driver/standalone"
	"github.com/abstainvet/abstainvet/internal/testing/blackbox"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
	"github.com/abstainvet/abstainvet/internal/testing/oracle"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed for the generated programs, and for the order of the fixes")
	programs = flag.Int("programs", 600, "how many programs to generate")
)

func TestFixesRepairTheLabelledCases(t *testing.T) {
	for _, name := range []string{"src", "idioms"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			fixture.Must(t, os.CopyFS(dir, os.DirFS(filepath.Join(fixture.Root(), "testdata", name))))
			fixture.Must(t, blackbox.UseRuntime(dir, fixture.Root()))
			checkFixes(t, dir, "./...")
		})
	}
}

func TestFixesRepairGeneratedPrograms(t *testing.T) {
	t.Parallel()
	all := make([]oracle.Program, *programs)
	for id := range all {
		var err error
		all[id], err = oracle.Generate(*seed, id)
		fixture.Must(t, err)
	}
	dir := t.TempDir()
	_, err := oracle.Write(dir, fixture.Root(), all)
	fixture.Must(t, err)
	checkFixes(t, dir, "./programs/...")
}

// checkFixes applies a random half of the fixes, as a baseline might leave them, and then the rest.
// After each step the fixed findings must be gone, and no other may have come. In the end the code must compile.
func checkFixes(t *testing.T, dir, pattern string) {
	random := rand.New(rand.NewPCG(*seed, 0))
	before, total := lint(t, dir, pattern), 0
	for step := 0; slices.ContainsFunc(before, hasFix); step++ {
		chosen := slices.DeleteFunc(slices.Clone(before), func(f report.Finding) bool { return !hasFix(f) || step == 0 && random.IntN(2) == 0 })
		if step > 2 {
			t.Fatalf("the fixes do not come to an end: %s", chosen[0].Place)
		}
		plan, err := fix.Prepare(chosen)
		fixture.Must(t, err)
		fixture.Must(t, plan.Write())
		total += plan.Fixed

		allowed := map[site]int{}
		for _, f := range before {
			allowed[siteOf(f)]++
		}
		for _, f := range chosen {
			allowed[siteOf(f)]--
		}
		before = lint(t, dir, pattern)
		for _, f := range before {
			if allowed[siteOf(f)]--; allowed[siteOf(f)] < 0 {
				t.Errorf("after the fixes, %s has: %s (%s)", f.Declaration, f.Message, f.Rule)
			}
		}
	}
	if total == 0 {
		t.Fatal("no fix was offered")
	}
	t.Logf("%d fixes", total)
	_, err := blackbox.Go(dir, "build", "-trimpath", "-gcflags=-N -l -dwarf=false", pattern)
	fixture.Must(t, err)
}

// A site tells findings apart although lines move and statements are edited.
type site struct{ pkg, declaration, rule string }

func siteOf(f report.Finding) site { return site{f.Package, f.Declaration, string(f.Rule)} }

func hasFix(f report.Finding) bool { return f.Fix != nil }

func lint(t *testing.T, dir, pattern string) []report.Finding {
	t.Helper()
	settings, err := config.LoadDir(dir)
	fixture.Must(t, err)
	graph, err := standalone.Load(t.Context(), standalone.Query{Go: golist.Command{Dir: dir}, Patterns: []string{pattern}})
	fixture.Must(t, err)
	result, err := graph.Check(t.Context(), graph.Roots, standalone.Options{Settings: settings})
	fixture.Must(t, err)
	for _, err := range result.Errors {
		fixture.Must(t, err)
	}
	return report.Findings(result.Reports)
}
