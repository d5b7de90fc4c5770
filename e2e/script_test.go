package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const runtimeModule = "github.com/abstainvet/abstainvet/abstaintype"

// TestScript runs the scripts in testdata/script. They have the programs under test on their PATH,
// the files of testdata/code in $CODE, and the commands below.
func TestScript(t *testing.T) {
	var goEnv map[string]string
	names := []string{"GOCACHE", "GOMODCACHE", "GOFLAGS", "GOTOOLCHAIN", "CC", "CGO_ENABLED"}
	if err := json.Unmarshal([]byte(run(t, ".", nil, "go", append([]string{"env", "-json"}, names...)...).stdout), &goEnv); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Values[skipper{}] = env.T()
			env.Setenv("GOPROXY", "off")
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("ABSTAINVET", program("abstainvet"))
			env.Setenv("PROJECT", project)
			env.Setenv("CODE", filepath.Join(project, "e2e", "testdata", "code"))
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"module":   module,
			"need":     need,
			"put":      put,
			"replace":  replace,
			"snapshot": snapshot,
			"status":   status,
		},
	})
}

// module DIR [PATH] writes a go.mod that requires the runtime.
func module(ts *testscript.TestScript, _ bool, args []string) {
	dir, path := ts.MkAbs(args[0]), cmp.Or(strings.Join(args[1:], ""), "example.com/shop")
	text := fmt.Sprintf("module %s\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n",
		path, runtimeModule, filepath.Join(project, "abstaintype"))
	write(ts, filepath.Join(dir, "go.mod"), text)
}

// need PROGRAM skips the script if the program is missing, unless the environment requires every program.
func need(ts *testscript.TestScript, _ bool, args []string) {
	if _, err := exec.LookPath(args[0]); err == nil {
		return
	} else if os.Getenv("ABSTAINVET_REQUIRE_TOOLS") == "1" {
		ts.Fatalf("%v", err)
	}
	ts.Value(skipper{}).(testscript.T).Skip(args[0] + " is not installed")
}

// A skipper is the key under which a script's test is kept.
type skipper struct{}

// put NAME FILE copies testdata/code/NAME.go to FILE, whose directory it creates.
func put(ts *testscript.TestScript, _ bool, args []string) {
	write(ts, ts.MkAbs(args[1]), ts.ReadFile(filepath.Join(ts.Getenv("CODE"), args[0]+".go")))
}

// replace FILE OLD NEW edits a file. \n stands for a line break.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	lines := strings.NewReplacer(`\n`, "\n")
	text, old := ts.ReadFile(args[0]), lines.Replace(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s has no %q", args[0], old)
	}
	write(ts, ts.MkAbs(args[0]), strings.ReplaceAll(text, old, lines.Replace(args[2])))
}

// snapshot DIR makes a git repository of the project as it is in the work tree.
func snapshot(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(args[0])
	ts.Check(fs.WalkDir(os.DirFS(project), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case entry.Type().IsRegular() && entry.Name() != ".git":
			write(ts, filepath.Join(dir, path), ts.ReadFile(filepath.Join(project, path)))
		}
		return nil
	}))
	for _, command := range []string{"init -q -b main", "add -A", "commit -q -m snapshot", "tag v0.1.0", "tag abstaintype/v0.1.0"} {
		ts.Check(ts.Exec("git", append([]string{"-C", dir}, strings.Fields(command)...)...))
	}
}

// status N PROGRAM ARG... runs a program, which must exit with status N and show no stack trace.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got, err := exitStatus(ts.Exec(args[1], args[2:]...))
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("a stack trace was shown")
	}
}

func write(ts *testscript.TestScript, path, text string) {
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	ts.Check(os.WriteFile(path, []byte(text), 0o666))
}
