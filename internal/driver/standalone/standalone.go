// Package standalone runs the engine over a graph of packages, reading as little of it as it can.
//
// A plan says how far each package is read. The packages that need their function bodies are
// then checked in parallel, each after its imports. A result is cached under the package's text
// and the digests of its imports, and the declarations of a dependency are type-checked only
// when an importer that missed the cache asks for them. Last, the packages are linked: the calls
// that go through interfaces and function values get their targets from the whole module.
package standalone

import (
	"cmp"
	"context"
	"go/token"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/cache"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/report"
)

// Options say how to check packages.
type Options struct {
	Settings *config.Settings
	Cache    *cache.Cache          // may be nil
	Progress func(done, total int) // may be nil; calls do not overlap
}

// A Result is what a run found.
type Result struct {
	Reports []*report.Package // of the roots that the engine checked, and what their wiring shows in other packages
	Errors  []error           // one for each package that could not be analysed: its own, or an import's

	Checked int // packages, roots or not, whose function bodies were needed
	Cached  int // those of them that came from the cache
}

// A run holds what the packages of one call of [Graph.Check] share.
type run struct {
	Options
	*Graph
	fset    *token.FileSet
	sources sources
	inCgo   *semaphore.Weighted // bounds the C compilers, of which a module of grammars would start dozens
	facts   sync.Map            // from a *types.Package to the facts of its objects
	salt    func() (cache.Key, error)
	kept    atomic.Int64 // the bytes of source whose syntax is kept for the link
}

// Check applies the bar to roots, which are among the graph's Roots.
// It returns an error only if ctx ends; other failures are in the result.
func (g *Graph) Check(ctx context.Context, roots []*golist.Package, options Options) (*Result, error) {
	return g.newRun(options).checkAll(ctx, roots), ctx.Err()
}

func (g *Graph) newRun(options Options) *run {
	cores := int64(runtime.GOMAXPROCS(0))
	r := &run{
		Options: options,
		Graph:   g,
		fset:    token.NewFileSet(),
		inCgo:   semaphore.NewWeighted(cores),
	}
	r.sources.reading, r.sources.overlay = semaphore.NewWeighted(2*cores), g.overlay
	r.salt = sync.OnceValues(r.hashSettings)
	return r
}

func (r *run) checkAll(ctx context.Context, roots []*golist.Package) *Result {
	nodes := r.plan(ctx, roots)
	total := 0
	for _, n := range nodes {
		if n.need >= needBodies {
			total++
		}
	}
	result := &Result{}
	inOrder(nodes, func(n *node) { r.visit(ctx, n) }, func(n *node) {
		if n.need >= needBodies {
			result.Checked++
			if r.Progress != nil {
				r.Progress(result.Checked, total)
			}
		}
	})
	if err := r.link(ctx, nodes); err != nil {
		result.Errors = append(result.Errors, err)
	}
	result.addAll(nodes, r.restErr)
	// With a newer go command, errors in code that compiles are to be expected.
	if outdated := r.Env.CheckVersion(); outdated != nil && len(result.Errors) > 0 {
		result.Errors = append(result.Errors, outdated)
	}
	return result
}

// addAll adds what the packages gave. restErr says why the rest of the module could not be listed, if it could not.
func (result *Result) addAll(nodes []*node, restErr error) {
	roots, awaitsWiring := map[string]bool{}, false
	for _, n := range nodes {
		roots[n.Path()] = roots[n.Path()] || n.root
		awaitsWiring = awaitsWiring || n.named && n.indirect
	}
	for _, n := range nodes {
		if n.cached {
			result.Cached++
		}
		if n.root && n.report != nil {
			result.Reports = append(result.Reports, n.report)
		} else if wired := n.report.WiredBy(roots); wired != nil && n.editable() {
			result.Reports = append(result.Reports, wired)
		}
		if n.err != nil && (n.named || n.mayBar && awaitsWiring) {
			result.Errors = append(result.Errors, n.err)
		}
	}
	if restErr != nil && awaitsWiring {
		result.Errors = append(result.Errors, restErr)
	}
}

// visit does what the plan says for a package whose imports have been visited.
func (r *run) visit(ctx context.Context, n *node) {
	defer r.release(ctx, n)
	for _, imported := range n.imports {
		n.err = cmp.Or(n.err, imported.err)
	}
	if n.err != nil || n.need == needNothing {
		return
	}
	if n.err = ctx.Err(); n.err != nil {
		return
	}
	if n.need >= needBodies {
		n.err = r.check(ctx, n)
	} else {
		n.digest, n.err = r.digestOfSources(ctx, n)
	}
	if n.err == nil && n.configured && n.named {
		n.err = r.checkNames(n)
	}
}

func (r *run) checkNames(n *node) error {
	pkg, err := n.types()
	if err != nil {
		return err
	}
	return r.Settings.CheckNames(pkg.Package)
}

// release lets go of a package's types once nothing that may ask for them is left.
func (r *run) release(ctx context.Context, n *node) {
	if n.holders.Add(-1) > 0 {
		return
	}
	if n.loaded != nil {
		r.facts.Delete(n.loaded.Package)
		for _, file := range n.loaded.files {
			r.fset.RemoveFile(file)
		}
	}
	n.loaded = nil
	r.declareLazily(ctx, n) // the link may ask again
	for _, imported := range n.imports {
		r.release(ctx, imported)
	}
}
