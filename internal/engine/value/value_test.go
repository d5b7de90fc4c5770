package value_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

const trials = 3000

var origins = []*ssa.Value{nil, {ID: 1}, {ID: 2}}

// arbitrary returns a value of at most the given depth, or nil.
func arbitrary(r *rand.Rand, depth int) *value.Value {
	if depth == 0 || r.IntN(5) == 0 {
		return nil
	}
	var labels label.Set
	for _, l := range []label.Set{label.Holds, label.Payload, label.Dependent, label.Partial, label.Text} {
		if r.IntN(3) == 0 {
			labels |= l
		}
	}
	a := value.New(labels, summary.Truth(r.IntN(3)-1)).From(origins[r.IntN(len(origins))])
	for step := range r.IntN(3) {
		a = a.With(step, arbitrary(r, depth-1))
	}
	return a
}

func forAll(t *testing.T, law func(a, b, c *value.Value) bool) {
	t.Helper()
	r := rand.New(rand.NewPCG(1, 2))
	for i := range trials {
		if a, b, c := arbitrary(r, 3), arbitrary(r, 3), arbitrary(r, 3); !law(a, b, c) {
			t.Fatalf("trial %d breaks the law:\n%+v\n%+v\n%+v", i, a, b, c)
		}
	}
}

// same compares what two values say. A part that says nothing is as good as none.
func same(a, b *value.Value) bool {
	for step := range 3 {
		if (a.At(step) != nil || b.At(step) != nil) && !same(a.At(step), b.At(step)) {
			return false
		}
	}
	return a.Labels() == b.Labels() && a.Truth() == b.Truth()
}

// sameLabels is same without the truths.
func sameLabels(a, b *value.Value) bool {
	for step := range 3 {
		if (a.At(step) != nil || b.At(step) != nil) && !sameLabels(a.At(step), b.At(step)) {
			return false
		}
	}
	return a.Labels() == b.Labels()
}

func TestLaws(t *testing.T) {
	const wrong = label.Unguarded | label.Tainted
	join, widen := value.Join, value.Widen
	laws := map[string]func(a, b, c *value.Value) bool{
		"join has nil as its identity": func(a, _, _ *value.Value) bool { return join(a, nil) == a && join(nil, a) == a },
		"join is idempotent":           func(a, _, _ *value.Value) bool { return join(a, a).Equal(a) },
		"join is commutative":          func(a, b, _ *value.Value) bool { return join(a, b).Equal(join(b, a)) },
		"join is associative on labels": func(a, b, c *value.Value) bool {
			return sameLabels(join(join(a, b), c), join(a, join(b, c)))
		},
		"join has the labels of both": func(a, b, _ *value.Value) bool { return join(a, b).AllLabels() == a.AllLabels()|b.AllLabels() },

		"widen is idempotent":  func(a, _, _ *value.Value) bool { return widen(a, a).Equal(a) },
		"widen is commutative": func(a, b, _ *value.Value) bool { return same(widen(a, b), widen(b, a)) },
		"widen keeps what is wrong on either path": func(a, b, _ *value.Value) bool {
			return widen(a, b).AllLabels()&wrong == (a.AllLabels()|b.AllLabels())&wrong
		},
		"widen holds the abstention only if both do": func(a, b, _ *value.Value) bool {
			return widen(a, b).Has(label.Holds) == (a.Has(label.Holds) && b.Has(label.Holds))
		},
		"widen knows a truth only if both do": func(a, b, _ *value.Value) bool {
			truth := widen(a, b).Truth()
			return truth == summary.Unsure || truth == a.Truth() && truth == b.Truth()
		},
		"widening by two values in turn settles": func(a, b, c *value.Value) bool {
			for range 2 {
				a = widen(widen(a, b), c)
			}
			return widen(a, b).Equal(a) && widen(a, c).Equal(a)
		},

		"truncate keeps every label": func(a, _, _ *value.Value) bool {
			return a.Truncate(2).AllLabels()&^label.Collapsed == a.AllLabels() && a.Truncate(2).Depth() <= 2
		},
		"with leaves its receiver alone": func(a, b, _ *value.Value) bool {
			before := a.At(0)
			return a.With(0, b).At(0) == b && a.At(0) == before
		},
	}
	for name, law := range laws {
		t.Run(name, func(t *testing.T) { forAll(t, law) })
	}
}

func TestADeepPartKeepsItsPlace(t *testing.T) {
	path := slices.Repeat([]int{1}, 40)
	if got := value.Of(label.Holds).Within(path...).PathTo(label.Holds); !slices.Equal(got, path) {
		t.Errorf("the abstention lies at %v", got)
	}
}

func TestDoublingStaysSmall(t *testing.T) {
	a := value.Of(label.Holds)
	for range 64 {
		a = a.Within(0).With(1, a)
	}
	if shape := a.Shape(label.All, false); !shape.Has(label.Holds) || !shape.Has(label.Collapsed) {
		t.Error("want the abstention in a collapsed part")
	}
}
