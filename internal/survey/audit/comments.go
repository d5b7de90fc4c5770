package audit

import (
	"path"
	"strings"

	"github.com/abstainvet/abstainvet/internal/base/lazy"
)

// check is the name by which other linters' comments refer to abstainvet.
const check = "abstainvet"

// silences returns the entry for a comment that switches abstainvet off under another driver.
func silences(comment string) (Entry, bool) {
	if entry, ok := noLint(comment); ok {
		return entry, true
	}
	return lintIgnore(comment)
}

var noLintPattern = lazy.Regexp(`^//[/ ]*nolint(?::([^/]*)| [^/]*)?(?://(.*))?$`)

// noLint reads a comment for golangci-lint that names abstainvet, or every linter.
func noLint(comment string) (Entry, bool) {
	m := noLintPattern().FindStringSubmatch(comment)
	if m == nil {
		return Entry{}, false
	}
	reason := strings.TrimSpace(m[2])
	for linter := range strings.SplitSeq(m[1], ",") {
		switch name, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(linter)), " "); {
		case m[1] == "" || name == "all":
			return Entry{Kind: NoLint, Subject: "all linters", Reason: reason}, true
		case name == check:
			return Entry{Kind: NoLint, Subject: check, Reason: reason}, true
		}
	}
	return Entry{}, false
}

var lintIgnorePattern = lazy.Regexp(`^//lint:(file-)?ignore ([^ ]*)(.*)$`)

// lintIgnore reads a comment for staticcheck whose list of checks matches abstainvet.
// Its members are glob patterns, in any letter case.
func lintIgnore(comment string) (Entry, bool) {
	m := lintIgnorePattern().FindStringSubmatch(comment)
	if m == nil {
		return Entry{}, false
	}
	for pattern := range strings.SplitSeq(m[2], ",") {
		if matched, _ := path.Match(strings.ToLower(pattern), check); matched { // a malformed pattern matches nothing
			if m[1] != "" {
				pattern += " in the whole file"
			}
			return Entry{Kind: LintIgnore, Subject: pattern, Reason: strings.TrimSpace(m[3])}, true
		}
	}
	return Entry{}, false
}
