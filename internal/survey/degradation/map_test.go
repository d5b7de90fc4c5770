package degradation_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/provenance"
	"github.com/abstainvet/abstainvet/internal/survey/degradation"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

var formats = []degradation.Format{degradation.Markdown, degradation.JSON, degradation.Mermaid}

func shop(t *testing.T) (rows []degradation.Row, dir string) {
	archive, err := os.ReadFile("testdata/shop.txtar")
	fixture.Must(t, err)
	dir, _, reports := fixture.Lint(t, string(archive))
	var facts [][]provenance.Func
	for _, r := range reports {
		facts = append(facts, r.Map, r.Map) // as a package and its test variant would
	}
	return degradation.Derive(facts), dir
}

func write(t *testing.T, rows []degradation.Row, format degradation.Format, dir string) string {
	var out strings.Builder
	fixture.Must(t, degradation.Write(&out, rows, format, dir))
	return out.String()
}

func TestTheMapInEachFormat(t *testing.T) {
	rows, dir := shop(t)
	for _, format := range formats {
		fixture.Golden(t, "testdata/shop."+string(format), write(t, rows, format, dir))
	}
}

func TestCheckSeesDriftAndIgnoresLayout(t *testing.T) {
	rows, dir := shop(t)
	moved, changed := slices.Clone(rows), slices.Clone(rows)
	for i := range moved {
		moved[i].Place.Line += 10
	}
	changed[0].Class = "denied"
	check := func(text string, rows []degradation.Row) string {
		path := filepath.Join(dir, "map")
		fixture.Must(t, os.WriteFile(path, []byte(text), 0o666))
		diff, err := degradation.Check(path, rows, dir)
		fixture.Must(t, err)
		return diff
	}

	table, picture := write(t, rows, degradation.Markdown, dir), write(t, rows, degradation.Mermaid, dir)
	page := "# The map\n\n" + strings.ReplaceAll(table, " | ", "   | ") + "\nThe flow:\n\n```mermaid\n" + picture + "```\n"
	for _, text := range []string{table, picture, write(t, rows, degradation.JSON, dir), page} {
		text = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
		fixture.Equal(t, check(text, moved), "")
		if !strings.Contains(check(text, changed), "denied") || check(text, rows[1:]) == "" {
			t.Errorf("no drift from %.40q", text)
		}
	}
	if check("", rows) == "" || check("", nil) == "" {
		t.Error("an empty file passes for a map")
	}
	if _, err := degradation.Check(filepath.Join(dir, "absent"), rows, dir); err == nil {
		t.Error("a missing file passes for a map")
	}
}

func TestTheMapFollowsInterfacesAndFunctionValues(t *testing.T) {
	archive, err := os.ReadFile("testdata/wired.txtar")
	fixture.Must(t, err)
	dir, _, reports := fixture.Lint(t, string(archive))
	var facts [][]provenance.Func
	for _, r := range reports {
		facts = append(facts, r.Map)
	}
	rows := degradation.Derive(facts)
	fixture.Golden(t, "testdata/wired.md", write(t, rows, degradation.Markdown, dir)+write(t, rows, degradation.Mermaid, dir))
}

// A call with no known target has no callee's name, and neither has a word that is no parameter.
func TestACallWithoutTargetsHidesNoRow(t *testing.T) {
	_, _, reports := fixture.Lint(t, `-- score/score.go --
package score

import "github.com/abstainvet/abstainvet/abstaintype"

func Read(done func()) error {
	done()
	return abstaintype.New(abstaintype.Pending, "score", "bureau").Err()
}
`)
	var facts [][]provenance.Func
	for _, r := range reports {
		facts = append(facts, r.Map)
	}
	if rows := degradation.Derive(facts); len(rows) != 1 {
		t.Errorf("want the row of the bureau, got %+v", rows)
	}
}
