package wiretest

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	repository = "github.com/abstainvet/abstainvet"
	runtime    = repository + "/abstaintype"
)

var pieces = []string{"abstainhttp", "abstainsql", "abstainllm", "abstainmcp", "abstaingrpc"}

func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// newModule writes a program outside the checkout that imports the piece.
func newModule(t *testing.T, piece string) string {
	t.Setenv("GOWORK", "off")
	dir := t.TempDir()
	program := "package main\n\nimport _ \"" + runtime + "/" + piece + "\"\n\nfunc main() {}\n"
	ok(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(program), 0o600))
	run(t, dir, "go", "mod", "init", "example.com/user")
	return dir
}

// modulesOf lists the modules that a user of the piece needs, with their folders below the runtime's.
func modulesOf(piece string) map[string]string {
	modules := map[string]string{runtime: "."}
	if _, err := os.Stat(filepath.Join("..", piece, "go.mod")); err == nil {
		modules[runtime+"/"+piece] = piece
	}
	return modules
}

func TestANewModuleCanDependOnALocalPath(t *testing.T) {
	checkout, err := filepath.Abs("..")
	ok(t, err)
	for _, piece := range pieces {
		t.Run(piece, func(t *testing.T) {
			dir, modules := newModule(t, piece), modulesOf(piece)
			for module, folder := range modules {
				run(t, dir, "go", "mod", "edit", "-replace", module+"="+filepath.Join(checkout, folder))
			}
			run(t, dir, "go", "mod", "tidy")
			run(t, dir, "go", "run", ".")
			if all := run(t, dir, "go", "list", "-m", "all"); len(modules) == 1 && strings.Count(all, "\n") != 1 {
				t.Errorf("the runtime brings dependencies:\n%s", all)
			}
		})
	}
}

func TestANewModuleCanDependOnALocalGitURL(t *testing.T) {
	origin := t.TempDir()
	ok(t, os.CopyFS(filepath.Join(origin, "abstaintype"), os.DirFS("..")))
	run(t, origin, "git", "init", "--initial-branch=main")
	run(t, origin, "git", "add", ".")
	run(t, origin, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "-m", "Copy")

	// This commit must not get into the real module cache, which serves the other modules as a proxy.
	moduleCache := run(t, ".", "go", "env", "GOMODCACHE")
	downloads := filepath.Join(moduleCache, "cache", "download")
	t.Setenv("GOPROXY", "file://"+downloads+","+cmp.Or(run(t, ".", "go", "env", "GOPROXY"), "off"))
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOFLAGS", "-modcacherw")
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOPRIVATE", repository)
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "url.file://"+origin+".insteadOf")
	t.Setenv("GIT_CONFIG_VALUE_0", "https://"+repository)

	for _, piece := range pieces {
		t.Run(piece, func(t *testing.T) {
			dir := newModule(t, piece)
			run(t, dir, "go", "get", runtime+"@main", runtime+"/"+piece+"@main")
			run(t, dir, "go", "mod", "tidy")
			run(t, dir, "go", "list", "-deps")

			// It builds the files that git delivered. The other modules come from the real
			// module cache, since at another path every one of them would be compiled again.
			for module := range modulesOf(piece) {
				fetched := run(t, dir, "go", "list", "-m", "-f", "{{.Dir}}", module)
				run(t, dir, "go", "mod", "edit", "-replace", module+"="+fetched)
			}
			t.Setenv("GOMODCACHE", moduleCache)
			run(t, dir, "go", "run", ".")
		})
	}
}
