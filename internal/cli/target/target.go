// Package target turns the names of files into packages, module by module.
package target

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/userfile"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// A Target is some packages of one module.
type Target struct {
	Go       golist.Command // runs at the module's root
	Patterns []string
}

// patterns holds package patterns by the root of their module.
type patterns map[string][]string

func (p patterns) add(root, pattern string) {
	if !slices.Contains(p[root], pattern) {
		p[root] = append(p[root], pattern)
	}
}

func (p patterns) addDir(root, dir string) {
	p.add(root, "."+filepath.ToSlash(strings.TrimPrefix(dir, root)))
}

func (p patterns) targets(ctx context.Context, base golist.Command) ([]Target, error) {
	var targets []Target
	for _, root := range slices.Sorted(maps.Keys(p)) {
		command, err := commandFor(ctx, base, root)
		if err != nil {
			return nil, err
		}
		targets = append(targets, Target{command, p[root]})
	}
	return targets, nil
}

// commandFor leaves the workspace if it does not list the module, since the go command would refuse to run.
func commandFor(ctx context.Context, command golist.Command, root string) (golist.Command, error) {
	command.Dir = root
	modules, err := command.MainModules(ctx)
	if !slices.ContainsFunc(modules, func(m *golist.Module) bool { return userfile.Same(m.Dir, root) }) {
		command.Env = append(slices.Clip(command.Env), "GOWORK=off")
	}
	return command, err
}
