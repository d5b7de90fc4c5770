// Package rule is the register of the rules: their names, their precedence and their pages. Package rules in the engine defines them.
package rule

import (
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/suggest"
)

// A Name identifies a rule in findings, directives and configuration.
type Name string

// The names that tables and tests refer to. A rule is defined in the file that holds its checks, and need not be listed here.
// Unanalysed is the finding of a function whose analysis was abandoned.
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
