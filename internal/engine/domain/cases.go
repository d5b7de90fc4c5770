package domain

import (
	"cmp"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// CaseLimit is how many ways to end a summary keeps apart for one parameter.
const CaseLimit = 24

// AddCase adds one way in which a call can end. Past the limit, it is joined with one that differs only in its results.
// That can add paths to a caller, and loses none.
func AddCase(cases []summary.Case, c summary.Case) []summary.Case {
	if slices.ContainsFunc(cases, c.Equal) {
		return cases
	}
	i := slices.IndexFunc(cases, func(old summary.Case) bool {
		sameCarrying := old.Results.Has(label.Holds) == c.Results.Has(label.Holds)
		old.Results = c.Results
		return sameCarrying && old == c
	})
	if len(cases) < CaseLimit || i < 0 {
		return append(cases, c)
	}
	cases[i].Results = joinShapes(cases[i].Results, c.Results)
	return cases
}

func joinShapes(a, b *summary.Shape) *summary.Shape {
	if a == nil && b == nil {
		return nil
	}
	joined := *cmp.Or(a, b)
	joined.Parts = nil
	if a.Says() != b.Says() {
		joined.Truth = summary.Unsure
	}
	var steps []int
	for _, shape := range []*summary.Shape{a, b} {
		if shape == nil {
			continue
		}
		if joined.Labels |= shape.Labels; shape.Labels&label.Handed != 0 {
			joined.Param = shape.Param
		}
		for _, part := range shape.Parts {
			steps = append(steps, part.Step)
		}
	}
	slices.Sort(steps)
	for _, step := range slices.Compact(steps) {
		joined.Parts = append(joined.Parts, joinShapes(a.At(step), b.At(step)))
	}
	return &joined
}
