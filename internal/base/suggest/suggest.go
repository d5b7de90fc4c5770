// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longest bounds the work spent on a word that cannot be a slip of the hand.
const longest = 100

// Nearest returns the name that is the fewest edits from word, whatever its letter case,
// and says whether it is close enough to be a slip.
func Nearest[S ~string](word string, names []S) (nearest S, slip bool) {
	word = strings.ToLower(word[:min(len(word), longest)])
	fewest := 0
	for i, name := range names {
		if edits := levenshtein.ComputeDistance(word, strings.ToLower(string(name))); i == 0 || edits < fewest {
			nearest, fewest = name, edits
		}
	}
	return nearest, len(names) > 0 && fewest <= max(1, (len(nearest)+2)/3)
}

// Hint ends a message about an unknown word with the nearest of the names, if there are any.
func Hint[S ~string](word string, names []S) string {
	nearest, slip := Nearest(word, names)
	switch {
	case slip:
		return fmt.Sprintf("; did you mean %q?", nearest)
	case len(names) > 0:
		return fmt.Sprintf("; the nearest is %q", nearest)
	}
	return ""
}

// OneOf returns word if it is among the names, and otherwise an error that says what it was meant to be.
func OneOf[S ~string](what, word string, names []S) (S, error) {
	if !slices.Contains(names, S(word)) {
		return "", fmt.Errorf("unknown %s %q%s", what, word, Hint(word, names))
	}
	return S(word), nil
}
