package golist

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A Package is one package, or one variant of it that is built for a test.
type Package struct {
	ImportPath string // a test variant has a suffix: "p [p.test]"
	Name       string
	Dir        string
	Standard   bool
	DepOnly    bool     // no pattern matched it
	ForTest    string   // the package for whose tests this variant is built
	Match      []string // the patterns that matched it
	Module     *Module  // nil in the standard library

	GoFiles, CgoFiles, IgnoredGoFiles []string
	TestGoFiles, XTestGoFiles         []string

	Imports   []string          // each is another package's ImportPath, or "C"
	ImportMap map[string]string // from the path in the source to the one in Imports, where they differ
	Error     *Error
}

// A Module is the module that a package belongs to.
type Module = analysis.Module

// An Error says why a package could not be loaded.
type Error struct {
	ImportStack []string
	Pos, Err    string
}

func (e *Error) Error() string {
	switch {
	case e.Pos != "":
		return e.Pos + ": " + e.Err
	case len(e.ImportStack) > 1:
		return strings.Join(e.ImportStack, " imports ") + ": " + e.Err
	}
	return e.Err
}

// Path is the import path without the suffix of a test variant.
func (p *Package) Path() string {
	path, _, _ := strings.Cut(p.ImportPath, " ")
	return path
}

// Sources gives the absolute paths of the Go files as the user wrote them.
func (p *Package) Sources() []string { return p.paths(p.GoFiles, p.CgoFiles) }

// AllFiles gives those of its Go files for every build and for its tests, in order.
func (p *Package) AllFiles() []string {
	paths := p.paths(p.GoFiles, p.CgoFiles, p.IgnoredGoFiles, p.TestGoFiles, p.XTestGoFiles)
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Builds says whether a file is in the package or in its tests, in this build.
func (p *Package) Builds(file string) bool {
	return slices.Contains(p.paths(p.GoFiles, p.CgoFiles, p.TestGoFiles, p.XTestGoFiles), file)
}

func (p *Package) paths(names ...[]string) []string {
	paths := slices.Concat(names...)
	for i, name := range paths {
		paths[i] = absolute(p.Dir, name)
	}
	return paths
}

// Excluded says whether build constraints leave out all of the package's files.
func (p *Package) Excluded() bool {
	return p.Error != nil && len(p.Sources()) == 0 && len(p.IgnoredGoFiles) > 0
}

// IsTestMain says whether go test generated the package to run another's tests.
func (p *Package) IsTestMain() bool {
	return p.Name == "main" && strings.HasSuffix(p.ImportPath, ".test") && len(p.Match) == 0
}
