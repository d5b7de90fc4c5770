package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/abstainvet/abstainvet/internal/cli/target"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/standalone"
)

// A request is the code that the command line asks for.
type request struct {
	queries []standalone.Query
	files   []string // those that were named, as absolute paths
	strays  []string // directories that were asked for, and are in no module

	onlyFiles bool // every argument is a Go file, so -fix changes no other
}

func (in *invocation) goCommand() golist.Command { return golist.Command{Dir: in.dir, Tags: in.tags} }

// packageRequest reads the arguments as package patterns and Go files.
func (in *invocation) packageRequest(ctx context.Context) (request, error) {
	var r request
	var patterns []string
	for _, arg := range in.args {
		// An import path may end in .go too.
		if info, err := os.Stat(in.absolute(arg)); filepath.Ext(arg) == ".go" && err == nil && !info.IsDir() {
			r.files = append(r.files, in.absolute(arg))
		} else {
			patterns = append(patterns, arg)
		}
	}
	if len(in.args) == 0 {
		patterns = []string{"./..."}
	}
	targets, err := target.Named(ctx, in.goCommand(), r.files)
	if r.onlyFiles = len(patterns) == 0; !r.onlyFiles {
		targets = append(targets, target.Target{Go: in.goCommand(), Patterns: patterns})
	}
	r.queries = in.queries(targets, false)
	return r, err
}

// hookRequest reads the arguments as the files of a commit.
func (in *invocation) hookRequest(ctx context.Context) (r request, err error) {
	if in.all == (len(in.args) > 0) {
		return r, errors.New("hook needs either the names of files or -all")
	}
	for _, arg := range in.args {
		r.files = append(r.files, in.absolute(arg))
	}
	var targets []target.Target
	// The files that flags name apply to every module.
	if in.all || slices.Contains(r.files, in.config) || slices.Contains(r.files, in.baseline) {
		targets, r.strays, err = target.All(ctx, in.goCommand())
	} else {
		targets, err = target.Changed(ctx, in.goCommand(), r.files)
	}
	r.queries = in.queries(targets, true)
	return r, err
}

func (in *invocation) queries(targets []target.Target, derived bool) []standalone.Query {
	var queries []standalone.Query
	for _, t := range targets {
		queries = append(queries, standalone.Query{Go: t.Go, Patterns: t.Patterns, Tests: in.Tests, Derived: derived})
	}
	return queries
}
