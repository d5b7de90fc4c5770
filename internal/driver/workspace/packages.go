package workspace

import (
	"context"
	"errors"
	"slices"
	"strings"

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
