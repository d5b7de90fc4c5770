package summary

import (
	"cmp"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/label"
)

// May holds the marks that say what a function may do. A call has one if any of its targets has.
// Every other mark says what a function must do or never does, and a call has it only if all its targets have.
const May = Adverse | Effect | Carries | Yields | Works | Alters | Fetches | Discerns | Responds | Remote | Unmarshals | Pending

// Join describes a call that reaches any one of some functions with the same parameters.
// What can harm holds if it holds of one, and what excuses only if it holds of all.
// A nil summary stands for a function of which nothing is known. Without summaries, Join returns nil.
func Join(all ...*Summary) *Summary {
	switch len(all) {
	case 0:
		return nil
	case 1:
		return all[0]
	}
	// Halving keeps the merging of many long lists of effects near to linear.
	c, d := Join(all[:len(all)/2]...), Join(all[len(all)/2:]...)
	if c == d {
		return c
	}
	if c == nil {
		c = &Summary{}
	} else if d == nil {
		d = &Summary{}
	}
	joined := &Summary{Failure: c.Failures().join(d.Failures())}
	joined.joinMay(c, d)
	joined.joinMust(c, d)
	joined.joinEffects(c, d)
	return joined
}

func (j *Summary) joinMay(c, d *Summary) {
	j.Marks |= (c.Marks | d.Marks) & May
	j.Gaps, j.Writes = union(c.Gaps, d.Gaps, (*Shape).Equal), union(c.Writes, d.Writes, Write.equal)
	j.Counts, j.Resets, j.Stores = c.Counts|d.Counts, c.Resets|d.Resets, c.Stores|d.Stores
	j.Decodes, j.Status, j.Outages = c.Decodes|d.Decodes, c.Status&d.Status, sortedUnion(c.Outages, d.Outages)
	for _, f := range slices.Concat(c.Fills, d.Fills) {
		j.AddFill(f)
	}
	j.Requests = c.Requests.or(d.Requests)
	j.Given, j.Callbacks = joinGiven(c.Given, d.Given), joinCallbacks(c.Callbacks, d.Callbacks)
	switch {
	case c.Has(Adverse) != d.Has(Adverse) && c.Has(Adverse), c.Has(Adverse) == d.Has(Adverse) && d.Harm == "":
		j.Harm = c.Harm
	case c.Has(Adverse) != d.Has(Adverse), c.Harm == "":
		j.Harm = d.Harm
	default:
		j.Harm = min(c.Harm, d.Harm)
	}
}

func (j *Summary) joinMust(c, d *Summary) {
	j.Marks |= c.Marks & d.Marks &^ (May | Drains)
	for i := range min(len(c.Results), len(d.Results)) {
		j.Results = append(j.Results, c.Results[i]&d.Results[i])
	}
	j.Model, j.Role, j.Wrapper = agreed(c.Model, d.Model), agreed(c.Role, d.Role), agreed(c.Wrapper, d.Wrapper)
	j.Waits = c.Waits & d.Waits
	j.Replies = c.Replies.join(d.Replies)
	j.Assertion, j.Option = agreed(c.Assertion, d.Assertion), agreed(c.Option, d.Option)
	if c.Options != nil && d.Options != nil {
		options := c.Options.Or(*d.Options)
		j.Options = &options
	}
	if c.Closure.Equal(d.Closure) {
		j.Closure = c.Closure
	}
	if slices.Equal(c.Captured, d.Captured) {
		j.Captured = c.Captured
	}
	if slices.Equal(c.Beside, d.Beside) {
		j.Beside = c.Beside
	}
}

func sortedUnion(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func (r Requests) or(other Requests) Requests {
	joined := Requests{Makes: cmp.Or(r.Makes, other.Makes), Sends: r.Sends.Or(other.Sends), Resends: r.Resends.Or(other.Resends)}
	if r.Makes != nil && other.Makes != nil {
		made := r.Makes.Or(*other.Makes)
		joined.Makes = &made
	}
	return joined
}

func agreed[T comparable](a, b T) (same T) {
	if a == b {
		return a
	}
	return same
}

// joinEffects leaves out a function that has no effect: it has no unknown outcome, and repeating it does no harm.
func (j *Summary) joinEffects(c, d *Summary) {
	if len(c.Effects) == 0 && len(d.Effects) > 0 {
		c = d
	} else if len(d.Effects) == 0 && len(c.Effects) > 0 {
		d = c
	}
	j.Effects = sortedUnion(c.Effects, d.Effects)
	j.Marks |= c.Marks & d.Marks & Drains
	if c.Unknown != nil && d.Unknown != nil { // nil stands for any failure
		j.Unknown = union(c.Unknown, d.Unknown, (*Shape).Equal)
	}
}

// joinGiven lists every way in which either call can end. One that says nothing of an argument is taken to record it.
func joinGiven(a, b []Given) []Given {
	joined := union(a, b, Given.sameSubject)
	joined = slices.Clone(joined)
	for i, g := range joined {
		g.Cases, g.Uses = nil, nil
		for _, side := range [][]Given{a, b} {
			h := Given{Cases: []Case{{Carried: true}}}
			if at := slices.IndexFunc(side, g.sameSubject); at >= 0 {
				h = side[at]
			}
			g.Cases, g.Uses = union(g.Cases, h.Cases, Case.Equal), union(g.Uses, h.Uses, Use.equal)
			g.NeedsRecord = g.NeedsRecord || h.NeedsRecord
		}
		joined[i] = g
	}
	return joined
}

func joinCallbacks(a, b []Callback) []Callback {
	joined := slices.Clone(a)
	for _, d := range b {
		i := slices.IndexFunc(joined, func(c Callback) bool { return c.Param == d.Param })
		if i < 0 {
			joined = append(joined, d)
			continue
		}
		c := &joined[i]
		if c.Repeats == d.Repeats {
			c.StopsOn = slices.DeleteFunc(slices.Clone(c.StopsOn), func(stop string) bool { return !slices.Contains(d.StopsOn, stop) })
			c.OnlyOn = agreed(c.OnlyOn, d.OnlyOn)
		} else if d.Repeats {
			c.StopsOn, c.OnlyOn = d.StopsOn, d.OnlyOn
		}
		c.Polls = c.Polls || d.Polls
		c.Many, c.Repeats, c.Charges = c.Many || d.Many, c.Repeats || d.Repeats, c.Charges || d.Charges
		c.Passes, c.Drops, c.Kept = c.Passes || d.Passes, c.Drops || d.Drops, c.Kept || d.Kept
	}
	return joined
}

// Returns says whether the function may give the abstention back.
func (g Given) Returns() bool {
	return slices.ContainsFunc(g.Cases, func(c Case) bool { return c.Results.Has(label.Holds) })
}

// Excuses returns the part of a summary, which may be nil, that can only clear a caller of a fault. It is nil if there is none.
func (c *Summary) Excuses() *Summary {
	if marks := NoReturn | Reconciles | Boundary; c.Has(marks) {
		return &Summary{Marks: c.Marks & marks}
	}
	return nil
}
