package flawed_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../.."

var (
	transcript = regexp.MustCompile("(?s)```console\n\\$ go ([^\n]*)\n(.*?)```")
	excerpt    = regexp.MustCompile("(?s)```go\n(.*?)```")
)

func TestReadmeShowsRealOutput(t *testing.T) {
	for _, block := range blocks(t, transcript) {
		args, want := block[1], block[2]
		t.Run(args, func(t *testing.T) {
			var stderr strings.Builder
			cmd := exec.CommandContext(t.Context(), "go", strings.Fields(args)...)
			cmd.Dir, cmd.Stderr = root, &stderr
			got, err := cmd.Output()
			if string(got) != want {
				t.Errorf("it prints:\n%s\nthe README has:\n%s\n%v\n%s", got, want, err, &stderr)
			}
		})
	}
}

func TestReadmeQuotesTheseExamples(t *testing.T) {
	source := read(t, "loan.go") + read(t, "nullable/score.go")
	for _, block := range blocks(t, excerpt) {
		if !strings.Contains(source, block[1]) {
			t.Errorf("no example has:\n%s", block[1])
		}
	}
}

func blocks(t *testing.T, pattern *regexp.Regexp) [][]string {
	t.Helper()
	found := pattern.FindAllStringSubmatch(read(t, filepath.Join(root, "README.md")), -1)
	if len(found) == 0 {
		t.Fatalf("nothing in the README matches %s", pattern)
	}
	return found
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}
