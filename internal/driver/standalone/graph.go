package standalone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// A Query names the packages to load.
type Query struct {
	Go       golist.Command
	Patterns []string
	Tests    bool

	// Derived is set if a program chose the patterns. It is then no error if one matches nothing,
	// or names a directory all of whose files are left out by build constraints.
	Derived bool
}

// A Graph is the metadata of some packages and of all that they import.
type Graph struct {
	// Roots are the packages that the patterns match. Each of their files is in one root:
	// a package that has tests of its own is replaced by the variant that includes them.
	Roots []*golist.Package

	// Packages are the roots and their dependencies, each after its imports.
	Packages []*golist.Package

	Env     golist.Environment
	command golist.Command
	overlay map[string]string

	// rest holds the other packages of the module, and what only they import. They are read for their wiring.
	rest    []*golist.Package
	restErr error
}

// Load lists packages. It reads no function body and compiles nothing.
func Load(ctx context.Context, query Query) (*Graph, error) {
	g := &Graph{command: query.Go}
	var listErr error
	var group errgroup.Group
	group.Go(func() (err error) {
		if g.Env, err = query.Go.Environment(ctx); err == nil {
			g.overlay, err = g.Env.Overlay(query.Go.Dir)
		}
		return err
	})
	group.Go(func() error {
		g.rest, g.restErr = listModule(ctx, query)
		return nil
	})
	g.Packages, listErr = query.Go.Packages(ctx, query.Patterns, query.Tests)
	if err := group.Wait(); err != nil {
		return nil, err
	}
	g.Packages = slices.DeleteFunc(g.Packages, (*golist.Package).IsTestMain)
	g.Roots, g.rest = roots(g.Packages), without(g.rest, g.Packages)
	mergeMissing(g.Packages)

	unmatched := unmatched(query.Patterns, g.Packages)
	if !g.Env.InModule() && (listErr != nil || unmatched != nil || slices.ContainsFunc(g.Roots, failed)) {
		return nil, fmt.Errorf("no go.mod in %s or in any directory above it", query.Go.Dir)
	}
	if query.Derived {
		g.Roots, unmatched = slices.DeleteFunc(g.Roots, (*golist.Package).Excluded), nil
	}
	if err := cmp.Or(listErr, unmatched); err != nil {
		return nil, err
	}
	return g, nil
}

func failed(p *golist.Package) bool { return p.Error != nil }

func roots(packages []*golist.Package) []*golist.Package {
	var roots []*golist.Package
	hasVariant := make(map[string]bool)
	for _, p := range packages {
		if !p.DepOnly && (p.ForTest == "" || p.Path() == p.ForTest || p.Path() == p.ForTest+"_test") {
			roots = append(roots, p)
			hasVariant[p.Path()] = hasVariant[p.Path()] || p.ForTest != ""
		}
	}
	return slices.DeleteFunc(roots, func(p *golist.Package) bool { return p.ForTest == "" && hasVariant[p.Path()] })
}

// unmatched returns an error for each pattern that matched nothing, which to go list is only a warning.
func unmatched(patterns []string, packages []*golist.Package) error {
	matched := make(map[string]bool)
	for _, p := range packages {
		for _, pattern := range p.Match {
			matched[cleanPattern(pattern)] = true
		}
	}
	var errs []error
	for _, pattern := range patterns {
		if strings.Contains(pattern, "...") && !matched[cleanPattern(pattern)] || len(packages) == 0 {
			errs = append(errs, fmt.Errorf("%s matches no packages", pattern))
		}
	}
	return errors.Join(errs...)
}

// cleanPattern gives one spelling to a pattern and to what go list makes of it.
func cleanPattern(pattern string) string { return path.Clean(filepath.ToSlash(pattern)) }
