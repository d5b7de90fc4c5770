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

// newerModule writes a module of one file for the newer Go, and returns the environment that selects that release.
func newerModule(t *testing.T, source string) (dir string, env []string) {
	t.Helper()
	dir, env = t.TempDir(), []string{"GOTOOLCHAIN=" + newerGo}
	if r := run(t, dir, env, "go", "mod", "init", "example.com/shop"); r.status != 0 && os.Getenv("ABSTAINVET_REQUIRE_TOOLS") != "1" {
		t.Skip(r.stderr)
	}
	if err := os.WriteFile(filepath.Join(dir, "shop.go"), []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir, env
}

func TestALinterOlderThanTheGoCommandSaysSo(t *testing.T) {
	t.Parallel()
	if version.Compare(version.Lang(runtime.Version()), version.Lang(newerGo)) >= 0 {
		t.Skipf("the linter is not older than %s", newerGo)
	}
	dir, env := newerModule(t, "package shop\n\n//abstain:effect\nfunc Pay() {}\n")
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

func TestAPromotedFieldMayBeTheKeyOfALiteral(t *testing.T) {
	t.Parallel()
	dir, env := newerModule(t, `package shop

//abstain:type known=OK
type Score struct {
	Points int
	OK     bool
}

type Rating struct{ Score Score }

type Applicant struct {
	Name string
	Rating
}

func Flawed(s Score) bool { return Applicant{Name: "a", Score: s}.Score.Points < 600 }

func Sound(s Score) Applicant { return Applicant{Name: "a", Score: s} }
`)
	linter := filepath.Join(t.TempDir(), "abstainvet.exe")
	if r := run(t, project, env, "go", "build", "-ldflags=-w", "-o", linter, "./cmd/abstainvet"); r.status != 0 {
		t.Fatal(r.stderr)
	}
	r := run(t, dir, env, linter)
	if found := findings(r, dir); r.status != 1 || len(found) != 1 || !strings.HasPrefix(found[0], "shop.go:16:") {
		t.Errorf("exit status %d:\n%s%s", r.status, r.stdout, r.stderr)
	}
}
