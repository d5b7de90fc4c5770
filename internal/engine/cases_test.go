package engine_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/txtar"

	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
	"github.com/abstainvet/abstainvet/internal/testing/labelled"
)

func TestLabelledCases(t *testing.T) {
	for _, name := range []string{"src", "idioms", "wiring"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkLabels(t, archiveOf(t, testdata(name)))
		})
	}
}

func testdata(name string) string { return filepath.Join(fixture.Root(), "testdata", name) }

// archiveOf gives the Go files of the module in dir, with their imports fit for [fixture.Lint].
func archiveOf(t testing.TB, dir string) string {
	t.Helper()
	goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	fixture.Must(t, err)
	imports := strings.NewReplacer(`"`+modfile.ModulePath(goMod)+"/", `"`+fixture.Module+"/")

	var archive txtar.Archive
	fixture.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" {
			return err
		}
		source, err := os.ReadFile(filepath.Join(dir, name))
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(imports.Replace(string(source)))})
		return err
	}))
	return string(txtar.Format(&archive))
}

// A linted module has its findings sorted by the case that they are in.
type linted struct {
	dir      string
	cases    []labelled.Case
	findings [][]report.Finding // by case
	strays   []report.Finding   // outside any case
}

func lint(t testing.TB, archive string) linted {
	t.Helper()
	dir, _, reports := fixture.Lint(t, archive)
	cases, err := labelled.Read(dir)
	fixture.Must(t, err)
	l := linted{dir: dir, cases: cases, findings: make([][]report.Finding, len(cases))}
	for _, f := range report.Findings(reports) {
		f.Place = f.Place.From(dir)
		if i := slices.IndexFunc(cases, func(c labelled.Case) bool { return c.Covers(f.Place.File, f.Place.Line) }); i >= 0 {
			l.findings[i] = append(l.findings[i], f)
		} else {
			l.strays = append(l.strays, f)
		}
	}
	return l
}

func checkLabels(t testing.TB, archive string) {
	t.Helper()
	l := lint(t, archive)
	var findings []labelled.Finding
	for _, f := range append(slices.Concat(l.findings...), l.strays...) {
		findings = append(findings, labelled.Finding{Rule: f.Rule, Message: f.Message, Position: f.Place})
	}
	fixture.Must(t, labelled.Judge(l.cases, findings))
}

func list(findings []report.Finding) string {
	var text strings.Builder
	for _, f := range findings {
		text.WriteString("\n\t" + f.Place.String() + ": " + f.Message + " (" + string(f.Rule) + ")")
	}
	return text.String()
}
