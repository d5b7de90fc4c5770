package target

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// Named returns the packages of Go files that were given as arguments, by their absolute names.
//
// The go command would make a package of just those files, with no import path. No mark would apply to it,
// and no baseline entry. So that is kept for files that are in no package, such as a script under //go:build ignore.
func Named(ctx context.Context, base golist.Command, files []string) ([]Target, error) {
	byDir := map[string][]string{}
	for _, file := range files {
		byDir[filepath.Dir(file)] = append(byDir[filepath.Dir(file)], file)
	}
	dirs := patterns{}
	var targets []Target
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		if root, ok := golist.ModuleRoot(dir); ok {
			dirs.addDir(root, dir)
		} else {
			targets = append(targets, Target{base, byDir[dir]})
		}
	}
	modules, err := dirs.targets(ctx, base)
	if err != nil {
		return nil, err
	}
	for _, module := range modules {
		found, err := module.Go.Find(ctx, module.Patterns)
		if err != nil {
			return nil, err
		}
		targets = append(targets, split(module, found, byDir)...)
	}
	return targets, nil
}

// split gives a target for the module's packages that hold a named file, and one for each directory with other files.
func split(module Target, found []*golist.Package, byDir map[string][]string) []Target {
	packages := Target{Go: module.Go}
	var targets []Target
	for _, pattern := range module.Patterns {
		dir := filepath.Join(module.Go.Dir, pattern)
		loose := slices.DeleteFunc(slices.Clone(byDir[dir]), func(file string) bool {
			return slices.ContainsFunc(found, func(p *golist.Package) bool { return p.Error == nil && p.Builds(file) })
		})
		if len(loose) > 0 {
			targets = append(targets, Target{module.Go, loose})
		}
		if len(loose) < len(byDir[dir]) {
			packages.Patterns = append(packages.Patterns, pattern)
		}
	}
	if len(packages.Patterns) > 0 {
		targets = append(targets, packages)
	}
	return targets
}
