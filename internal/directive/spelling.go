package directive

import (
	"fmt"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
	"github.com/abstainvet/abstainvet/internal/base/suggest"
)

// lookalike matches the first line of a comment that starts like a directive: slashes or a star,
// a word, a colon or a space, and another word. What it captures decides whether one was meant.
var lookalike = lazy.Regexp(`^/[/*]+([\s\p{Zs}]*)[@+]?(?i:(a[a-z]{4,11}))( ?: ?|[ ._-])([A-Za-z]+)(.*)`)

// misspelling says what is wrong with a comment that was meant as a directive but does not start with [Prefix].
// It returns "" for prose.
func misspelling(comment string) string {
	m := lookalike().FindStringSubmatch(comment)
	if m == nil {
		return ""
	}
	gap, tool, separator, word := m[1], m[2], m[3], m[4]
	rest := strings.TrimSpace(withoutRemark(strings.TrimSuffix(strings.TrimSpace(m[5]), "*/")))
	if _, slip := suggest.Nearest(tool, []string{"abstain", "abstainvet", "abstaintype"}); !slip {
		return ""
	}
	kind, slip := suggest.Nearest(word, Kinds)
	_, err := Parse(string(kind) + " " + rest)
	exact := slices.Contains(Kinds, Kind(strings.ToLower(word)))
	switch {
	case strings.Contains(gap, "\t") || len(gap) > 2:
		return "" // an indented example in a doc comment
	case separator == ":" && slip:
	case separator == ":" && gap == "" && strings.HasPrefix(strings.ToLower(tool), "abstain"):
	case exact && err == nil && (rest == "" || gap == "" || kind == Allow):
		// "// Abstain: effect unknown" is prose, but "// abstain: effect" is not.
	default:
		return ""
	}
	written := strings.TrimSuffix(m[0], m[5])
	if strings.HasPrefix(comment, "/*") {
		return fmt.Sprintf("a directive in a block comment has no effect; write %s%s", Prefix, kind)
	}
	return fmt.Sprintf("%q is not a directive, so it has no effect; write %s%s", written, Prefix, kind)
}
