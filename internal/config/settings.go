// Package config reads and checks the user's configuration.
package config

import (
	"go/types"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/abstainvet/abstainvet/internal/base/place"
	"github.com/abstainvet/abstainvet/internal/directive"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// Settings are the configuration and the flags, checked and ready for use.
// They encode deterministically with encoding/json, which makes a cache key.
type Settings struct {
	Presets preset.Selection
	Disable []rule.Name
	Exclude []string
	Sinks   []Name
	Marks   map[Name][]directive.Directive
	Tests   bool // report in test files too
	NoAllow bool // allow, boundary and generated-code headers count for nothing

	// Survey asks for the facts of the audit and the degradation map as well as the findings.
	// A driver then runs the engine on every named package: an interface or a //nolint comment may be in any.
	Survey bool

	// Debug names the functions or methods whose SSA form is to be listed.
	Debug string

	// Entries are the items of disable, exclude, sinks and marks as they were written, for messages and the audit.
	Entries []Entry `json:"-"`
}

// An Entry is one item of a list in the configuration.
type Entry struct {
	Key       Key
	Value     string              // a rule, a path or a qualified name
	Name      Name                // of a sink or mark
	Directive directive.Directive // of a mark
	Comment   string              // the YAML comment above or beside it
	Place     place.Place         // zero unless it comes from a file
}

// Enabled says whether findings of the rule are reported.
func (s *Settings) Enabled(name rule.Name) bool { return !slices.Contains(s.Disable, name) }

// Excludes says whether a file is left out. Its path is relative to the module's root, with forward slashes.
func (s *Settings) Excludes(file string) bool {
	return slices.ContainsFunc(s.Exclude, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(path.Join(pattern, "**"), file)
	})
}

// Foreclosures gives the forecloses marks on pkg's functions as directives that have no comment.
// It leaves out those that [Settings.CheckNames] refuses.
func (s *Settings) Foreclosures(pkg *types.Package) []directive.Placed {
	var placed []directive.Placed
	for _, e := range s.Entries {
		fn, ok := e.Name.Lookup(pkg).(*types.Func)
		if !ok || e.Directive.Kind != directive.Forecloses {
			continue
		}
		if foreclosed, err := directive.Resolve(e.Directive.Name, fn, directive.Imports(pkg)); err == nil {
			placed = append(placed, directive.Placed{Directive: e.Directive, Target: fn, Foreclosed: foreclosed})
		}
	}
	return placed
}
