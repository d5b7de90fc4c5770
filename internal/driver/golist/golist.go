// Package golist asks the go command about packages, without compiling them.
//
// It runs go list itself because go/packages hides two things that a gate must know:
// which pattern matched nothing, and which files need cgo. So GOPACKAGESDRIVER has no effect.
package golist

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// A Command says where and how to run the go command.
type Command struct {
	Dir  string
	Tags string   // comma-separated build tags
	Env  []string // added to the environment
}

// MainModules lists the module that holds the directory, or those of its workspace.
func (c Command) MainModules(ctx context.Context) ([]*Module, error) {
	return query[*Module](ctx, c, "list", "-m", "-json=Path,Dir")
}

const packageFields = "-json=ImportPath,Name,Dir,Standard,DepOnly,ForTest,Match,Module," +
	"GoFiles,CgoFiles,IgnoredGoFiles,TestGoFiles,XTestGoFiles,Imports,ImportMap,Error"

// Packages lists what the patterns match and all that it imports, each package after its imports.
// A package that could not be loaded has its Error set.
func (c Command) Packages(ctx context.Context, patterns []string, tests bool) ([]*Package, error) {
	return query[*Package](ctx, c, c.listArgs([]string{"-deps", "-test=" + strconv.FormatBool(tests), packageFields}, patterns)...)
}

// Find lists what the patterns match, without its imports.
func (c Command) Find(ctx context.Context, patterns []string) ([]*Package, error) {
	return query[*Package](ctx, c, c.listArgs([]string{"-find", "-deps=false", "-test=false", packageFields}, patterns)...)
}

// listArgs spells a call of go list. A flag that stands here overrides the same one in GOFLAGS.
func (c Command) listArgs(flags, patterns []string) []string {
	args := []string{"list", "-e", "-pgo=off", "-buildvcs=false"}
	if c.Tags != "" { // an empty -tags would override GOFLAGS too
		args = append(args, "-tags="+c.Tags)
	}
	return slices.Concat(args, flags, []string{"--"}, patterns)
}

// query runs the go command and decodes its stream of JSON values.
func query[T any](ctx context.Context, c Command, args ...string) ([]T, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = c.Dir
	// Most of what go list allocates stays live, so collecting half as often saves a tenth of its time for a tenth more memory.
	// A GOGC of the user's comes later, and so wins.
	cmd.Env = slices.Concat([]string{"GOGC=200"}, cmd.Environ(), c.Env)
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
