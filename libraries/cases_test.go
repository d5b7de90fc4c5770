package libraries

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/abstainvet/abstainvet/internal/spec/preset"
	"github.com/abstainvet/abstainvet/internal/testing/labelled"
)

// casesModule requires every library that has a summary or a preset.
const casesModule = "testdata"

var presets = preset.Names()

// Each bad case has exactly one finding, of a rule that it lists, and there is none anywhere else.
func TestCases(t *testing.T) {
	linter := buildLinter(t)
	all, err := labelled.Read(casesModule)
	if err != nil {
		t.Fatal(err)
	}
	for name, directories := range groups(t) {
		t.Run(name, func(t *testing.T) {
			findings := lint(t, linter, directories)
			for _, directory := range directories {
				t.Run(directory, func(t *testing.T) {
					outside := func(file string) bool { return !strings.HasPrefix(file, directory+"/") }
					err := labelled.Judge(
						slices.DeleteFunc(slices.Clone(all), func(c labelled.Case) bool { return outside(c.File) }),
						slices.DeleteFunc(slices.Clone(findings), func(f labelled.Finding) bool { return outside(f.Position.File) }))
					if err != nil {
						t.Error(err)
					}
				})
			}
		})
	}
}

func buildLinter(t *testing.T) string {
	linter := filepath.Join(t.TempDir(), "abstainvet.exe")
	build := exec.Command("go", "build", "-o", linter, "./cmd/abstainvet")
	build.Dir = ".."
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the linter: %v\n%s", err, out)
	}
	return linter
}

// groupOf reads a directory's prefix, and returns the name and flags that it shares with those linted beside it.
func groupOf(directory string) (name string, flags []string) {
	prefix, rest, _ := strings.Cut(directory, "_")
	switch {
	case prefix == "strict":
		name, _, _ := strings.Cut(rest, "_")
		return "strict_" + name, []string{"-presets=" + name + ":strict"}
	case prefix == "deletion" || prefix == "overwrite":
		return prefix, []string{"-presets=default," + prefix}
	case slices.Contains(presets, prefix):
		return "presets", []string{"-presets=" + strings.Join(presets, ",")}
	}
	return "core", nil
}

func groups(t *testing.T) map[string][]string {
	entries, err := os.ReadDir(casesModule)
	if err != nil {
		t.Fatal(err)
	}
	directories := map[string][]string{}
	for _, entry := range entries {
		if entry.IsDir() {
			name, _ := groupOf(entry.Name())
			directories[name] = append(directories[name], entry.Name())
		}
	}
	return directories
}

// lint runs the linter on the directories of one group.
func lint(t *testing.T, linter string, directories []string) []labelled.Finding {
	_, args := groupOf(directories[0])
	args = append(args, "-format=json")
	for _, directory := range directories {
		args = append(args, "./"+directory+"/...")
	}
	var stderr bytes.Buffer
	cmd := exec.Command(linter, args...)
	cmd.Dir, cmd.Stderr = casesModule, &stderr
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		t.Fatalf("abstainvet %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	var report struct{ Findings []labelled.Finding }
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatalf("reading the report: %v\n%s", err, out)
	}
	return report.Findings
}
