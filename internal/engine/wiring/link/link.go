// Package link checks a program again once the targets of its calls are known.
//
// Each package has been checked on its own, with dynamic calls taken to do nothing. Most of that stands.
// A function is analysed again only if one of its calls now does something that bears on the bar,
// and its callers only if that changes its summary. A package's syntax is asked for only then.
package link

import (
	"cmp"
	"slices"
	"sync"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/pointsto"
	"github.com/abstainvet/abstainvet/internal/finding"
)

// A Package is one package of the program.
type Package struct {
	Unit *wiring.Unit

	// Open is called at most once, and only if the package's syntax is needed. All packages share one file set.
	Open func() (Checker, error)

	// Memo holds the analyses of earlier runs on the same package. It may be nil.
	Memo Memo
}

// A Checker analyses the functions of one package.
type Checker interface {
	Files() wiring.Files

	// Original returns the faults that a declaration has without its wiring.
	Original(declaration wiring.Pos) []finding.Fault

	// Again analyses a function with its wiring.
	Again(*wiring.Request) (*summary.Summary, []finding.Fault)
}

// Options say how much of the whole the packages are.
type Options struct {
	// Partial names the last package, if others may import it and add to the wiring.
	// A fault that their wiring could excuse is then left to them.
	Partial string

	// NoTrace leaves the wiring out of traces, which saves opening the packages that it is in.
	NoTrace bool

	// Dependency reads a package of a dependency, one of whose helpers is handed something marked. It gives nil if the package is not to be read.
	Dependency func(path string) (*Package, error)
}

// A Result is what linking found.
type Result struct {
	Program   *pointsto.Program
	Revisions map[string]*Revision // by path, for the packages whose faults may have changed

	// Memos holds, by path, the analyses that were used. A package's is there only if it differs from the one that was given.
	Memos map[string]Memo

	units     []*wiring.Unit
	summaries map[*pointsto.Instance]*job
}

// A Revision replaces some faults of a package.
type Revision struct {
	Faults map[wiring.Pos][]finding.Fault // by declaration; those that are not listed keep theirs
	Wiring []finding.Fault                // the places where a decorator is given what it must not have

	// Open holds the declarations whose faults an importer's wiring could still change.
	Open map[wiring.Pos]bool
}

type linker struct {
	Options
	Result
	packages map[*wiring.Unit]*linked
	asked    map[string]bool // the dependencies that have been asked for
	payloads map[wiring.Name][]int
	filled   map[wiring.Name]bool // the fields that a summary says are given an abstention
	digests  map[*summary.Summary]Digest
	targets  map[targetKey]*summary.Summary
	joins    map[[2]*summary.Summary]*summary.Summary
	jobs     []*job
	err      error
}

// A linked package is one that is taking part.
type linked struct {
	Package
	open     func() (Checker, error)
	used     Memo
	learned  bool                // it has an analysis that its memo lacks
	analyses map[Digest]analysis // of this run
}

// Link checks the packages as one program. It fails only if a package cannot be opened.
func Link(packages []Package, options Options) (*Result, error) {
	l := &linker{
		Options:  options,
		Result:   Result{Revisions: map[string]*Revision{}, Memos: map[string]Memo{}},
		packages: map[*wiring.Unit]*linked{}, payloads: map[wiring.Name][]int{}, asked: map[string]bool{}, filled: map[wiring.Name]bool{},
		digests: map[*summary.Summary]Digest{}, targets: map[targetKey]*summary.Summary{}, joins: map[[2]*summary.Summary]*summary.Summary{},
	}
	for _, p := range packages {
		l.add(p)
	}
	for again := true; again; again = l.readHelpers() {
		l.Program = pointsto.Solve(l.units, pointsto.Options{
			// An import's unwired interface has had its turn, and the program may yet wire it.
			Guesses: func(unit *wiring.Unit) bool { return l.Partial == "" || unit.Path == l.Partial },
		})
		l.jobs, l.summaries = nil, map[*pointsto.Instance]*job{}
		l.settle()
	}
	l.revise()
	for _, p := range l.packages {
		if p.learned {
			l.Memos[p.Unit.Path] = p.used
		}
	}
	return &l.Result, l.err
}

func (l *linker) add(p Package) {
	l.units = append(l.units, p.Unit)
	l.packages[p.Unit] = &linked{Package: p, open: sync.OnceValues(p.Open), used: Memo{}, analyses: map[Digest]analysis{}}
	for _, pair := range p.Unit.Pairs {
		l.payloads[pair.Signal] = append(l.payloads[pair.Signal], pair.Payload)
	}
}

// readHelpers adds the dependencies to which the user's code hands a marked function or a carrying error, and says whether there were any.
func (l *linker) readHelpers() bool {
	isMarked := func(target pointsto.Target) bool {
		c := l.Summary(target)
		return c.Has(summary.Effect|summary.Adverse|summary.Carries) || c != nil && len(c.Gaps) > 0
	}
	before := len(l.units)
	for _, h := range l.Program.Handovers {
		path := h.Call.Helper
		if l.asked[path] || l.err != nil || h.In.Func.Unit.Dependency || !h.Carrying && !slices.ContainsFunc(h.Given, isMarked) {
			continue
		}
		l.asked[path] = true
		var p *Package
		if p, l.err = l.Dependency(path); p != nil {
			p.Unit.Dependency, p.Unit.ThirdParty = true, true
			l.add(*p)
		}
	}
	return len(l.units) > before
}

// checker opens the package of a function. It returns nil if that fails, and the link then fails too.
func (l *linker) checker(f *pointsto.Function) Checker {
	checker, err := l.packages[f.Unit].open()
	if l.err = cmp.Or(l.err, err); err != nil {
		return nil
	}
	return checker
}

// Summary returns what a target does in this program, or nil.
func (r *Result) Summary(target pointsto.Target) *summary.Summary {
	if target.Instance == nil {
		return target.Summary
	}
	if j := r.summaries[target.Instance]; j != nil {
		return j.summary
	}
	return target.Instance.Func.Summary
}
