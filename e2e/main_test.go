package e2e

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var (
	project string // the root of the checkout
	bin     string // where the programs under test are
)

func TestMain(m *testing.M) {
	testscript.Main(withPrograms{m}, map[string]func(){"cacheprog": serveCache})
}

// withPrograms builds the programs under test before it runs the tests.
type withPrograms struct{ *testing.M }

func (m withPrograms) Run() int {
	var err error
	if project, err = filepath.Abs(".."); err != nil {
		log.Fatal(err)
	}
	if bin, err = os.MkdirTemp("", "abstainvet-e2e"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(bin) }()
	for _, dir := range []string{project, "."} {
		if out, err := exec.Command("go", "build", "-C", dir, "-ldflags=-w", "-o", bin, "./cmd/...").CombinedOutput(); err != nil {
			log.Printf("building the commands in %s: %v\n%s", dir, err, out)
			return 1
		}
	}
	return m.M.Run()
}

// program gives the path of a program under test.
func program(name string) string { return filepath.Join(bin, name) }

// A result is what a program printed, and its exit status.
type result struct {
	stdout, stderr string
	status         int
}

// run runs a program in dir, with caches of its own unless env names others.
func run(t *testing.T, dir string, env []string, name string, args ...string) result {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "ABSTAINVET_CACHE=off", "GOLANGCI_LINT_CACHE="+t.TempDir(), "STATICCHECK_CACHE="+t.TempDir())
	cmd.Env = append(cmd.Env, env...)
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	status, err := exitStatus(cmd.Run())
	if err != nil {
		t.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), status}
}

func exitStatus(err error) (int, error) {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}
