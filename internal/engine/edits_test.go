package engine_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/driver/standalone"
	"github.com/abstainvet/abstainvet/internal/testing/fixture"
)

// All runs share one cache, which therefore has to notice each edit and its undoing.
func TestCarelessEditsToAService(t *testing.T) {
	t.Parallel()
	dir := fixture.Write(t, archiveOf(t, testdata("claims")))
	check := cachedChecker(t, dir)
	wantNoFinding := func() {
		if found := check(); len(found) > 0 {
			t.Fatalf("the service has no fault, but:%s", list(found))
		}
	}
	archive, err := txtar.ParseFile(testdata("claims/edits.txtar"))
	fixture.Must(t, err)
	files, err := txtar.FS(archive)
	fixture.Must(t, err)
	edits, err := fs.ReadDir(files, ".")
	fixture.Must(t, err)

	wantNoFinding()
	for _, edit := range edits {
		part := func(name string) string {
			text, err := fs.ReadFile(files, edit.Name()+"/"+name)
			fixture.Must(t, err)
			return strings.TrimSuffix(string(text), "\n")
		}
		path := filepath.Join(dir, part("file"))
		sound, err := os.ReadFile(path)
		fixture.Must(t, err)
		if strings.Count(string(sound), part("old")) != 1 {
			t.Fatalf("edit %s does not apply", edit.Name())
		}
		fixture.Must(t, os.WriteFile(path, []byte(strings.Replace(string(sound), part("old"), part("new"), 1)), 0o666))
		found := check()
		fixture.Must(t, os.WriteFile(path, sound, 0o666))

		rules, _, _ := strings.Cut(part("about"), ":")
		named := len(found) == 1 && slices.Contains(strings.Split(rules, ","), string(found[0].Rule))
		if pinned := rules == "missed" && len(found) == 0; !named && !pinned {
			t.Errorf("edit %s (%s) has %d findings%s", edit.Name(), part("about"), len(found), list(found))
		}
	}
	wantNoFinding()
}

// cachedChecker lists the packages of a module once, and returns a function that checks them as they then are.
func cachedChecker(t *testing.T, dir string) func() []report.Finding {
	settings, err := config.LoadDir(dir)
	fixture.Must(t, err)
	results, err := cache.OpenDir(t.TempDir())
	fixture.Must(t, err)
	graph, err := standalone.Load(t.Context(), standalone.Query{Go: golist.Command{Dir: dir}, Patterns: []string{"./..."}})
	fixture.Must(t, err)
	return func() []report.Finding {
		result, err := graph.Check(t.Context(), graph.Roots, standalone.Options{Settings: settings, Cache: results})
		fixture.Must(t, err)
		for _, err := range result.Errors {
			fixture.Must(t, err)
		}
		return report.Findings(result.Reports)
	}
}
