package preset

import (
	"regexp"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
)

// A Pattern is a regular expression that is compiled on first use, because go vet starts the linter once for each package.
type Pattern func() *regexp.Regexp

func pattern(expr string) Pattern { return lazy.Regexp(expr) }

// MatchString says whether the text has a match.
func (p Pattern) MatchString(text string) bool { return p().MatchString(text) }
