package e2e

import (
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// newerGo is a release that the go command downloads when GOTOOLCHAIN names it.
const newerGo = "go1.27.3"

func TestALinterOlderThanTheGoCommandSaysSo(t *testing.T) {
	t.Parallel()
	if version.Compare(version.Lang(runtime.Version()), version.Lang(newerGo)) >= 0 {
		t.Skipf("the linter is not older than %s", newerGo)
	}
	dir, env := t.TempDir(), []string{"GOTOOLCHAIN=" + newerGo}
	if r := run(t, dir, env, "go", "mod", "init", "example.com/shop"); r.status != 0 && os.Getenv("ABSTAINVET_REQUIRE_TOOLS") != "1" {
		t.Skip(r.stderr)
	}
	if err := os.WriteFile(filepath.Join(dir, "shop.go"), []byte("package shop\n\n//abstain:effect\nfunc Pay() {}\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, command := range [][]string{
		{program("abstainvet")},
		{"go", "vet", "-vettool=" + program("abstainvet")},
		{program("abstainvet-staticcheck")},
	} {
		r := run(t, dir, env, command[0], command[1:]...)
		if r.status == 0 || strings.Count(r.stderr, "build and install it again with the newer Go") != 1 {
			t.Errorf("%v exited %d:\n%s", command, r.status, r.stderr)
		}
	}
}
