package index_test

import (
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/index"
)

func TestVerbs(t *testing.T) {
	for format, want := range map[string][]index.Verb{
		"%w":              {{Operand: 0, Offset: 1}},
		"%d%% of %s: %w":  {{Operand: 2, Offset: 13}},
		"%*.*f %+w":       {{Operand: 3, Offset: 8}},
		"%[2]w, then %w":  {{Operand: 1, Offset: 4}, {Operand: 2, Offset: 13}},
		"100%! and so %w": {{Operand: 1, Offset: 14}},
		"%v ends in %":    nil,
	} {
		if got := index.Verbs(format, "w"); !slices.Equal(got, want) {
			t.Errorf("%q has %v, want %v", format, got, want)
		}
	}
}
