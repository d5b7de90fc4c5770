package standalone

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/origin"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/spec/library"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A need says how far a package is read.
type need int

const (
	needNothing      need = iota
	needDeclarations      // if an importer asks for them
	needBodies            // type-checked, so that its errors are reported
	needEngine
)

// A node is a package in one run.
type node struct {
	*golist.Package
	imports []*node

	// The plan.
	root       bool
	modelled   bool // it declares a modelled type
	reaches    bool // it or a dependency does
	usesSDK    bool // it or a dependency is an SDK for tools or models
	mayBar     bool // the whole bar may apply; the engine has the last word
	concerned  bool // a preset may find something in it, or a survey takes it in
	destroys   bool // it or an import has an act to which a preset follows failed calls
	configured bool // a mark or a sink names something in it
	summarised bool // its summaries bear on a finding, if it is the user's own
	linked     bool // its wiring bears on a finding
	named      bool // it is a root, or a root imports it; any other package is read only for its wiring
	need       need

	harms preset.Harms // those that are possible with it and its dependencies
	feeds preset.Harms // those, and the ones that are possible in a package that depends on it

	// What visiting it gave.
	err    error
	cached bool
	barred bool
	digest cache.Key // of all that an importer can see
	report *report.Package
	facts  []byte // its summaries, encoded
	linkState

	// What is kept only while it has holders: its own visit, and each importer that has some.
	holders atomic.Int32
	types   func() (*typed, error) // loads once
	loaded  *typed
}

// plan returns the roots and their dependencies, each after its imports, with the need of each.
func (r *run) plan(ctx context.Context, roots []*golist.Package) []*node {
	nodes := r.connect(roots)
	for _, n := range nodes {
		n.modelled, n.mayBar = engine.Defines(n.Path(), r.Settings)
		n.inheritBar() // such a package needs no scan
		n.reaches = n.modelled || slices.ContainsFunc(n.imports, func(m *node) bool { return m.reaches })
		n.usesSDK = engine.DefinesReplies(n.Path(), r.Settings) || slices.ContainsFunc(n.imports, func(m *node) bool { return m.usesSDK })
		n.harms = preset.PossibleWith(n.Path())
		for _, imported := range n.imports {
			n.harms |= imported.harms
		}
		n.concerned = n.root && (r.Settings.Survey || n.usesSDK)
		n.configured = slices.ContainsFunc(r.Settings.Entries, func(e config.Entry) bool { return e.PointsInto(n.Path()) }) ||
			n.Path() == origin.Files && len(r.Settings.Entries) > 0
		r.declareLazily(ctx, n)
	}

	var scans errgroup.Group
	scans.SetLimit(runtime.GOMAXPROCS(0))
	for _, n := range nodes {
		scans.Go(func() error {
			n.err = r.scan(ctx, n)
			return nil
		})
	}
	_ = scans.Wait() // each error stays with its package

	for _, n := range nodes {
		n.inheritBar()
		n.destroys = n.destroys || slices.ContainsFunc(n.imports, func(m *node) bool { return m.destroys })
		n.concerned = n.concerned || n.root && n.destroys
	}
	for _, n := range slices.Backward(nodes) {
		n.decide()
	}
	return nodes
}

func (n *node) inheritBar() {
	n.mayBar = n.mayBar || slices.ContainsFunc(n.imports, func(m *node) bool { return m.mayBar })
}

// connect makes nodes of the roots, of the packages whose wiring may bear on them, and of the dependencies of both.
func (r *run) connect(roots []*golist.Package) []*node {
	packages := slices.Concat(r.Packages, r.rest)
	byPath := make(map[string]*node, len(packages))
	all := make([]*node, len(packages))
	for i, p := range packages {
		n := &node{Package: p}
		paths := p.Imports
		if len(p.CgoFiles) > 0 {
			paths = slices.Concat(paths, []string{"runtime/cgo", "syscall", "unsafe"}) // cgo's output imports these
		}
		for _, path := range paths {
			// An import that comes later closes a cycle, and go list has reported that.
			if imported := byPath[path]; imported != nil {
				n.imports = append(n.imports, imported)
			}
		}
		all[i], byPath[p.ImportPath] = n, n
	}
	for _, p := range roots {
		byPath[p.ImportPath].root = true
	}
	wirers := wirersOf(all)
	for _, n := range slices.Backward(all) {
		if n.root || wirers[n] || n.holders.Load() > 0 {
			n.holders.Add(1)
			for _, imported := range n.imports {
				imported.holders.Add(1)
			}
		}
	}
	return slices.DeleteFunc(all, func(n *node) bool { return n.holders.Load() == 0 })
}

// scan searches a package's text for signs that the engine has business with it.
func (r *run) scan(ctx context.Context, n *node) error {
	if n.Error != nil {
		return n.Error
	}
	askPresets := n.root && n.reaches
	if n.mayBar || n.Standard && !askPresets {
		return nil
	}
	for _, path := range n.Sources() {
		err := r.sources.read(ctx, path, func(text []byte) {
			n.mayBar = !n.Standard && mentionsDirective(text)
			n.destroys = n.destroys || n.local() && !strings.HasSuffix(path, "_test.go") && engine.Destroys(text, r.Settings, n.harms)
			n.concerned = n.concerned || askPresets && engine.Concerns(text, r.Settings)
			n.concerned = n.concerned || n.root && engine.MentionsReplies(text, r.Settings)
		})
		if err != nil || n.mayBar {
			return err
		}
	}
	return nil
}

// decide settles a package's need, once its importers have settled theirs.
func (n *node) decide() {
	n.feeds |= n.harms
	switch {
	case n.ImportPath == "unsafe" || len(n.Sources()) == 0:
	case n.Path() == library.Runtime && !n.root && !n.configured:
		n.barred = true // and a table says all that its functions do
	case n.mayBar || n.concerned || n.summarised && n.local():
		n.need, n.summarised, n.linked = needEngine, true, n.linked || n.mayBar
	case n.root && (n.modelled || slices.ContainsFunc(n.imports, func(m *node) bool { return m.modelled })):
		n.need = needBodies
	case n.configured && n.named:
		n.need = needDeclarations
	}
	for _, imported := range n.imports {
		imported.summarised, imported.linked = imported.summarised || n.summarised, imported.linked || n.linked
		imported.feeds |= n.feeds
		if n.need > needNothing {
			imported.need = needDeclarations
		}
	}
}

func (n *node) local() bool {
	return !n.Standard && (n.Module == nil || origin.IsLocal(n.Module, n.Path(), n.Dir))
}

// editable says whether a fix may change the package's files.
func (n *node) editable() bool { return n.local() && !origin.IsVendored(n.Path(), n.Dir) }
