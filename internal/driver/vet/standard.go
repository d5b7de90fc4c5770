package vet

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/driver/outline"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// needsOnlyDeclarations says whether the unit is a package of the standard library of which go vet wants only the facts,
// and which has none. It may have some if a strict preset puts it under the bar, and the flags have not been parsed yet.
func (u *unit) needsOnlyDeclarations() bool {
	root := os.Getenv("GOROOT")
	if !u.VetxOnly || u.inMainModule() || root == "" || !strings.HasPrefix(u.Dir, filepath.Join(root, "src")+string(filepath.Separator)) {
		return false
	}
	strictest := preset.Selection{}
	for _, name := range preset.Names() {
		strictest[name] = preset.Strict
	}
	mayBar := func(path string) bool { return preset.Declares(path, strictest) == preset.Strict }
	return !mayBar(u.ImportPath) && !slices.ContainsFunc(slices.Collect(maps.Values(u.ImportMap)), mayBar)
}

// dropBodies replaces the unit's files by copies in dir that have no function bodies.
// Type-checking those of the standard library would be much of a first run, and the compiler has done it already.
func (u *unit) dropBodies(dir string) error {
	for i, path := range u.GoFiles {
		src, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if hollow, ok := outline.Hollow(src); ok {
			u.GoFiles[i] = filepath.Join(dir, fmt.Sprintf("abstainvet%d.go", i))
			if err := os.WriteFile(u.GoFiles[i], fmt.Appendf(nil, "//line %s:1\n%s", path, hollow), 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}
