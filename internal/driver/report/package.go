package report

import (
	"cmp"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/edit"
	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/config"
	"github.com/abstainvet/abstainvet/internal/engine/provenance"
	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/survey/audit"
)

// A Package is all that the commands need of a checked package. It encodes with encoding/gob.
// Its file names are those of the file set.
type Package struct {
	Path     string
	Findings []Finding
	Checked  int // how many abstention-typed values were followed

	// Listing is the SSA form of the functions that [config.Settings.Debug] names.
	Listing string

	// Variants names the declarations that another platform or build tag may give other findings.
	Variants []string

	// These are empty unless [config.Settings.Survey] is set.
	Audit audit.Facts
	Map   []provenance.Func
}

// A Finding is a [finding.Finding] that needs no file set.
type Finding struct {
	Rule       rule.Name
	Preset     string
	Message    string // without the rule's name
	Place, End place.Place
	Trace      []Step
	Fix        *Fix
	Wiring     []string // the packages whose wiring shows it

	// Fingerprint identifies the finding while its code moves or is reformatted.
	// It derives from the rule, the package, the declaration and the code.
	Fingerprint string
	Package     string
	Declaration string // such as "Client.Pay"

	// Formerly lists the findings that an earlier release gave in its place, and that no allow covers.
	Formerly []Former
}

// A Former is a [finding.Former] as a baseline knows it: by one fingerprint for each of its rules.
type Former []string

// HasFingerprint says whether the finding has the fingerprint, or had it in an earlier release.
func (f Finding) HasFingerprint(fingerprint string) bool {
	return f.Fingerprint == fingerprint || slices.ContainsFunc(f.Formerly, func(former Former) bool { return slices.Contains(former, fingerprint) })
}

// A Step is one place on the way from a source to a use.
type Step struct {
	Place place.Place
	Note  string
}

// A Fix is a repair, whose edits apply together or not at all.
type Fix struct {
	Message string
	Edits   []edit.Edit
}

// Resolve filters a package's findings and detaches them from the syntax.
func Resolve(pkg Checked, settings *config.Settings) *Package {
	shown, hidden := sift(pkg, settings)
	out := &Package{Path: pkg.Types.Path(), Checked: pkg.Result.Checked, Listing: pkg.Result.Listing}
	prints, formerPrints := newFingerprinter(pkg), formerFingerprints(pkg, shown)
	for _, f := range shown {
		resolved := detach(pkg, f)
		resolved.Declaration, resolved.Fingerprint = prints.next(f)
		for _, former := range f.Formerly {
			var fingerprints Former
			for _, name := range former.Rules {
				fingerprints = append(fingerprints, formerPrints[spot{former.Pos, name}])
			}
			resolved.Formerly = append(resolved.Formerly, fingerprints)
		}
		out.Findings = append(out.Findings, resolved)
	}
	for _, decl := range pkg.Variants.Decls {
		out.Variants = append(out.Variants, namesOf(decl)...)
	}
	if settings.Survey {
		out.survey(pkg, settings, hidden)
	}
	return out
}

func detach(pkg Checked, f finding.Finding) Finding {
	out := Finding{
		Rule: f.Rule, Preset: f.Preset, Message: f.Message, Package: pkg.Types.Path(), Wiring: f.Wiring,
		Place: place.Of(pkg.Fset, f.Pos), End: place.Of(pkg.Fset, max(f.End, f.Pos)),
	}
	for _, step := range f.Trace {
		if step.Pos.IsValid() {
			out.Trace = append(out.Trace, Step{place.Of(pkg.Fset, step.Pos), step.Note})
		}
	}
	if f.Fix != nil {
		out.Fix = &Fix{Message: f.Fix.Message, Edits: editsOf(pkg.Fset, f.Fix)}
	}
	return out
}

// Findings gives the findings of several packages in order. What a package and its test variant share comes once.
// A place alone does not tell findings apart, since //line comments can give two the same one.
func Findings(pkgs []*Package) []Finding {
	var all []Finding
	for _, pkg := range pkgs {
		all = append(all, pkg.Findings...)
	}
	slices.SortFunc(all, func(a, b Finding) int {
		return cmp.Or(a.Place.Compare(b.Place), cmp.Compare(a.Rule.Rank(), b.Rule.Rank()),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	return slices.CompactFunc(all, func(a, b Finding) bool { return a.Place == b.Place && a.Fingerprint == b.Fingerprint })
}
