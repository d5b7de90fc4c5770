// Package report decides which of the engine's faults a user sees, and gives them a form that can be stored.
package report

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/driver/variant"
	"github.com/abstainvet/abstainvet/internal/engine"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Checked package is one that the engine has been through.
type Checked struct {
	engine.Package
	Result   *engine.Result
	Variants variant.Set

	// The driver sets the rest.
	Module string // the path of its module, to which excluded paths are relative

	// ReadFile and Sizes serve to verify fixes. ReadFile is nil for code that must not be edited, which gets none.
	ReadFile func(name string) ([]byte, error)
	Sizes    types.Sizes
}

// Check runs the engine on a package. The function varies says whether an import's object is among its [variant.Set].
func Check(pkg engine.Package, settings *config.Settings, varies func(types.Object) bool) Checked {
	checked := Checked{Package: pkg, Result: engine.Check(pkg, settings)}
	if pkg.Local || checked.Result.Barred {
		checked.Variants = variant.Find(pkg, varies)
	}
	return checked
}

// Filter gives the findings that no directive or setting hides, sorted by position.
func Filter(pkg Checked, settings *config.Settings) []finding.Finding {
	shown, _ := sift(pkg, settings)
	return shown
}

// A spot is a rule at a place. It has at most one finding.
type spot struct {
	pos  token.Pos
	rule rule.Name
}

// sift also counts, for each generated file, the findings that its header hides.
func sift(pkg Checked, settings *config.Settings) (shown []finding.Finding, hidden map[*file]int) {
	files := classify(pkg, settings)
	allows := allowsOf(pkg, settings)
	hidden = map[*file]int{}
	seen := map[spot]bool{}

	judge := func(fault finding.Fault) {
		if len(fault) == 0 {
			return
		}
		var open finding.Fault
		for _, f := range fault {
			if !allows.use(&f) {
				open = append(open, f)
			}
		}
		if settings.NoAllow {
			open = fault
		}
		if !settings.Enabled(fault[0].Rule) {
			return
		}
		for _, f := range open {
			in := files.at(f.Pos)
			if in.skipped || !settings.Enabled(f.Rule) || wasExcluded(f, files) {
				continue
			}
			if seen[spot{f.Pos, f.Rule}] {
				// Each caller of a helper finds the helper's fault again, and brings its own former place.
				if i := slices.IndexFunc(shown, func(s finding.Finding) bool { return s.Pos == f.Pos && s.Rule == f.Rule }); i >= 0 {
					shown[i].Formerly = slices.Concat(shown[i].Formerly, f.Formerly)
				}
				return
			}
			seen[spot{f.Pos, f.Rule}] = true
			if in.header != "" && !settings.NoAllow {
				hidden[in]++
				return
			}
			if in.header != "" || in.cgo {
				f.Fix = nil // the file to edit is another
			}
			shown = append(shown, f)
			return
		}
	}
	for _, fault := range pkg.Result.Faults {
		judge(fault)
	}
	for _, problem := range pkg.Result.Directives.Problems {
		judge(finding.Fault{problem})
	}
	allows.useAtOtherLevels(pkg, files, settings)
	// An allow of directive that covers another allow is in use even if that one is not stale: it may be in another build.
	for _, a := range allows {
		if a.Comment != nil {
			allows.useAt(rule.Directive, a.Comment.Pos(), nil)
		}
	}
	for _, a := range allows {
		judge(a.stale(pkg, files.at(a.From), settings))
	}

	slices.SortStableFunc(shown, func(a, b finding.Finding) int {
		p, q := pkg.Fset.Position(a.Pos), pkg.Fset.Position(b.Pos)
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), cmp.Compare(p.Offset, q.Offset), cmp.Compare(a.Rule.Rank(), b.Rule.Rank()))
	})
	verifyFixes(pkg, shown)
	return shown, hidden
}

// wasExcluded says whether every former place of a finding is in a file that the settings leave out.
func wasExcluded(f finding.Finding, files files) bool {
	return len(f.Formerly) > 0 && !slices.ContainsFunc(f.Formerly, func(former finding.Former) bool { return !files.at(former.Pos).skipped })
}
