package repair_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/cli/fix"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

// Each function whose name starts with Fixed or Left has a finding, with a fix or without one.
func TestWhichFixesAreOffered(t *testing.T) {
	source, err := os.ReadFile(filepath.Join("testdata", "fixes.txtar"))
	fixture.Must(t, err)
	dir, _, reports := fixture.Lint(t, string(source))
	findings := report.Findings(reports)

	reported := map[string]bool{}
	for _, f := range findings {
		reported[f.Declaration] = true
		if offered := f.Fix != nil; offered != strings.HasPrefix(f.Declaration, "Fixed") {
			t.Errorf("%s: a fix is offered: %t", f.Declaration, offered)
		}
	}
	if cases := strings.Count(string(source), "func Fixed") + strings.Count(string(source), "func Left"); len(reported) != cases {
		t.Errorf("of %d functions, only these have a finding: %v", cases, reported)
	}

	plan, err := fix.Prepare(findings)
	fixture.Must(t, err)
	var diff strings.Builder
	fixture.Must(t, plan.Diff(&diff, dir))
	fixture.Golden(t, filepath.Join("testdata", "fixes.golden"), diff.String())
}
