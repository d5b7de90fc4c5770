// Package copy must fail go vet on each marked line.
package copy

import "github.com/abstainvet/abstainvet/abstaintype"

func overwrite(a, b *abstaintype.Abstention) {
	*a = *b // rejected
}

func outcomesMayBeCopied(o abstaintype.Outcome[int]) abstaintype.Outcome[int] { return o }
