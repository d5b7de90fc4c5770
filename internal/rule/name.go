// Package rule names the rules, orders them and documents them.
package rule

import (
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/suggest"
)

// A Name identifies a rule in findings, directives and configuration.
type Name string

// The rules, and the name of the finding for a function whose analysis was abandoned.
const (
	Directive  Name = "directive"
	Redispatch Name = "redispatch"
	Launder    Name = "launder"
	Penalty    Name = "penalty"
	Accumulate Name = "accumulate"
	Fabricate  Name = "fabricate"
	Compare    Name = "compare"
	Arithmetic Name = "arithmetic"
	Coerce     Name = "coerce"
	Substitute Name = "substitute"
	Discard    Name = "discard"

	Unanalysed Name = "unanalysed"
)

// All lists the rules by precedence: where several fit one fault, the first names it.
var All = []Name{
	Directive, Redispatch, Launder, Penalty, Accumulate, Fabricate,
	Compare, Arithmetic, Coerce, Substitute, Discard,
}

// Rank is the rule's place in [All].
func (n Name) Rank() int { return slices.Index(All, n) }

// Names lists every name that a finding may have: the rules, then [Unanalysed].
func Names() []Name { return append(slices.Clone(All), Unanalysed) }

// Parse checks a name that a user wrote.
func Parse(word string) (Name, error) { return suggest.OneOf("rule", word, Names()) }

// Join lists names as an allow directive does.
func Join(names []Name) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, ",")
}
