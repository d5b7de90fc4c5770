// Package convert must not compile: each marked line is a barred conversion.
package convert

import "github.com/abstainvet/abstainvet/abstaintype"

func convert(o, p abstaintype.Outcome[int], flag abstaintype.Outcome[bool]) {
	_ = o > 5      // rejected
	_ = o + 1      // rejected
	_ = o == p     // rejected
	_ = float64(o) // rejected
	if flag {      // rejected
	}
	_ = abstaintype.Above(o, 5)
}

var _ map[abstaintype.Outcome[int]]bool // rejected
