package domain_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Past the limit, endings are joined. Each must still be covered by one that is listed.
func TestAddCaseCoversEveryEnding(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var added, listed []summary.Case
	for range 500 {
		c := summary.Case{Results: &summary.Shape{}, Harms: r.IntN(2) == 0}
		for step := range 6 {
			c.Results.Parts = append(c.Results.Parts, &summary.Shape{Step: step, Truth: summary.Truth(r.IntN(3) - 1), Labels: label.Payload * label.Set(r.IntN(2))})
		}
		added, listed = append(added, c), domain.AddCase(listed, c)
	}
	if len(listed) > domain.CaseLimit+2 {
		t.Errorf("%d endings are listed", len(listed))
	}
	for _, c := range added {
		if !slices.ContainsFunc(listed, func(wide summary.Case) bool { return covers(wide, c) }) {
			t.Fatalf("nothing covers %+v", c)
		}
	}
}

func covers(wide, c summary.Case) bool {
	return wide.Harms == c.Harms && !slices.ContainsFunc(c.Results.Parts, func(part *summary.Shape) bool {
		other := wide.Results.At(part.Step)
		return part.Labels&^other.Labels != 0 || other.Truth != summary.Unsure && other.Truth != part.Truth
	})
}
