package engine_test

import (
	"os"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/testing/blackbox"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
	"github.com/abstainvet/abstainvet/internal/testing/labelled"
)

func TestHelpersOfADependencyAreRead(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile(testdata("dependency.txtar"))
	fixture.Must(t, err)
	files, err := txtar.FS(archive)
	fixture.Must(t, err)
	dir := t.TempDir()
	fixture.Must(t, os.CopyFS(dir, files))
	linter, err := blackbox.Build(fixture.Root(), t.TempDir())
	fixture.Must(t, err)
	found, err := linter.Lint(dir, "./...")
	fixture.Must(t, err)

	cases, err := labelled.Read(dir)
	fixture.Must(t, err)
	var findings []labelled.Finding
	for _, f := range found {
		findings = append(findings, labelled.Finding{Rule: f.Rule, Message: f.Message, Position: place.Place{File: f.File, Line: f.Line}})
	}
	fixture.Must(t, labelled.Judge(cases, findings))
}
