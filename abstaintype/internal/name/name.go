// Package name checks the identifiers in signed documents. They have no spaces,
// so that they cannot serve as free text.
package name

import (
	"fmt"
	"regexp"
)

var pattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._:/@-]{0,127}$`)

// Check refuses the first of names that is not an identifier.
func Check[S ~string](what string, names ...S) error {
	for _, n := range names {
		if !pattern.MatchString(string(n)) {
			return fmt.Errorf("the %s %.140q must be 1 to 128 letters, digits or ._:/@- and start with a letter or digit", what, string(n))
		}
	}
	return nil
}
