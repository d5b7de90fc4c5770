package golist

import (
	"context"
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
)

// An Environment is the part of go env that bears on analysis.
type Environment struct {
	GOVERSION, GOOS, GOARCH string
	GOMOD, GOWORK           string
	GOMODCACHE, GOFLAGS     string
	CgoEnabled              string `json:"CGO_ENABLED"`
}

// Environment runs go env.
func (c Command) Environment(ctx context.Context) (Environment, error) {
	all, err := query[Environment](ctx, c, "env", "-json", "GOVERSION", "GOOS", "GOARCH", "GOMOD", "GOWORK", "GOMODCACHE", "GOFLAGS", "CGO_ENABLED")
	if err != nil {
		return Environment{}, err
	}
	return all[0], nil
}

// InModule says whether the directory is in a module or a workspace.
func (e Environment) InModule() bool {
	return e.GOMOD != "" && e.GOMOD != os.DevNull || e.Workspace() != ""
}

// Workspace returns the path of the go.work that is in force, or "".
func (e Environment) Workspace() string {
	if e.GOWORK == "off" {
		return ""
	}
	return e.GOWORK
}

// CheckVersion returns an error if the go command is of a later release than the Go that built this program,
// whose type checker may then fail on the standard library or on the user's code.
func (e Environment) CheckVersion() error {
	running, built := version.Lang(e.GOVERSION), version.Lang(runtime.Version())
	if built == "" || version.Compare(running, built) <= 0 {
		return nil
	}
	return fmt.Errorf("the go command is %s, but abstainvet was built with %s: build and install it again with the newer Go", running, built)
}

// goFlag matches one flag of GOFLAGS, which the go command lets stand in quotes as a whole.
var goFlag = lazy.Regexp(`'([^']*)'|"([^"]*)"|(\S+)`)

// Overlay reads the file that -overlay names in GOFLAGS, for a go command that runs in dir.
// It returns the file that stands in for each replaced one. The go command itself leaves out those that are deleted.
func (e Environment) Overlay(dir string) (map[string]string, error) {
	var path string
	for _, match := range goFlag().FindAllStringSubmatch(e.GOFLAGS, -1) {
		if name, value, _ := strings.Cut(match[1]+match[2]+match[3], "="); name == "-overlay" || name == "--overlay" {
			path = value
		}
	}
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(absolute(dir, path))
	if err != nil {
		return nil, err
	}
	var overlay struct{ Replace map[string]string }
	if err := json.Unmarshal(data, &overlay); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	replaced := make(map[string]string)
	for from, to := range overlay.Replace {
		replaced[absolute(dir, from)] = absolute(dir, to)
	}
	return replaced, nil
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}
