package golist

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ModuleRoot returns the nearest directory at or above dir that has a go.mod.
func ModuleRoot(dir string) (root string, ok bool) {
	for !hasFile(dir, "go.mod") {
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
	return dir, true
}

// HoldsNoSource says whether a directory is, by the go command's conventions, no place for the user's packages.
// A directory that is only named vendor may be one:
//
//	vendor/modules.txt          copies of dependencies
//	internal/vendor/vendor.go   a package about vendors
func HoldsNoSource(dir string) bool {
	name, parent := filepath.Base(dir), filepath.Dir(dir)
	if name == "vendor" {
		besideModule := hasFile(parent, "go.mod") || hasFile(parent, "go.work")
		return hasFile(dir, "modules.txt") || besideModule && !hasFile(dir, "go.mod")
	}
	return name == "testdata" || name == "node_modules" || IsHidden(name)
}

// IsHidden says whether the go command passes over a file or directory of this name.
func IsHidden(name string) bool { return strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") }

// A Directory is one that [Walk] has read.
type Directory struct {
	Path    string
	Entries []fs.DirEntry
}

// IsModule says whether the directory has a go.mod.
func (d Directory) IsModule() bool {
	return slices.ContainsFunc(d.Entries, func(e fs.DirEntry) bool { return e.Name() == "go.mod" && !e.IsDir() })
}

// GoFiles gives the names of its Go files, whatever their build constraints.
func (d Directory) GoFiles() []string {
	var names []string
	for _, e := range d.Entries {
		if filepath.Ext(e.Name()) == ".go" && !e.IsDir() && !IsHidden(e.Name()) {
			names = append(names, e.Name())
		}
	}
	return names
}

// ReadDir reads one directory.
func ReadDir(path string) (Directory, error) {
	entries, err := os.ReadDir(path)
	return Directory{path, entries}, err
}

// Walk visits top and the directories below it that may hold source. It goes below one only if visit returns true.
func Walk(top string, visit func(Directory) bool) error {
	dir, err := ReadDir(top)
	if err != nil || !visit(dir) {
		return err
	}
	for _, entry := range dir.Entries {
		if path := filepath.Join(top, entry.Name()); entry.IsDir() && !HoldsNoSource(path) {
			if err := Walk(path, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

func hasFile(dir, name string) bool {
	info, err := os.Stat(filepath.Join(dir, name))
	return err == nil && !info.IsDir()
}
