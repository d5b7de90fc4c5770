package standalone

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// listModule lists the whole module around a query's directory, unless the query names all of it already.
func listModule(ctx context.Context, query Query) ([]*golist.Package, error) {
	dir, err := filepath.Abs(query.Go.Dir)
	if err != nil {
		return nil, err
	}
	root, ok := golist.ModuleRoot(dir)
	isWhole := func(pattern string) bool { return filepath.Join(dir, pattern) == filepath.Join(root, "...") }
	isFile := func(pattern string) bool { return filepath.Ext(pattern) == ".go" }
	if !ok || slices.ContainsFunc(query.Patterns, isWhole) || slices.ContainsFunc(query.Patterns, isFile) {
		return nil, nil
	}
	query.Go.Dir = root
	packages, err := query.Go.Packages(ctx, []string{"./..."}, false)
	if err != nil {
		return nil, fmt.Errorf("listing the rest of the module, for its wiring: %w", err)
	}
	return packages, nil
}

// without returns the packages that are not among some others, in their order.
func without(packages, others []*golist.Package) []*golist.Package {
	listed := make(map[string]bool, len(others))
	for _, p := range others {
		listed[p.ImportPath] = true
	}
	return slices.DeleteFunc(packages, func(p *golist.Package) bool { return listed[p.ImportPath] })
}

// wirersOf marks the roots and their imports as named. It returns the other packages of the main modules
// that could wire something into those or out of them, because they import some of the user's code that is named.
func wirersOf(all []*node) map[*node]bool {
	shared := map[string]bool{}
	for _, n := range slices.Backward(all) {
		if n.named = n.named || n.root; !n.named {
			continue
		}
		shared[n.Path()] = n.local() && !library.Describes(n.Path())
		for _, imported := range n.imports {
			imported.named = true
		}
	}
	reaches, wirers := map[*node]bool{}, map[*node]bool{}
	for _, n := range all {
		reaches[n] = shared[n.Path()] || slices.ContainsFunc(n.imports, func(m *node) bool { return reaches[m] })
		if reaches[n] && !shared[n.Path()] && n.ForTest == "" && n.Module != nil && n.Module.Main && !n.Excluded() {
			wirers[n] = true
		}
	}
	return wirers
}
