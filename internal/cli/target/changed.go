package target

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/abstainvet/abstainvet/internal/cli/baseline"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

const wholeModule = "./..."

// Changed returns the packages on which a commit's files bear, given their absolute names.
// A Go file stands for its package, unless ./... would pass over it.
// A file that applies to a module, or to those below it, stands for all their packages.
func Changed(ctx context.Context, base golist.Command, files []string) ([]Target, error) {
	all := patterns{}
	for _, file := range files {
		if err := all.addChanged(base.Dir, file); err != nil {
			return nil, err
		}
	}
	return all.targets(ctx, base)
}

func (p patterns) addChanged(top, file string) error {
	if info, err := os.Stat(file); err != nil {
		return err
	} else if info.IsDir() {
		return fmt.Errorf("%s is a directory, and hook takes files", file)
	}
	dir, name := filepath.Dir(file), filepath.Base(file)
	root, inModule := golist.ModuleRoot(dir)
	switch {
	case isPassedOver(top, dir):
	case name == "go.work", config.LooksLikeFile(name) && dir != root:
		// Modules may link to such a configuration. If they do not, loading theirs says that it is not read.
		if inModule {
			p.add(root, wholeModule)
		}
		_, err := p.addModules(dir)
		return err
	case name == "go.mod", config.LooksLikeFile(name), name == baseline.FileName && dir == root:
		p.add(root, wholeModule)
	case filepath.Ext(name) != ".go" || golist.IsHidden(name):
	case !inModule:
		return fmt.Errorf("%s is in no module: no directory above it has a go.mod", file)
	case !isIgnoredByModule(root, dir):
		p.addDir(root, dir)
	}
	return nil
}

// All returns every module in and below base.Dir, and the directories that have Go files but are in no module.
func All(ctx context.Context, base golist.Command) (targets []Target, strays []string, err error) {
	all := patterns{}
	if strays, err = all.addModules(base.Dir); err != nil {
		return nil, nil, err
	}
	if len(all) == 0 {
		return nil, nil, fmt.Errorf("no go.mod in or below %s", base.Dir)
	}
	targets, err = all.targets(ctx, base)
	return targets, strays, err
}

func (p patterns) addModules(top string) (strays []string, err error) {
	err = golist.Walk(top, func(dir golist.Directory) bool {
		if dir.IsModule() {
			p.add(dir.Path, wholeModule)
		} else if len(dir.GoFiles()) > 0 {
			if root, _ := golist.ModuleRoot(dir.Path); p[root] == nil {
				strays = append(strays, dir.Path)
			}
		}
		return true
	})
	return strays, err
}

// isPassedOver says whether dir is, or is in, a directory below top that holds no source.
func isPassedOver(top, dir string) bool {
	for ; strings.HasPrefix(dir, top) && dir != top; dir = filepath.Dir(dir) {
		if golist.HoldsNoSource(dir) {
			return true
		}
	}
	return false
}

// isIgnoredByModule applies the ignore directives of a go.mod.
// "./gen" names that directory at the root, and "gen" one at any depth.
func isIgnoredByModule(root, dir string) bool {
	data, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	file, err := modfile.ParseLax("go.mod", data, nil)
	if err != nil {
		return false // the go command will say what is wrong with it
	}
	below := filepath.ToSlash(strings.TrimPrefix(dir, root)) + "/"
	return slices.ContainsFunc(file.Ignore, func(ignore *modfile.Ignore) bool {
		path, rooted := strings.CutPrefix(ignore.Path, "./")
		path = "/" + strings.Trim(path, "/") + "/"
		return strings.HasPrefix(below, path) || !rooted && strings.Contains(below, path)
	})
}
