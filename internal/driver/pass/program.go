package pass

import (
	"cmp"
	"fmt"
	"go/types"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/capsule"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/wiring"
	"github.com/abstainvet/abstainvet/internal/engine/wiring/link"
	"github.com/abstainvet/abstainvet/internal/finding"
)

// A programFact is the conditional part of what a package exports: all that an importer needs in order to find the faults
// that its own wiring settles. It includes those of the package's imports, because go vet passes on no package fact.
type programFact struct {
	Members  []member     // each after its imports
	Helpers  []helperFact // of the dependencies whose helpers the members call
	Analyses []remembered
	Reported []reported
}

func (*programFact) AFact()           {}
func (f *programFact) String() string { return fmt.Sprintf("program of %d packages", len(f.Members)) }

// A member is one package of the program.
type member struct {
	Path, Module string
	Editable     bool // findings in it are the user's to mend
	Indirect     bool
	Wiring       []byte
	Capsule      []byte // nil if no wiring could lead to another analysis of it
}

// remembered is an entry of a member's [link.Memo].
type remembered struct {
	Path    string
	Request link.Digest
	Summary *summary.Summary
}

// reported is a finding that needs no repeating.
type reported struct {
	Path string
	Pos  wiring.Pos
}

// importProgram joins the facts of a package's imports.
func importProgram(pass *analysis.Pass) *programFact {
	joined := &programFact{}
	imports := slices.SortedFunc(slices.Values(pass.Pkg.Imports()), func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) })
	for _, imported := range imports {
		var fact programFact
		if pass.ImportPackageFact(imported, &fact) {
			joined.Members = append(joined.Members, fact.Members...)
			joined.Helpers = append(joined.Helpers, fact.Helpers...)
			joined.Analyses = append(joined.Analyses, fact.Analyses...)
			joined.Reported = append(joined.Reported, fact.Reported...)
		}
	}
	joined.Members = distinct(joined.Members, func(m member) string { return m.Path })
	joined.Helpers = distinct(joined.Helpers, func(h helperFact) string { return h.Path })
	joined.Analyses = distinct(joined.Analyses, func(r remembered) remembered { return remembered{Path: r.Path, Request: r.Request} })
	joined.Reported = distinct(joined.Reported, func(r reported) reported { return r })
	return joined
}

// distinct keeps the first of the items that have one key.
func distinct[T any, K comparable](items []T, key func(T) K) []T {
	seen := make(map[K]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[key(item)]
		seen[key(item)] = true
		return repeated
	})
}

// findings returns those of the package, and those in its imports that its wiring is the first to show.
func findings(pass *analysis.Pass, checked report.Checked, editable bool, settings *config.Settings) ([]finding.Finding, error) {
	unit := checked.Result.Wiring()
	if unit == nil {
		return report.Filter(checked, settings), exportHelpers(pass, checked.Package)
	}
	program := importProgram(pass)
	if err := program.add(pass, checked, unit, editable); err != nil {
		return nil, err
	}
	revised := map[string]report.Checked{}
	if checked.Result.Barred && program.isIndirect() {
		var err error
		if revised, err = program.link(pass, checked, unit, settings); err != nil {
			return nil, err
		}
	}
	var found []finding.Finding
	for _, m := range program.Members {
		if imported, ok := revised[m.Path]; ok && m.Editable && m.Path != pass.Pkg.Path() {
			found = append(found, program.unreported(imported, settings)...)
		}
	}
	if own, ok := revised[pass.Pkg.Path()]; ok {
		checked = own
	}
	own := report.Filter(checked, settings)
	for _, f := range own {
		program.Reported = append(program.Reported, reported{pass.Pkg.Path(), wiring.Files(pass.Files).Offset(f.Pos)})
	}
	if pass.Pkg.Name() != "main" {
		pass.ExportPackageFact(program)
	}
	return append(own, found...), nil
}

func (f *programFact) isIndirect() bool {
	return slices.ContainsFunc(f.Members, func(m member) bool { return m.Indirect })
}

func (f *programFact) add(pass *analysis.Pass, checked report.Checked, unit *wiring.Unit, editable bool) (err error) {
	m := member{Path: unit.Path, Module: checked.Module, Editable: editable, Indirect: unit.Indirect}
	isUnsummarised := func(fn *wiring.Func) bool { return fn.Parent >= 0 && fn.Summary == nil }
	if pass.Pkg.Name() != "main" {
		if m.Wiring, err = unit.Encode(); err != nil {
			return err
		}
		if unit.Indirect || f.isIndirect() || slices.ContainsFunc(unit.Funcs, isUnsummarised) {
			m.Capsule, err = pack(pass, checked.Package)
		}
	}
	f.Members = append(f.Members, m)
	f.importHelpers(pass, unit.Helpers)
	return err
}

func pack(pass *analysis.Pass, pkg engine.Package) ([]byte, error) {
	if pass.ReadFile == nil { // staticcheck has none
		return capsule.Pack(pkg, os.ReadFile)
	}
	return capsule.Pack(pkg, pass.ReadFile)
}

// link checks the program that ends with the package of the pass.
func (f *programFact) link(pass *analysis.Pass, checked report.Checked, unit *wiring.Unit, settings *config.Settings) (map[string]report.Checked, error) {
	memos := map[string]link.Memo{}
	for _, m := range f.Members {
		memos[m.Path] = link.Memo{}
	}
	for _, r := range f.Analyses {
		memos[r.Path][r.Request] = link.Remembered{Summary: r.Summary}
	}
	var members []report.Member
	for _, m := range f.Members[:len(f.Members)-1] {
		unit, err := wiring.Decode(m.Wiring)
		if err != nil {
			return nil, err
		}
		unit.ThirdParty = !m.Editable
		members = append(members, report.Member{Unit: unit, Memo: memos[m.Path], Open: func() (report.Checked, error) { return m.open(pass, settings) }})
	}
	members = append(members, report.Member{Unit: unit, Open: func() (report.Checked, error) { return checked, nil }})

	options := link.Options{NoTrace: true}
	if pass.Pkg.Name() != "main" {
		options.Partial = unit.Path
	}
	linked, err := report.Link(members, func(path string) (*engine.Package, error) { return f.openHelpers(pass, path) }, settings, options)
	if err != nil {
		return nil, err
	}
	for _, m := range f.Members {
		for _, request := range linked.Memos[m.Path].Requests() {
			if _, known := memos[m.Path][request]; !known {
				f.Analyses = append(f.Analyses, remembered{m.Path, request, linked.Memos[m.Path][request].Summary})
			}
		}
	}
	return linked.Revised, nil
}

func (m member) open(pass *analysis.Pass, settings *config.Settings) (report.Checked, error) {
	pkg, err := capsule.Open(m.Capsule, pass.Fset, pass.TypesSizes)
	if err != nil {
		return report.Checked{}, err
	}
	checked := report.Check(pkg, settings, func(types.Object) bool { return false })
	checked.Module = m.Module
	return checked, nil
}

// unreported returns the findings in an import that hang on the wiring, and that no package has reported yet.
func (f *programFact) unreported(imported report.Checked, settings *config.Settings) []finding.Finding {
	return slices.DeleteFunc(report.Filter(imported, settings), func(found finding.Finding) bool {
		at := reported{imported.Types.Path(), wiring.Files(imported.Files).Offset(found.Pos)}
		if len(found.Wiring) == 0 || slices.Contains(f.Reported, at) {
			return true
		}
		f.Reported = append(f.Reported, at)
		return false
	})
}
