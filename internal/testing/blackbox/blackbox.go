// Package blackbox builds the abstainvet command and runs it as a user would.
package blackbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/abstainvet/abstainvet/internal/rule"
)

// Runtime is the module path of the runtime package.
const Runtime = "github.com/abstainvet/abstainvet/abstaintype"

// A Linter is the path of an abstainvet executable.
type Linter string

// Build compiles the command of the checkout at root into dir.
func Build(root, dir string) (Linter, error) {
	path := filepath.Join(dir, "abstainvet.exe") // Windows needs the suffix, and others do not mind it
	_, err := Go(root, "build", "-o", path, "./cmd/abstainvet")
	return Linter(path), err
}

// Go runs the go command in dir and returns its standard output.
func Go(dir string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return out, nil
}

// UseRuntime makes the module in dir use the runtime of the checkout at root.
func UseRuntime(dir, root string) error {
	runtime, err := filepath.Abs(filepath.Join(root, "abstaintype"))
	if err != nil {
		return err
	}
	_, err = Go(dir, "mod", "edit", "-require="+Runtime+"@v0.0.0", "-replace="+Runtime+"="+runtime)
	return err
}

// A Finding is one line of the linter's output.
type Finding struct {
	File    string // relative to the module, with slashes
	Line    int
	Message string
	Rule    rule.Name
}

func (f Finding) String() string {
	return fmt.Sprintf("%s:%d: %s (%s)", f.File, f.Line, f.Message, f.Rule)
}

// ErrUnanalysed says that the linter has refused a function, with a finding of the rule unanalysed.
var ErrUnanalysed = errors.New("a function was not analysed")

var findingLine = regexp.MustCompile(`(?m)^(\S.*?\.go):(\d+):\d+: (.*) \(([a-z]+)\)$`)

// Lint returns the findings for a package pattern of the module in dir.
// Code that the linter could not load or analyse is an error. With [ErrUnanalysed], the findings are returned too.
func (l Linter) Lint(dir, pattern string) ([]Finding, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(string(l), pattern)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "ABSTAINVET_CACHE=off")
	runErr := cmd.Run()

	var findings []Finding
	for _, match := range findingLine.FindAllStringSubmatch(stdout.String(), -1) {
		line, err := strconv.Atoi(match[2])
		if err != nil {
			return nil, err
		}
		findings = append(findings, Finding{filepath.ToSlash(match[1]), line, match[3], rule.Name(match[4])})
	}
	if cmd.ProcessState.ExitCode() == min(len(findings), 1) {
		return findings, nil
	}
	for _, f := range findings {
		if f.Rule == rule.Unanalysed {
			fmt.Fprintln(&stderr, f)
			runErr = ErrUnanalysed
		}
	}
	return findings, errors.Join(runErr, fmt.Errorf("abstainvet failed in %s with %d findings\n%s", dir, len(findings), &stderr))
}

// Disable configures the module in dir to switch one rule off.
func Disable(dir string, name rule.Name) error {
	return os.WriteFile(filepath.Join(dir, ".abstainvet.yaml"), fmt.Appendf(nil, "disable: [%s]\n", name), 0o666)
}
