package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The manual says that a rule is one file, and shows one. An overlay adds that file, and nothing else, to the linter.
func TestTheManualsRuleIsOneFile(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(project, "docs", "extending.md"))
	if err != nil {
		t.Fatal(err)
	}
	source := regexp.MustCompile("(?s)```go\n(package rules\n.*?)```").FindSubmatch(page)
	if source == nil {
		t.Fatal("the page shows no rule")
	}
	dir := t.TempDir()
	overlay, err := json.Marshal(map[string]map[string]string{
		"Replace": {filepath.Join(project, "internal", "engine", "rules", "global.go"): filepath.Join(dir, "global.txt")},
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"global.txt":   string(source[1]),
		"overlay.json": string(overlay),
		"go.mod": "module shop\n\ngo 1.26\n\nrequire github.com/abstainvet/abstainvet/abstaintype v0.0.0\n\n" +
			"replace github.com/abstainvet/abstainvet/abstaintype => " + filepath.Join(project, "abstaintype") + "\n",
		"shop.go": `package shop

import "github.com/abstainvet/abstainvet/abstaintype"

var last abstaintype.Outcome[int]

func Keep(score abstaintype.Outcome[int]) { last = score }

func Fill(into *abstaintype.Outcome[int], score abstaintype.Outcome[int]) { *into = score }
`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	linter := filepath.Join(dir, "abstainvet.exe")
	if r := run(t, project, nil, "go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "-ldflags=-w", "-o", linter, "./cmd/abstainvet"); r.status != 0 {
		t.Fatal(r.stderr)
	}
	r := run(t, dir, nil, linter)
	if found := findings(r, dir); len(found) != 1 || !strings.HasPrefix(found[0], "shop.go:7:") || !strings.Contains(r.stdout, "return it (global)") {
		t.Errorf("exit status %d:\n%s%s", r.status, r.stdout, r.stderr)
	}
}
