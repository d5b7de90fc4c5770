package report

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/link"
)

// A Member is one package of a program.
type Member struct {
	Unit *wiring.Unit
	Memo link.Memo

	// Open checks the package on its own, as it was checked when its unit was made. All members share one file set.
	Open func() (Checked, error)
}

// A Linked program has been checked as a whole.
type Linked struct {
	*link.Result

	// Revised holds, by path, the packages whose findings may differ from those that they have on their own.
	Revised map[string]Checked
}

// Link checks a program with the targets of its dynamic calls.
// dependency parses and type-checks a package whose helpers are needed, or gives nil if it is not to be read.
func Link(members []Member, dependency func(path string) (*engine.Package, error), settings *config.Settings, options link.Options) (*Linked, error) {
	opened := map[string]Checked{}
	packages := make([]link.Package, len(members))
	for i, m := range members {
		packages[i] = link.Package{Unit: m.Unit, Memo: m.Memo, Open: func() (link.Checker, error) {
			checked, err := m.Open()
			if err != nil {
				return nil, err
			}
			opened[m.Unit.Path] = checked
			return checked.Result.Checker(), nil
		}}
	}
	options.Dependency = func(path string) (*link.Package, error) {
		pkg, err := dependency(path)
		if pkg == nil || err != nil {
			return nil, err
		}
		pkg.Local = true // so that its functions are summarised
		result := engine.Check(*pkg, settings)
		return &link.Package{Unit: result.Wiring(), Open: func() (link.Checker, error) { return result.Checker(), nil }}, nil
	}
	result, err := link.Link(packages, options)
	if err != nil {
		return nil, err
	}
	linked := &Linked{Result: result, Revised: map[string]Checked{}}
	for path, revision := range result.Revisions {
		checked := opened[path]
		checked.Result = checked.Result.Revised(revision)
		linked.Revised[path] = checked
	}
	return linked, nil
}

// WiredBy returns the report, which may be nil, with only the findings that the wiring in some packages shows. It is nil if there are none.
func (p *Package) WiredBy(packages map[string]bool) *Package {
	if p == nil {
		return nil
	}
	findings := slices.DeleteFunc(slices.Clone(p.Findings), func(f Finding) bool {
		return !slices.ContainsFunc(f.Wiring, func(path string) bool { return packages[path] })
	})
	if len(findings) == 0 {
		return nil
	}
	return &Package{Path: p.Path, Findings: findings}
}
