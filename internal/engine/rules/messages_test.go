package rules_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

func TestMessages(t *testing.T) {
	findings, lineAt := lint(t, "testdata/messages.txtar")
	var text strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&text, "%s\n\t%s (%s)\n", lineAt(f.Place), f.Message, f.Rule)
		if f.Fix != nil {
			fmt.Fprintf(&text, "\tfix: %s\n", f.Fix.Message)
		}
	}
	fixture.Golden(t, "testdata/messages.golden", text.String())
}

func TestTraceCrossesCalls(t *testing.T) {
	findings, lineAt := lint(t, "testdata/trace.txtar")
	if len(findings) != 1 {
		t.Fatalf("want one finding, got %v", findings)
	}
	var text strings.Builder
	for _, step := range findings[0].Trace {
		fmt.Fprintf(&text, "%s\n\t%s\n", lineAt(step.Place), step.Note)
	}
	fixture.Golden(t, "testdata/trace.golden", text.String())
}

// lint also returns a function that quotes the code at a place.
func lint(t *testing.T, path string) ([]report.Finding, func(place.Place) string) {
	archive, err := os.ReadFile(path)
	fixture.Must(t, err)
	_, _, reports := fixture.Lint(t, string(archive))
	return report.Findings(reports), func(p place.Place) string {
		source, err := os.ReadFile(p.File)
		fixture.Must(t, err)
		return fmt.Sprintf("%d:%d: %s", p.Line, p.Column, strings.TrimSpace(strings.Split(string(source), "\n")[p.Line-1]))
	}
}
