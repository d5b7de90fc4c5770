// Package finding holds what the engine tells its drivers.
package finding

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Finding is one breach of the bar.
type Finding struct {
	Rule     rule.Name
	Preset   string // empty unless a preset describes the type
	Pos, End token.Pos
	Message  string      // without the rule's name
	Trace    []Step      // from the source to the use
	Anchors  []token.Pos // other places where an allow covers it: the test, the return statement
	Fix      *analysis.SuggestedFix

	// Wiring lists the packages whose wiring shows the fault. It is empty if the fault needs none.
	Wiring []string

	// Formerly lists the findings that an earlier release gave for this fault, if they had another place or rule.
	// A team that has accepted all of them, by an allow or in a baseline, has accepted this one.
	Formerly []Former
}

// A Former is a finding as an earlier release gave it.
type Former struct {
	// Rules has its rule. It has several if that depended on something which this release no longer works out.
	Rules   []rule.Name
	Pos     token.Pos
	Anchors []token.Pos
}

// A Step is one place on the way from a source to a use.
type Step struct {
	Pos  token.Pos
	Note string
}

// A Fault is one mistake, which may show in several places.
// The first sighting that no allow covers is reported, and the rest stay quiet.
type Fault []Finding
