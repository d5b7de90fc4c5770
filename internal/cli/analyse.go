package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/standalone"
	"github.com/abstainvet/abstainvet/internal/driver/workspace"
)

// A module is what was found in the packages that share a configuration and a baseline.
type module struct {
	root     string // the directory that holds those files
	settings *config.Settings
	packages []*golist.Package
	unused   []config.Entry // marks and sinks for modules that this one does not use
	graph    *standalone.Graph
	cache    *cache.Cache
	*standalone.Result
}

// An analysis is what was found in all the packages that were asked for.
type analysis struct {
	request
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

// analyse runs the queries. What goes wrong with one does not stop the others.
func (in *invocation) analyse(ctx context.Context, r request) *analysis {
	results, err := cache.Open()
	if err != nil {
		in.complain(fmt.Errorf("running without a cache: %w; %s can name another directory, or be off", err, cache.Variable))
	}
	defer results.Trim()
	meter := startProgress(in.stderr)
	defer meter.stop()

	a := &analysis{request: r}
	for _, query := range r.queries {
		meter.set("listing packages")
		graph, err := standalone.Load(ctx, query)
		if err != nil {
			a.fail(err)
			continue
		}
		for _, m := range modulesOf(graph, query.Go.Dir) {
			m.graph, m.cache = graph, results
			if err = in.configure(ctx, m, query.Go); err == nil {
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
	if len(modules) == 0 {
		return []*module{{root: dir}} // its configuration is still to be checked
	}
	return modules
}

// configure reads a module's configuration, and fails on any part that could have no effect.
func (in *invocation) configure(ctx context.Context, m *module, command golist.Command) (err error) {
	if in.config != "" {
		m.settings, err = config.Load(in.config)
	} else if err = m.checkStrayConfigs(); err == nil {
		m.settings, err = config.LoadDir(m.root)
	}
	if err != nil {
		return err
	}
	m.settings.Survey = in.surveying
	m.settings = in.Apply(m.settings)
	m.settings.Debug = in.debug
	if command.Dir = m.root; m.graph.Env.InModule() {
		m.unused, err = workspace.CheckPackages(ctx, command, m.settings, m.graph.Packages)
	}
	return err
}

// checkStrayConfigs refuses a configuration between a package and the root of its module.
func (m *module) checkStrayConfigs() error {
	seen := map[string]bool{m.root: true}
	for _, p := range m.packages {
		for dir := p.Dir; p.Module != nil && p.Module.Main && strings.HasPrefix(dir, m.root) && !seen[dir]; dir = filepath.Dir(dir) {
			seen[dir] = true
			if err := config.CheckStray(m.root, dir); err != nil {
				return err
			}
		}
	}
	return nil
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
