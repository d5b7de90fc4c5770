// Package directive reads //abstain: comments.
package directive

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/finding"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A Kind is the word after "//abstain:".
type Kind string

// The kinds.
const (
	Allow      Kind = "allow"
	Boundary   Kind = "boundary"
	Adverse    Kind = "adverse"
	Forecloses Kind = "forecloses"
	Effect     Kind = "effect"
	Reconciles Kind = "reconciles"
	Idempotent Kind = "idempotent"
	Unsent     Kind = "unsent"
	Carries    Kind = "carries"
	Sentinel   Kind = "sentinel"
	Type       Kind = "type"
)

// A Directive is the parsed text of a comment or of a configured mark.
type Directive struct {
	Kind   Kind
	Reason string      // required of allow, boundary and idempotent
	Rules  []rule.Name // of allow
	Name   string      // what is foreclosed, or the field or method that tests a type
	Known  bool        // the type's test is true for a known value
}

// A Placed directive is well formed and stands where its kind may.
type Placed struct {
	Directive
	Comment    *ast.Comment
	Target     types.Object // what it marks; nil for an allow on a statement
	Foreclosed types.Object // what Name resolves to
	From, To   token.Pos    // what an allow covers

	// CutFrom and CutTo bound the text that goes when an allow is removed.
	CutFrom, CutTo token.Pos
}

// Covers says whether the directive is an allow of this rule at this position.
func (p Placed) Covers(name rule.Name, pos token.Pos) bool {
	return p.From <= pos && pos < p.To && slices.Contains(p.Rules, name)
}

// A Set holds the directives of one package.
type Set struct {
	Placed   []Placed
	Problems []finding.Finding
}
