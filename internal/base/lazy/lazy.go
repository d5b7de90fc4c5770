// Package lazy puts off work that would slow the program's start. go vet starts it once for each package.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles the expression the first time that it is called.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
