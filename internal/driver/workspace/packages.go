package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
)

// CheckPackages looks for the package of each mark and sink, unless it is among those already loaded.
// The command runs at the root of the module that has these settings.
//
// It is an error if there is no such package, as far as that can be told without the network. An entry for a module
// that this one does not use may come from a configuration that several share. Such entries are returned as unused.
func CheckPackages(ctx context.Context, command golist.Command, settings *config.Settings, loaded []*golist.Package) (unused []config.Entry, err error) {
	missing := slices.DeleteFunc(slices.Clone(settings.Entries), func(e config.Entry) bool {
		return e.Name.Package == "" || slices.ContainsFunc(loaded, func(p *golist.Package) bool { return p.Dir != "" && e.PointsInto(p.Path()) })
	})
	command.Env = append(slices.Clip(command.Env), "GOPROXY=off")
	if missing, err = notFound(ctx, command, missing); err != nil || len(missing) == 0 {
		return nil, err
	}
	used, err := command.Packages(ctx, []string{"./..."}, true)
	if err != nil {
		return nil, err
	}
	used = slices.DeleteFunc(used, func(p *golist.Package) bool { return p.Dir == "" || p.IsTestMain() })
	var errs []error
	for _, e := range missing {
		if err := explainMissing(e, used, settings); err != nil && !inSiblingModule(command.Dir, e.Name.Package) {
			errs = append(errs, e.Fault(err))
		} else {
			unused = append(unused, e)
		}
	}
	return unused, errors.Join(errs...)
}

// notFound returns the entries whose package has no Go files, for any platform.
func notFound(ctx context.Context, command golist.Command, entries []config.Entry) ([]config.Entry, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	var paths []string
	for _, e := range entries {
		paths = append(paths, e.Name.Package, strings.TrimSuffix(e.Name.Package, "_test"))
	}
	packages, err := command.Find(ctx, paths)
	return slices.DeleteFunc(entries, func(e config.Entry) bool {
		return slices.ContainsFunc(packages, func(p *golist.Package) bool {
			named := p.Path() == e.Name.Package || p.Path()+"_test" == e.Name.Package
			return named && len(p.AllFiles()) > 0
		})
	}), err
}

// explainMissing says why an entry without a package is a mistake, or returns nil if it may be none.
func explainMissing(e config.Entry, used []*golist.Package, settings *config.Settings) error {
	written := e.Name.Package
	first, _, _ := strings.Cut(written, "/")
	mustExist := !strings.Contains(first, ".") // it is not another module's
	var alike []string
	for _, p := range used {
		if err := e.CheckAmbiguity(p.Path()); err != nil {
			return err
		}
		mustExist = mustExist || belongsTo(written, p.Module)
		shortened := p.Name == written || strings.HasSuffix(p.Path(), "/"+written)
		if shortened || isSlip(written, p.Path(), settings) {
			alike = append(alike, p.Path())
		}
	}
	switch {
	case len(alike) > 0:
		// Packages come after their imports, so the last is the likeliest to be the user's own.
		return fmt.Errorf("there is no package %s; did you mean %q?", written, alike[len(alike)-1])
	case mustExist:
		return fmt.Errorf("there is no package %s", written)
	}
	return nil
}

// belongsTo says whether an import path is below that of a main module.
func belongsTo(importPath string, m *golist.Module) bool {
	return m != nil && m.Main && strings.HasPrefix(importPath+"/", m.Path+"/")
}

// inSiblingModule says whether another module of the repository around root has the package.
// Its path may look like a slip, as example.com/svc1/bank does in the module example.com/svc2.
func inSiblingModule(root, importPath string) (found bool) {
	_ = golist.Walk(repositoryOf(root), func(dir golist.Directory) bool { // what cannot be read has no such package
		if dir.IsModule() {
			data, _ := os.ReadFile(filepath.Join(dir.Path, "go.mod"))
			if below, ok := strings.CutPrefix(importPath+"/", modfile.ModulePath(data)+"/"); ok {
				pkg, _ := golist.ReadDir(filepath.Join(dir.Path, below))
				found = found || len(pkg.GoFiles()) > 0
			}
		}
		return !found
	})
	return found
}

// repositoryOf returns the top of the git checkout around a module, or else the module's parent.
func repositoryOf(root string) string {
	for dir := root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return filepath.Dir(root)
}

// isSlip says whether a path differs from one in use only in letter case, in two characters or in a major version.
// But a configuration may name two major versions of a module, for the users of each.
func isSlip(written, used string, settings *config.Settings) bool {
	if withoutVersions(written) == withoutVersions(used) {
		return !slices.ContainsFunc(settings.Entries, func(e config.Entry) bool { return e.Name.Package == used })
	}
	return levenshtein.ComputeDistance(strings.ToLower(written), strings.ToLower(used)) <= 2
}

// withoutVersions turns example.com/bank/v2/client into example.com/bank/client.
func withoutVersions(importPath string) string {
	var prefix string
	for element := range strings.SplitSeq(importPath, "/") {
		prefix, _, _ = module.SplitPathVersion(path.Join(prefix, element))
	}
	return prefix
}
