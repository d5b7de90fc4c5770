package baseline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/golist"
	"github.com/abstainvet/abstainvet/internal/driver/report"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Package is one that a run checked.
type Package struct {
	*golist.Package

	// AtOtherLevels checks it again under each of [config.Settings.OtherLevels].
	// It gives nil in place of a report if that failed.
	AtOtherLevels func() []*report.Package
}

// elsewhere finds out whether another platform, build tag, preset or level needs an entry that this run did not.
type elsewhere struct {
	dir      string // of the baseline
	packages []Package
	settings *config.Settings
	built    map[string]bool
	syntax   map[string]*ast.File
}

func elsewhereOf(run Run, dir string) elsewhere {
	x := elsewhere{dir, run.Packages, run.Settings, map[string]bool{}, map[string]*ast.File{}}
	for _, file := range run.Files {
		x.built[file] = true
	}
	return x
}

func (x elsewhere) needs(e entry) bool {
	dir := filepath.Dir(filepath.Join(x.dir, e.File))
	known := slices.ContainsFunc(x.packages, func(p Package) bool { return p.Dir == dir })
	for _, p := range x.packages {
		// A //line comment may have put the entry's file outside its package.
		if known && p.Dir != dir {
			continue
		}
		for _, file := range p.AllFiles() {
			if !x.built[file] && x.holds(p, file, e) {
				return true
			}
		}
		unchanged := slices.ContainsFunc(p.Sources(), func(file string) bool { return x.holds(p, file, e) })
		if unchanged && (!x.settings.Enabled(e.Rule) || slices.ContainsFunc(p.AtOtherLevels(), e.mayBeIn)) {
			return true
		}
	}
	return false
}

// holds says whether a file of the package has the entry's statement.
func (x elsewhere) holds(p Package, path string, e entry) bool {
	file, parsed := x.syntax[path]
	if !parsed {
		file, _ = parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments|parser.SkipObjectResolution) // what parses will do
		x.syntax[path] = file
	}
	if file == nil {
		return false
	}
	importPath := p.Path()
	if file.Name.Name != p.Name && strings.HasSuffix(file.Name.Name, "_test") {
		importPath += "_test"
	}
	return report.HasCode(file, importPath, e.Rule, e.Declaration, e.Fingerprint)
}

// mayBeIn says whether a report has the entry's finding, or cannot rule it out.
func (e entry) mayBeIn(r *report.Package) bool {
	return r == nil || slices.Contains(r.Variants, e.Declaration) || slices.ContainsFunc(r.Findings, func(f report.Finding) bool {
		return f.HasFingerprint(e.Fingerprint) || f.Rule == rule.Unanalysed && f.Declaration == e.Declaration
	})
}
