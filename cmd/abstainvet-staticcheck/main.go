// Abstainvet-staticcheck is staticcheck with abstainvet as one more check, so that both share one pass over the code.
//
// Usage:
//
//	abstainvet-staticcheck [flags] [packages]
//
// It takes staticcheck's flags, and -abstainvet.presets, -abstainvet.tests and -abstainvet.no-allow.
package main

import "github.com/abstainvet/abstainvet/internal/driver/staticcheck"

func main() { staticcheck.Main() }
