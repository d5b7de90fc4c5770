package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/standalone"
)

// A module is what was found in the packages that share a configuration and a baseline.
type module struct {
	root     string // the directory that holds those files
	settings *config.Settings
	packages []*golist.Package
	*standalone.Result
}

// An analysis is what was found in all the packages that were asked for.
type analysis struct {
	modules []*module
	errors  []error
}

// fail records errors. An importer fails with its import's error, and test variants share theirs, so each counts once.
func (a *analysis) fail(errs ...error) {
	for _, err := range errs {
		if !slices.ContainsFunc(a.errors, func(known error) bool { return known.Error() == err.Error() }) {
			a.errors = append(a.errors, err)
		}
	}
}

// query asks for the packages on the command line.
func (in *invocation) query() standalone.Query {
	patterns := in.args
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	return standalone.Query{Go: in.goCommand(), Patterns: patterns, Tests: in.Tests}
}

func (in *invocation) goCommand() golist.Command { return golist.Command{Dir: in.dir, Tags: in.tags} }

// analyse runs the queries. What goes wrong with one does not stop the others.
func (in *invocation) analyse(ctx context.Context, queries ...standalone.Query) *analysis {
	results, err := cache.Open()
	if err != nil {
		in.complain(fmt.Errorf("running without a cache: %w; %s can name another directory, or be off", err, cache.Variable))
	}
	defer results.Trim()
	meter := startProgress(in.stderr)
	defer meter.stop()

	a := &analysis{}
	for _, query := range queries {
		meter.set("listing packages")
		graph, err := standalone.Load(ctx, query)
		if err != nil {
			a.fail(err)
			continue
		}
		for _, m := range modulesOf(graph, query.Go.Dir) {
			if m.settings, err = in.settings(m.root); err == nil {
				m.Result, err = graph.Check(ctx, m.packages, standalone.Options{Settings: m.settings, Cache: results, Progress: meter.checked})
			}
			if err != nil {
				a.fail(err)
				continue
			}
			a.modules = append(a.modules, m)
			a.fail(m.Errors...)
		}
	}
	return a
}

// modulesOf groups a graph's roots by main module. Any other package goes with the module around dir.
func modulesOf(graph *standalone.Graph, dir string) []*module {
	if root, ok := golist.ModuleRoot(dir); ok {
		dir = root
	}
	var modules []*module
	for _, p := range graph.Roots {
		root := dir
		if p.Module != nil && p.Module.Main {
			root = p.Module.Dir
		}
		i := slices.IndexFunc(modules, func(m *module) bool { return m.root == root })
		if i < 0 {
			i, modules = len(modules), append(modules, &module{root: root})
		}
		modules[i].packages = append(modules[i].packages, p)
	}
	return modules
}

func (in *invocation) settings(root string) (settings *config.Settings, err error) {
	if in.config != "" {
		settings, err = config.Load(in.config)
	} else {
		settings, err = config.LoadDir(root)
	}
	if err != nil {
		return nil, err
	}
	settings.Survey = in.surveying
	return in.Apply(settings), nil
}

// extent says how much was read, so that a run that met no abstention is not taken for a pass.
func (a *analysis) extent() string {
	packages, values := 0, 0
	for _, m := range a.modules {
		packages += len(m.packages)
		for _, r := range m.Reports {
			values += r.Checked
		}
	}
	return fmt.Sprintf("%s read, %s checked", count(packages, "package"), count(values, "abstention-typed value"))
}
