// Package respell says the same thing another way in each labelled test program.
// A linter that judges meaning and not spelling gives each case the same verdict afterwards.
package respell

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/abstainvet/abstainvet/internal/testing/labelled"
)

// A Rewrite is one way to respell a program.
type Rewrite struct {
	// Indirect is set if it turns direct calls into dynamic ones.
	Indirect bool

	Name string
	// Exactly one of these is set.
	inCase    func(*function) []change
	inPackage func(*labelledPackage) (bool, error)
}

// Whole says whether the rewrite works on whole packages, and not on each case.
func (r Rewrite) Whole() bool { return r.inPackage != nil }

// A change respells one place in a case.
type change func()

// Rewrites lists every way.
var Rewrites = []Rewrite{
	{Name: "invert a branch", inCase: invertBranch},
	{Name: "if to switch", inCase: ifToSwitch},
	{Name: "save a test in a flag", inCase: saveInFlag},
	{Name: "extract a predicate", inCase: extractPredicate},
	{Name: "extract the results", inCase: extractResults},
	{Name: "extract the body", inCase: extractBody},
	{Name: "move the helpers", inPackage: moveHelpers},
	{Name: "wrap the body in a closure", inCase: wrapBody},
	{Name: "wrap a statement in a closure", inCase: wrapStatement},
	{Name: "call it through an interface", inCase: callThroughInterface, Indirect: true},
	{Name: "put it in a registry", inCase: putInRegistry, Indirect: true},
	{Name: "wrap it in a decorator", inCase: wrapInDecorator, Indirect: true},
	{Name: "add a defer", inCase: addDefer},
	{Name: "rename", inCase: renameLocals},
}

// partMark joins the name of a case to the suffix of a helper extracted from it.
const partMark = "_part"

// Origin returns the name of the case that a labelled function is, or was extracted from.
func Origin(function string) string {
	name, _, _ := strings.Cut(function, partMark)
	return name
}

// Apply changes the module in dir, and returns how many cases it touched. Each case gets one change,
// at a random place, from one of the rewrites that has a place in it.
// A rewrite of whole packages must be the only one given.
func Apply(dir string, rng *rand.Rand, rewrites ...Rewrite) (int, error) {
	pkgs, err := load(dir)
	if err != nil {
		return 0, err
	}
	touched := 0
	for _, pkg := range pkgs {
		n, err := pkg.respell(rng, rewrites)
		if err != nil {
			return 0, err
		}
		for _, f := range pkg.files {
			if err := f.save(); err != nil {
				return 0, err
			}
		}
		touched += n
	}
	return touched, nil
}

// A labelledPackage is a package that holds cases.
type labelledPackage struct {
	*packages.Package
	files    []*file
	cases    []*function
	imported bool // by another package of the module
}

func (pkg *labelledPackage) respell(rng *rand.Rand, rewrites []Rewrite) (int, error) {
	if rewrites[0].Whole() {
		if done, err := rewrites[0].inPackage(pkg); !done {
			return 0, err
		}
		return len(pkg.cases), nil
	}
	touched := 0
	for _, fn := range pkg.cases {
		fn.suffix = fmt.Sprint(rng.Uint32N(1e6))
		for _, i := range rng.Perm(len(rewrites)) {
			if changes := rewrites[i].inCase(fn); len(changes) > 0 {
				changes[rng.IntN(len(changes))]()
				touched++
				break
			}
		}
	}
	return touched, nil
}

func load(dir string) ([]*labelledPackage, error) {
	cases, err := labelled.Read(dir)
	if err != nil {
		return nil, err
	}
	// With -trimpath, copies of one module share the build cache.
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadSyntax | packages.NeedModule, BuildFlags: []string{"-trimpath"}}, "./...")
	if err != nil {
		return nil, err
	}
	imported := map[string]bool{}
	for _, pkg := range loaded {
		for _, loadErr := range pkg.Errors {
			err = errors.Join(err, loadErr)
		}
		for path := range pkg.Imports {
			imported[path] = true
		}
	}
	if err != nil {
		return nil, err
	}
	var pkgs []*labelledPackage
	declaring := map[*types.Package]bool{}
	for _, p := range loaded {
		pkg := &labelledPackage{Package: p, imported: imported[p.PkgPath]}
		for _, syntax := range p.Syntax {
			f, err := openFile(p, syntax)
			if err != nil {
				return nil, err
			}
			pkg.add(f, cases, declaring)
		}
		if len(pkg.cases) > 0 {
			pkgs = append(pkgs, pkg)
		}
	}
	return pkgs, nil
}

var payloadDirective = regexp.MustCompile(`//abstain:(sentinel|type)\b`)

func (pkg *labelledPackage) add(f *file, cases []labelled.Case, declaring map[*types.Package]bool) {
	pkg.files = append(pkg.files, f)
	if payloadDirective.Match(f.source) {
		declaring[pkg.Types] = true
	}
	for _, decl := range f.syntax.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Body == nil {
			continue
		}
		for _, c := range cases {
			if filepath.Join(pkg.Module.Dir, c.File) == f.tokens.Name() && c.Last == f.tokens.Line(fn.End()) {
				pkg.cases = append(pkg.cases, &function{file: f, decl: fn, bad: c.Bad, declaring: declaring})
				f.hasCases = true
			}
		}
	}
}
