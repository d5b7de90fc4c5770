// Package hook turns the file names that a commit hook gets into packages, module by module.
package hook

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// A Target is some packages of one module.
type Target struct {
	Go       golist.Command // runs at the module's root
	Patterns []string
}

// Targets returns the packages that hold the files, whose names are absolute or relative to base.Dir.
// A go.mod stands for its whole module. Files that the go command would not build are passed over.
func Targets(ctx context.Context, base golist.Command, files []string) ([]Target, error) {
	patterns := make(map[string][]string) // by the module's root
	for _, file := range files {
		if !filepath.IsAbs(file) {
			file = filepath.Join(base.Dir, file)
		}
		root, pattern, err := locate(base.Dir, file)
		if err != nil {
			return nil, err
		}
		if pattern != "" && !slices.Contains(patterns[root], pattern) {
			patterns[root] = append(patterns[root], pattern)
		}
	}
	var targets []Target
	for _, root := range slices.Sorted(maps.Keys(patterns)) {
		command, err := commandFor(ctx, base, root)
		if err != nil {
			return nil, err
		}
		targets = append(targets, Target{command, patterns[root]})
	}
	return targets, nil
}

// locate returns the module of a file, and the pattern for its package or "".
func locate(top, file string) (root, pattern string, err error) {
	dir, name := filepath.Dir(file), filepath.Base(file)
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return "", "", err
	case info.IsDir():
		return "", "", fmt.Errorf("%s is a directory, and hook takes files", file)
	case name != "go.mod" && filepath.Ext(name) != ".go" || hasIgnoredElement(top, file):
		return "", "", nil
	}
	root, ok := golist.ModuleRoot(dir)
	if !ok {
		return "", "", fmt.Errorf("%s is in no module: no directory above it has a go.mod", file)
	}
	if name == "go.mod" {
		return root, "./...", nil
	}
	return root, "." + filepath.ToSlash(strings.TrimPrefix(dir, root)), nil
}

func hasIgnoredElement(top, file string) bool {
	below, err := filepath.Rel(top, file)
	return err == nil && slices.ContainsFunc(strings.Split(below, string(filepath.Separator)), isIgnored)
}

// isIgnored says whether the pattern ./... leaves out a file or directory of this name.
func isIgnored(name string) bool {
	return name == "testdata" || name == "vendor" || name[0] == '_' || name[0] == '.' && name != ".."
}

// commandFor leaves the workspace if it does not list the module, since the go command would refuse to run.
func commandFor(ctx context.Context, command golist.Command, root string) (golist.Command, error) {
	command.Dir = root
	modules, err := command.MainModules(ctx)
	if !slices.ContainsFunc(modules, func(m *golist.Module) bool { return sameDir(m.Dir, root) }) {
		command.Env = append(slices.Clip(command.Env), "GOWORK=off")
	}
	return command, err
}

func sameDir(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errors.Join(errA, errB) == nil && os.SameFile(infoA, infoB)
}

// Modules returns every go.mod in and below top, relative to it.
func Modules(top string) ([]string, error) {
	var files []string
	err := fs.WalkDir(os.DirFS(top), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (isIgnored(entry.Name()) || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.IsDir() && entry.Name() == "go.mod":
			files = append(files, filepath.FromSlash(path))
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("no go.mod in or below %s", top)
	}
	return files, err
}
