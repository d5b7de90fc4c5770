package summary

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/label"
)

func some[T any](r *rand.Rand, one func(int) T) (list []T) {
	for i := range 3 {
		if r.IntN(2) == 0 {
			list = append(list, one(i))
		}
	}
	return list
}

// arbitraryFailures returns a summary that says nothing but what becomes of failed calls, or nil.
func arbitraryFailures(r *rand.Rand) *Summary {
	if r.IntN(8) == 0 {
		return nil
	}
	flip := func() bool { return r.IntN(2) == 0 }
	shape := func(step int) *Shape {
		return &Shape{Parts: []*Shape{{Step: step, Labels: label.Payload, Truth: TruthOf(flip())}}}
	}
	place := func(param int) Place {
		return Place{Kind: InFile, Key: []Term{{Param: Fixed, Name: "a"}, {Param: param}}}
	}
	return &Summary{Failure: &Failure{
		Asks: flip(), Unfinished: flip(), Forgets: flip(), Complains: flip(), Random: flip(), Fills: Param(r.IntN(3)), Loads: Param(r.IntN(3)),
		Endings: some(r, func(i int) Ending { return Ending{Results: shape(0), Inquiry: Inquiry(i), Places: some(r, place)} }),
		Given: some(r, func(i int) Handling {
			return Handling{Param: i, Returns: some(r, shape), Forgets: flip(), Deletes: flip()}
		}),
		Accesses: some(r, func(i int) Access { return Access{Does: Change(i), Place: place(r.IntN(3)), From: Param(i)} }),
	}}
}

func TestLawsOfFailures(t *testing.T) {
	same := func(a, b *Summary) bool { return a.Failures().Equal(b.Failures()) }
	for name, law := range map[string]func(a, b, c *Summary) bool{
		"join is idempotent":                     func(a, _, _ *Summary) bool { return same(Join(a, a.Renumber(0, math.MaxInt)), a) },
		"join is commutative":                    func(a, b, _ *Summary) bool { return same(Join(a, b), Join(b, a)) },
		"join is associative":                    func(a, b, c *Summary) bool { return same(Join(Join(a, b), c), Join(a, Join(b, c))) },
		"joining the same again changes nothing": func(a, b, _ *Summary) bool { return same(Join(Join(a, b), b), Join(a, b)) },
		"join keeps what either may do": func(a, b, _ *Summary) bool {
			joined := Join(a, b).Failures()
			lacks := func(access Access) bool { return !slices.ContainsFunc(joined.Accesses, access.Equal) }
			return len(union(joined.Endings, a.Failures().Endings, Ending.equal)) == len(joined.Endings) && !slices.ContainsFunc(a.Failures().Accesses, lacks)
		},
		"join always complains only if both do": func(a, b, _ *Summary) bool {
			return Join(a, b).Failures().Complains == (a.Failures().Complains && b.Failures().Complains)
		},
		"summaries are equal only if their failures are": func(a, b, _ *Summary) bool { return !a.Equal(b) || same(a, b) },
		"a place keeps its receiver through a dynamic call": func(a, _, _ *Summary) bool {
			back := a.Renumber(-1, math.MaxInt).Renumber(1, math.MaxInt)
			return sameSet(back.Failures().Endings, a.Failures().Endings, Ending.equal)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			for i := range 2000 {
				if a, b, c := arbitraryFailures(r), arbitraryFailures(r), arbitraryFailures(r); !law(a, b, c) {
					t.Fatalf("trial %d breaks the law:\n%+v\n%+v\n%+v", i, a.Failures(), b.Failures(), c.Failures())
				}
			}
		})
	}
}
