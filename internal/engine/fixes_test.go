package engine_test

import (
	"go/format"
	"os"
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/cli/fix"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/testing/blackbox"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

// Every fix compiles, is formatted and clears its finding, and a second run has nothing to fix.
func TestFixesRepairTheCases(t *testing.T) {
	before := lint(t, archiveOf(t, testdata("src")))
	fixable := slices.DeleteFunc(slices.Concat(before.findings...), func(f report.Finding) bool { return f.Fix == nil })
	plan, err := fix.Prepare(fixable)
	fixture.Must(t, err)
	if plan.Fixed == 0 || len(plan.Remaining) > 0 {
		t.Fatalf("%d fixes apply, and %d do not%s", plan.Fixed, len(plan.Remaining), list(plan.Remaining))
	}
	fixture.Must(t, plan.Write())
	t.Logf("%d fixes", plan.Fixed)

	_, err = blackbox.Go(before.dir, "build", "-trimpath", "./...")
	fixture.Must(t, err)
	for _, f := range fixable {
		checkFormatted(t, f.Fix.Edits[0].File)
	}

	after := lint(t, archiveOf(t, before.dir))
	for i, c := range before.cases {
		if slices.ContainsFunc(before.findings[i], func(f report.Finding) bool { return f.Fix != nil }) && len(after.findings[i]) > 0 {
			t.Errorf("%s was fixed, and still has:%s", c.Name, list(after.findings[i]))
		}
	}
	if len(after.strays) > 0 {
		t.Errorf("outside any case:%s", list(after.strays))
	}
	again, err := fix.Prepare(slices.Concat(after.findings...))
	fixture.Must(t, err)
	if again.Fixed > 0 {
		t.Errorf("a second run has %d more fixes", again.Fixed)
	}
}

func checkFormatted(t *testing.T, path string) {
	t.Helper()
	source, err := os.ReadFile(path)
	fixture.Must(t, err)
	formatted, err := format.Source(source)
	fixture.Must(t, err)
	fixture.Equal(t, string(source), string(formatted))
}
