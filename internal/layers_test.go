// Package internal has only the test of how the packages below it may depend on each other.
package internal

import (
	"go/ast"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

const prefix = "github.com/abstainvet/abstainvet/internal/"

// layers lists the folders from the bottom up. A package may import those of its own layer and of earlier ones.
// The longest name that fits a package decides its layer.
var layers = [][]string{
	{"base"},
	{"rule", "finding", "directive", "engine/label", "engine/summary"},
	{"spec", "config"},
	{"engine/ssa", "engine/index", "engine/lower"},
	{"engine/value", "engine/control"},
	{"engine/solve"},
	{"engine/event"},
	{"engine/domain"},
	{"engine/repair", "engine/check", "engine/rules"},
	{"engine"},
	{"survey"},
	{"driver"},
	{"cli"},
	{"testing"},
}

// apart lists what a folder must not import, although that lies in an earlier layer.
var apart = map[string][]string{
	"engine/solve": {"rule", "spec"},
	"engine/check": {"engine/domain"},
	"engine/rules": {"engine/domain"},
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func layerOf(path string) int {
	layer, longest := -1, 0
	for i, folders := range layers {
		for _, folder := range folders {
			if within(path, folder) && len(folder) > longest {
				layer, longest = i, len(folder)
			}
		}
	}
	return layer
}

func load(t *testing.T, mode packages.LoadMode, patterns ...string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | mode}, patterns...)
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	return loaded
}

func TestImportsFollowTheLayers(t *testing.T) {
	for _, pkg := range load(t, packages.NeedImports, "./...") {
		path, ok := strings.CutPrefix(pkg.PkgPath, prefix)
		if ok && layerOf(path) < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for imported := range pkg.Imports {
			imported, ours := strings.CutPrefix(imported, prefix)
			barred := slices.ContainsFunc(apart[path], func(folder string) bool { return within(imported, folder) })
			if ours && (barred || layerOf(imported) > layerOf(path)) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
	}
}

// A domain may hand a rule's name on, from a summary or from a preset's row. It may not choose one.
func TestNoDomainNamesARule(t *testing.T) {
	for _, pkg := range load(t, packages.NeedSyntax|packages.NeedCompiledGoFiles, "./engine/domain/...", "./engine/event", "./engine/control") {
		for _, file := range pkg.Syntax {
			for n := range ast.Preorder(file) {
				selector, ok := n.(*ast.SelectorExpr)
				if !ok {
					continue
				}
				if qualifier, ok := selector.X.(*ast.Ident); ok && qualifier.Name == "rule" && selector.Sel.Name != "Name" {
					t.Errorf("%s names rule.%s", pkg.PkgPath, selector.Sel.Name)
				}
			}
		}
	}
}
