package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// A state describes some paths at one point. It is copied by value, and its slices are never changed in place.
type state struct {
	status
	facts []binding // by ID

	// What follows does not keep states apart: where two meet, only what both know is kept.
	assumed []assumption
	rewound bool // a loop has gone round

	// Of these, which only locate a finding, the first to arrive is kept.
	test    *ssa.Value // the first test
	silent  *ssa.Value // the reconciler that gave no answer
	retrier *ssa.Value // the Retry that went round
	bodyAt  *ssa.Value // the first write of a body that does not carry
}

type binding struct {
	value *ssa.Value
	fact  *fact
}

// An assumption is the truth of a value that has nothing to do with the abstention.
type assumption struct {
	value *ssa.Value
	truth summary.Truth
}

// A status is what has become of the abstention so far.
type status struct {
	flags flag

	region *region    // the code that runs because of a test, while the path is inside it
	loop   *ssa.Loop  // the loop that the region has gone round, inside which nothing depends on the test
	round  *ssa.Loop  // the outermost loop of the source that has gone round
	exit   *ssa.Value // the return statement taken

	steer     *ssa.Value // an open branch on a value that inherits from the abstention
	steerTags summary.Tag

	cause *ssa.Value // the watched value, once a branch has turned on it

	visited *ssa.Value // the loop over a collection that holds it

	looseCompare *ssa.Value // an enum's comparison with another constant, until the sentinel is told apart
	ruledOut     int

	body summary.Truth // whether the response body written so far carries

	match   summary.Verdict
	wrapper string
	into    summary.Reach
	fault   rule.Name // the worst that a probe has seen
}

type flag uint32

const (
	tested      flag = 1 << iota // a presence test has found it
	carried                      // it has been stored, sent, recorded or logged
	released                     // and not merely stored
	confirmed                    // the error has been shown to carry it
	delegated                    // it lies in a value whose own source answers for it
	lapsed                       // the abstaining path has ended
	lost                         // nothing holds it any more
	awake                        // a dormant error has been asked whether it carries
	used                         // the payload has been used
	outranked                    // another abstention has been found on the way
	collected                    // it has been put with others
	failing                      // the return statement gives an error or abstention of its own
	searching                    // the region has outlasted a loop that a known payload may end
	lastResort                   // the loop goes round only on failure
	byCount                      // the region is steered by the number of abstentions
	byLaunder                    // the region is steered by a failed assertion
	steerActs                    // an action under the open steer is a fault
	returned                     // a return statement has given it to the deferred calls
	firstTurn                    // the member that a loop is at is the one that holds it
	single                       // it is the only member of its collection
	byExclusion                  // the sentinel has been told apart only by ruling out the other constants
	classed                      // its class has been asked for, so it is not merely overlooked
	ownReturn                    // it takes a return statement of its own, past work that the known side does
	counted                      // a counter has moved, whatever the test said
	harmed                       // something adverse has been reached, whatever the test said
)

func (s *status) is(f flag) bool { return s.flags&f != 0 }

func (s *state) find(v *ssa.Value) (int, bool) {
	return slices.BinarySearchFunc(s.facts, v.ID, func(b binding, id int) int { return b.value.ID - id })
}

func (s *state) bind(v *ssa.Value, f *fact) {
	switch i, bound := s.find(v); {
	case f == nil && bound:
		s.facts = slices.Concat(s.facts[:i], s.facts[i+1:])
	case bound:
		s.facts = slices.Clone(s.facts)
		s.facts[i].fact = f
	case f != nil:
		s.facts = slices.Concat(s.facts[:i], []binding{{v, f}}, s.facts[i:])
	}
}

// prune forgets the values, and the results of calls, that nothing uses from the block on.
func (s *state) prune(block *ssa.Block) {
	s.facts = without(s.facts, func(b binding) bool { return !b.value.LiveIn(block) })
	for _, b := range s.facts {
		if _, isTuple := b.value.Type.(*types.Tuple); !isTuple {
			continue
		}
		f := b.fact
		for _, p := range b.fact.parts {
			if !slices.ContainsFunc(b.value.Uses, func(use *ssa.Value) bool {
				return use.Op != ssa.Field && use.Op != ssa.Mutated || use.Op == ssa.Field && use.Index == p.step && (use.Block != b.value.Block || use.LiveIn(block))
			}) {
				f = f.with(p.step, nil)
			}
		}
		if f != b.fact {
			s.bind(b.value, f)
		}
	}
}

// holding says whether any live value has one of the tags.
func (s *state) holding(tags summary.Tag) bool {
	return slices.ContainsFunc(s.facts, func(b binding) bool { return b.fact.has(tags) })
}

// holdingIn says whether a value that holds the abstention is still needed in the block.
func (s *state) holdingIn(block *ssa.Block) bool {
	return slices.ContainsFunc(s.facts, func(b binding) bool { return b.fact.has(holds) && b.value.LiveIn(block) })
}

func (s *state) closeRegion() {
	s.region, s.loop = nil, nil
	s.flags &^= searching | byCount
}

// suspended says whether b belongs to a later turn of the loop in which the test stood.
func (s *status) suspended(b *ssa.Block) bool { return s.loop != nil && s.loop.Contains(b) }

// lapse ends the abstaining path. What was left out of an aggregate stays left out.
func (s *state) lapse() {
	s.closeRegion()
	s.flags |= lapsed
	s.body, s.bodyAt = summary.Unsure, nil
	s.facts = without(s.facts, func(b binding) bool { return b.fact.has(chosen|count) && !b.fact.has(holds|partial|tally) })
}

func (s *state) sameAs(t *state) bool {
	return s.status == t.status && (s.bodyAt == nil) == (t.bodyAt == nil) && slices.EqualFunc(s.facts, t.facts, func(a, b binding) bool {
		return a.value == b.value && a.fact.equal(b.fact)
	})
}

// resembles says whether two states have done the same with the abstention and, if exactly is set, hold it in the same values.
func (s *state) resembles(t *state, exactly bool) bool {
	loose := func(b binding) bool { return !b.fact.has(holds) }
	return s.status == t.status &&
		(!exactly || slices.EqualFunc(without(s.facts, loose), without(t.facts, loose), func(a, b binding) bool { return a.value == b.value }))
}

// widen makes s cover t as well, and says whether that changed it. A value keeps what is wrong with it
// on either path, and holds the abstention only if it does on both.
func (s *state) widen(t *state) bool {
	before := *s
	for _, b := range slices.Concat(before.facts, t.facts) {
		f, g := before.bound(b.value), t.bound(b.value)
		if f.has(holds) != g.has(holds) {
			f, g = f.flat(unguarded|tainted), g.flat(unguarded|tainted)
		}
		if !f.equal(g) {
			f = join(f.clone(), g.clone())
		}
		s.bind(b.value, f)
	}
	return !s.sameAs(&before)
}

func (s *state) bound(v *ssa.Value) *fact {
	if i, ok := s.find(v); ok {
		return s.facts[i].fact
	}
	return nil
}

// absorb weakens s to cover t as well, and says whether that changed it.
func (s *state) absorb(t *state) bool {
	before := len(s.assumed)
	s.assumed = without(s.assumed, func(a assumption) bool { return !slices.Contains(t.assumed, a) })
	changed := len(s.assumed) != before || t.rewound && !s.rewound
	s.rewound = s.rewound || t.rewound
	return changed
}

// without is [slices.DeleteFunc] that leaves its argument alone.
func without[T any](all []T, drop func(T) bool) []T {
	if !slices.ContainsFunc(all, drop) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), drop)
}
