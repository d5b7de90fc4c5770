package summary

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/abstainvet/abstainvet/internal/engine/label"
)

// arbitrary returns the summary of a function with three parameters, or nil.
func arbitrary(r *rand.Rand) *Summary {
	if r.IntN(8) == 0 {
		return nil
	}
	flip := func() bool { return r.IntN(2) == 0 }
	name := func(i int) string { return []string{"a", "b", "c"}[i] }
	reach := func() Reach { return Reach(r.IntN(8)) }
	shape := func(step int) *Shape { return &Shape{Parts: []*Shape{{Step: step, Labels: label.Holds}}} }
	c := &Summary{
		Marks:   Mark(r.Uint64()) &^ (Effect | Drains),
		Results: []Result{Result(r.IntN(16)), Result(r.IntN(16))},
		Gaps:    some(r, shape), Outages: some(r, name), Effects: some(r, name),
		Writes: some(r, func(i int) Write { return Write{Param: i} }),
		Counts: reach(), Resets: reach(), Stores: reach(), Decodes: reach(), Status: reach(),
		Requests: Requests{Sends: Method{Writes: flip(), Params: reach()}, Resends: Method{Writes: flip()}},
		Given: some(r, func(i int) Given {
			cases := append(some(r, func(k int) Case { return Case{Results: shape(k), Harms: flip()} }), Case{Carried: flip()})
			return Given{Param: i, Cases: cases, Uses: some(r, func(k int) Use { return Use{Param: k} })}
		}),
		Callbacks: some(r, func(i int) Callback {
			use := Callback{Param: i, Many: flip(), Passes: flip(), Drops: flip(), Charges: flip(), Repeats: flip()}
			if use.Repeats {
				use.StopsOn, use.OnlyOn = some(r, name), name(r.IntN(2))
			}
			return use
		}),
	}
	if c.Has(Adverse) || c.Counts != 0 {
		c.Harm = name(r.IntN(3))
	}
	if len(c.Effects) > 0 {
		c.Marks, c.Unknown = c.Marks|Effect|Drains&Mark(r.Uint64()), some(r, shape)
	}
	return c
}

func TestLawsOfJoin(t *testing.T) {
	const harms, excuses = Adverse | Effect | Carries | Yields, Reconciles | Boundary | NoReturn | Idempotent | Pure | Quiet
	marks := func(c *Summary) Mark { return orEmpty(c).Marks }
	for name, law := range map[string]func(a, b, c *Summary) bool{
		"it is idempotent": func(a, _, _ *Summary) bool {
			twin := *orEmpty(a)
			return a == nil || Join(a, &twin).Equal(a)
		},
		"it is commutative":                      func(a, b, _ *Summary) bool { return Join(a, b).Equal(Join(b, a)) },
		"it is associative":                      func(a, b, c *Summary) bool { return Join(Join(a, b), c).Equal(Join(a, Join(b, c))) },
		"joining the same again changes nothing": func(a, b, _ *Summary) bool { return Join(Join(a, b), b).Equal(Join(a, b)) },
		"a mark harms if any has it": func(a, b, c *Summary) bool {
			return marks(Join(a, b, c))&harms == (marks(a)|marks(b)|marks(c))&harms
		},
		"a mark excuses only if all have it": func(a, b, c *Summary) bool {
			return marks(Join(a, b, c))&excuses == marks(a)&marks(b)&marks(c)&excuses
		},
		"no effect, gap or counter is lost": func(a, b, _ *Summary) bool {
			one, joined := orEmpty(a), orEmpty(Join(a, b))
			return includes(joined.Effects, one.Effects, same) && includes(joined.Gaps, one.Gaps, (*Shape).Equal) && one.Counts&^joined.Counts == 0
		},
		"no way to treat an abstention is lost": func(a, b, _ *Summary) bool {
			return includes(orEmpty(Join(a, b)).Given, orEmpty(a).Given, func(g, h Given) bool {
				return g.sameSubject(h) && includes(g.Cases, h.Cases, Case.Equal) && includes(g.Uses, h.Uses, Use.equal)
			})
		},
		"a callback is repeated if either repeats it, and stopped only by what stops both": func(a, b, _ *Summary) bool {
			return includes(orEmpty(Join(a, b)).Callbacks, orEmpty(a).Callbacks, func(joined, one Callback) bool {
				return joined.Param == one.Param && (!one.Repeats || joined.Repeats && includes(one.StopsOn, joined.StopsOn, same))
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(3, 4))
			for i := range 2000 {
				if a, b, c := arbitrary(r), arbitrary(r), arbitrary(r); !law(a, b, c) {
					t.Fatalf("trial %d breaks the law:\n%+v\n%+v\n%+v", i, a, b, c)
				}
			}
		})
	}
}

func TestJoinChangesNoOperand(t *testing.T) {
	r, again := rand.New(rand.NewPCG(5, 6)), rand.New(rand.NewPCG(5, 6))
	for i := range 2000 {
		a, b := arbitrary(r), arbitrary(r)
		if Join(a, b); !a.Equal(arbitrary(again)) || !b.Equal(arbitrary(again)) {
			t.Fatalf("trial %d leaves:\n%+v\n%+v", i, a, b)
		}
	}
}

func orEmpty(c *Summary) *Summary {
	if c == nil {
		return &Summary{}
	}
	return c
}

// includes says whether each of the parts is covered by a member of the whole.
func includes[T any](whole, parts []T, covers func(member, part T) bool) bool {
	return !slices.ContainsFunc(parts, func(part T) bool {
		return !slices.ContainsFunc(whole, func(member T) bool { return covers(member, part) })
	})
}
