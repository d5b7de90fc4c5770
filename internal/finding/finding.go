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
}

// A Step is one place on the way from a source to a use.
type Step struct {
	Pos  token.Pos
	Note string
}

// A Fault is one mistake, which may show in several places.
// The first sighting that no allow covers is reported, and the rest stay quiet.
type Fault []Finding
