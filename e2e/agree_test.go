package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

const golangciConfig = `version: "2"
run: {allow-parallel-runners: true, relative-path-mode: wd}
issues: {max-issues-per-linter: 0, max-same-issues: 0, uniq-by-line: false}
output: {formats: {text: {print-issued-lines: false, print-linter-name: false}}}
linters:
  default: none
  enable: [abstainvet]
  exclusions: {generated: disable}
  settings: {custom: {abstainvet: {type: module}}}
`

var findingLine = regexp.MustCompile(`(?m)^.+\.go:\d+:\d+: .* \([a-z]+\)$`)

// cases is the module of labelled cases for every rule.
func cases() string { return filepath.Join(project, "testdata", "src") }

func findings(r result, dir string) []string {
	text := strings.ReplaceAll(r.stdout+r.stderr, dir+string(filepath.Separator), "")
	text = strings.ReplaceAll(text, " (abstainvet)\n", "\n") // staticcheck adds the check's name
	// A finding that is left to an importer may come once for each main package.
	return slices.Compact(slices.Sorted(slices.Values(findingLine.FindAllString(text, -1))))
}

func TestEveryDriverGivesTheSameFindings(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile(filepath.Join(project, "testdata", "dependency.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	dependent := t.TempDir()
	if err := txtar.Write(archive, dependent); err != nil {
		t.Fatal(err)
	}
	t.Run("rules", func(t *testing.T) { compareDrivers(t, cases(), 100) })
	t.Run("wiring", func(t *testing.T) { compareDrivers(t, filepath.Join(project, "testdata", "wiring"), 50) })
	t.Run("dependency", func(t *testing.T) { compareDrivers(t, dependent, 5) })
}

func compareDrivers(t *testing.T, dir string, atLeast int) {
	config := filepath.Join(t.TempDir(), "golangci.yml")
	if err := os.WriteFile(config, []byte(golangciConfig), 0o666); err != nil {
		t.Fatal(err)
	}
	own := run(t, dir, nil, program("abstainvet"))
	want := findings(own, dir)
	if own.status != 1 || len(want) < atLeast {
		t.Fatalf("abstainvet exited %d with %d findings:\n%s", own.status, len(want), own.stderr)
	}
	for driver, command := range map[string][]string{
		"go vet":        {"go", "vet", "-vettool=" + program("abstainvet"), "./..."},
		"golangci-lint": {program("golangci-lint-abstainvet"), "run", "--config", config, "./..."},
		"staticcheck":   {program("abstainvet-staticcheck"), "-checks=abstainvet", "-tests=false", "./..."},
		"singlechecker": {program("singlechecker"), "./..."},
	} {
		t.Run(driver, func(t *testing.T) {
			got := run(t, dir, nil, command[0], command[1:]...)
			if diff := cmp.Diff(want, findings(got, dir)); diff != "" || got.status == 0 {
				t.Errorf("exit status %d; findings (-abstainvet +%s):\n%s", got.status, driver, diff)
			}
		})
	}
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	want := run(t, cases(), []string{"GOMAXPROCS=1"}, program("abstainvet"), "-format=json")
	if want.status != 1 {
		t.Fatalf("exit status %d:\n%s", want.status, want.stderr)
	}
	for _, cores := range []string{"2", "7", "32"} {
		if got := run(t, cases(), []string{"GOMAXPROCS=" + cores}, program("abstainvet"), "-format=json"); got != want {
			t.Errorf("GOMAXPROCS=%s:\n%s", cores, cmp.Diff(want.stdout+want.stderr, got.stdout+got.stderr))
		}
	}
}

func TestBuildsForOtherSystems(t *testing.T) {
	t.Parallel()
	for _, env := range [][]string{{"GOOS=darwin", "GOARCH=arm64"}, {"GOOS=windows", "GOARCH=amd64"}} {
		if r := run(t, project, env, "go", "build", "./cmd/abstainvet", "./analyzer/..."); r.status != 0 {
			t.Errorf("%v:\n%s", env, r.stderr)
		}
	}
}
