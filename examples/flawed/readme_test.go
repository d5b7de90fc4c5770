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

func TestReadmeQuotesThisPackage(t *testing.T) {
	if quoted := blocks(t, excerpt)[0][1]; !strings.Contains(read(t, "loan.go"), quoted) {
		t.Errorf("loan.go does not have:\n%s", quoted)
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
