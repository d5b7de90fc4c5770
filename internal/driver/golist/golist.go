// Package golist asks the go command about packages, without compiling them.
//
// It runs go list itself because go/packages hides two things that a gate must know:
// which pattern matched nothing, and which files need cgo.
package golist

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A Command says where and how to run the go command.
type Command struct {
	Dir  string
	Tags string   // comma-separated build tags
	Env  []string // added to the environment
}

// An Environment is the part of go env that bears on analysis.
type Environment struct {
	GOVERSION, GOOS, GOARCH string
	GOMOD, GOWORK           string
}

// InModule says whether the directory is in a module or a workspace.
func (e Environment) InModule() bool {
	return e.GOMOD != "" && e.GOMOD != os.DevNull || e.GOWORK != "" && e.GOWORK != "off"
}

// Environment runs go env.
func (c Command) Environment(ctx context.Context) (Environment, error) {
	all, err := query[Environment](ctx, c, "env", "-json", "GOVERSION", "GOOS", "GOARCH", "GOMOD", "GOWORK")
	if err != nil {
		return Environment{}, err
	}
	return all[0], nil
}

// MainModules lists the module that holds the directory, or those of its workspace.
func (c Command) MainModules(ctx context.Context) ([]*Module, error) {
	return query[*Module](ctx, c, "list", "-m", "-json=Path,Dir")
}

const packageFields = "-json=ImportPath,Name,Dir,Standard,DepOnly,ForTest,Match,Module," +
	"GoFiles,CgoFiles,IgnoredGoFiles,Imports,ImportMap,Error"

// Packages lists what the patterns match and all that it imports, each package after its imports.
// A package that could not be loaded has its Error set.
func (c Command) Packages(ctx context.Context, patterns []string, tests bool) ([]*Package, error) {
	args := []string{"list", "-e", "-deps", "-pgo=off", "-buildvcs=false", packageFields}
	if tests {
		args = append(args, "-test")
	}
	return query[*Package](ctx, c, slices.Concat(args, c.buildFlags(), []string{"--"}, patterns)...)
}

func (c Command) buildFlags() []string {
	if c.Tags == "" {
		return nil // an empty -tags would override GOFLAGS
	}
	return []string{"-tags=" + c.Tags}
}

// query runs the go command and decodes its stream of JSON values.
func query[T any](ctx context.Context, c Command, args ...string) ([]T, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	} else if err != nil {
		return nil, fmt.Errorf("running go %s: %w", args[0], err)
	}
	var values []T
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var value T
		if err := decoder.Decode(&value); err != nil {
			return nil, fmt.Errorf("reading the output of go %s: %w", args[0], err)
		}
		values = append(values, value)
	}
	return values, nil
}
