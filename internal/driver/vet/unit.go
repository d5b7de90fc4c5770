package vet

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/origin"
)

// A unit is the one package that a call by go vet is about.
type unit struct {
	unitchecker.Config
	unasked bool // go vet wanted only its facts, but it reports all the same
}

// open reads go vet's description of the unit, and returns the path of the one to follow.
func (u *unit) open(path string, args []string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(data, &u.Config); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	if err := u.checkImports(); err != nil {
		return "", err
	}
	// Before 1.27 the go command does not describe the module. Nor does a later one, if the package has none.
	described := u.Module != nil
	if !described {
		if err := u.findModule(); err != nil {
			return "", err
		}
	}
	dir := filepath.Dir(path) // go vet removes it
	switch {
	case u.needsOnlyDeclarations():
		if err := u.dropBodies(dir); err != nil {
			return "", err
		}
	case !described && u.mustReport(args):
		u.VetxOnly, u.unasked = false, true
	default:
		return path, nil
	}
	if data, err = json.Marshal(u.Config); err != nil {
		return "", err
	}
	path = filepath.Join(dir, "abstainvet.cfg")
	return path, os.WriteFile(path, data, 0o666)
}

// checkImports fails if an import has no facts, because its own run failed. The type checker would call it missing.
func (u *unit) checkImports() error {
	for _, path := range slices.Sorted(maps.Values(u.ImportMap)) {
		if u.PackageFile[path] != "" && u.PackageVetx[path] == "" && !u.Standard[path] {
			return fmt.Errorf("not checked, because its import %s could not be", path)
		}
	}
	return nil
}

// findModule sets u.Module. Go 1.26 gives a module's path and version but not its replacement, and Go 1.21 nothing.
func (u *unit) findModule() error {
	u.Module = &analysis.Module{Path: u.ModulePath, Version: u.ModuleVersion}
	if u.inMainModule() {
		return nil
	}
	// The go command puts the values of go env in its tools' environment.
	found, err := origin.Locate(u.ImportPath, u.Dir, os.Getenv("GOMODCACHE"))
	switch {
	case err != nil:
	case u.ModulePath == "":
		u.Module = found
	case found.Dir != "":
		u.Module.Replace = &analysis.Module{Path: found.Dir}
	default:
		u.Module.Replace = found.Replace
	}
	return err
}

func (u *unit) inMainModule() bool {
	return u.Module != nil && u.Module.Path != "" && u.Module.Version == ""
}

// settings reads the configuration of the unit's module, and tells the pass which module that is.
// A dependency from another module has no way to find the user's configuration.
func (u *unit) settings(pass *analysis.Pass) (*config.Settings, error) {
	pass.Module = u.Module
	root, ok := golist.ModuleRoot(u.Dir)
	if !ok || !u.inMainModule() {
		return config.Config{}.Settings()
	}
	settings, err := config.ReloadDir(root)
	if err != nil {
		return nil, err
	}
	// So the names that the configuration has for a dependency are checked by its importers.
	var errs []error
	for _, imported := range pass.Pkg.Imports() {
		errs = append(errs, settings.CheckExportedNames(imported))
	}
	return settings, errors.Join(errs...)
}
