package flow

import (
	"go/constant"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Short names for the tags, which every file here uses.
const (
	holds     = summary.Holds
	payload   = summary.Payload
	presence  = summary.Presence
	chosen    = summary.Chosen
	standIn   = summary.StandIn
	partial   = summary.Partial
	tally     = summary.Tally
	count     = summary.Count
	text      = summary.Text
	detail    = summary.Detail
	labelled  = summary.Labelled
	laundered = summary.Laundered
	mixed     = summary.Mixed
	doubtful  = summary.Doubtful
	harmful   = summary.Harmful
	exempt    = summary.Exempt
	earlier   = summary.Earlier
	handed    = summary.Handed
	answer    = summary.Answer
	advanced  = summary.Advanced
	spent     = summary.Spent
	another   = summary.Another
	dequeued  = summary.Dequeued

	// unguarded values may only be copied, or handed on with the abstention.
	unguarded = payload | standIn | handed

	// tainted values would be different had the source been known.
	tainted = presence | chosen | partial | tally | count

	// inherited tags pass to whatever is computed from a value.
	inherited = tainted | detail | labelled | laundered | harmful | earlier | answer | advanced | another | dequeued
)

// A fact says how a value is related to the abstention being followed. It is immutable, and nil says "not at all".
type fact struct {
	tags     summary.Tag
	deep     summary.Tag // its own tags and those of its parts
	truth    summary.Truth
	usual    summary.Truth // what a chosen Boolean would have been
	constant constant.Value
	origin   *ssa.Value // what was chosen, the phi of an aggregate, or the parameter handed in
	wrapper  string     // the error type or variable that wraps it
	parts    []part     // by step
}

type part struct {
	step int
	fact *fact
}

// factDepth bounds nesting, which a loop that builds a list would otherwise grow without end.
const factDepth = 5

func tagged(tags summary.Tag, truth summary.Truth) *fact {
	if tags == 0 && truth == summary.Unsure {
		return nil
	}
	return &fact{tags: tags, deep: tags, truth: truth}
}

// is says whether the value itself has any of the tags.
func (f *fact) is(tags summary.Tag) bool { return f != nil && f.tags&tags != 0 }

// has says whether the value or any part of it has any of the tags.
func (f *fact) has(tags summary.Tag) bool { return f != nil && f.deep&tags != 0 }

func (f *fact) says() summary.Truth {
	if f == nil {
		return summary.Unsure
	}
	return f.truth
}

func (f *fact) clone() *fact {
	if f == nil {
		return &fact{}
	}
	c := *f
	return &c
}

func (f *fact) plus(tags summary.Tag) *fact {
	if tags == 0 {
		return f
	}
	c := f.clone()
	c.tags, c.deep = c.tags|tags, c.deep|tags
	return c
}

func (f *fact) saying(truth summary.Truth) *fact {
	if f.says() == truth {
		return f
	}
	c := f.clone()
	c.truth = truth
	return c
}

func (f *fact) from(origin *ssa.Value) *fact {
	if f == nil {
		return nil
	}
	c := f.clone()
	c.origin = origin
	return c
}

func (f *fact) at(step int) *fact {
	if f != nil {
		for _, p := range f.parts {
			if p.step == step {
				return p.fact
			}
		}
	}
	return nil
}

// with returns f with one part replaced, or removed if child is nil.
func (f *fact) with(step int, child *fact) *fact {
	if child == nil && f.at(step) == nil {
		return f
	}
	c := f.clone()
	c.parts = slices.DeleteFunc(slices.Clone(c.parts), func(p part) bool { return p.step == step })
	if child != nil {
		if child.depth() >= factDepth {
			child = child.flat(^summary.Tag(0))
		}
		i, _ := slices.BinarySearchFunc(c.parts, step, func(p part, step int) int { return p.step - step })
		c.parts = slices.Insert(c.parts, i, part{step, child})
	}
	c.deep = c.tags
	for _, p := range c.parts {
		c.deep |= p.fact.deep
	}
	if c.deep == 0 && c.truth == summary.Unsure && len(c.parts) == 0 {
		return nil
	}
	return c
}

func (f *fact) depth() int {
	deepest := 0
	for _, p := range f.parts {
		deepest = max(deepest, p.fact.depth())
	}
	return deepest + 1
}

// within returns a fact that has f at the end of path.
func (f *fact) within(path []int) *fact {
	for _, step := range slices.Backward(path) {
		f = (*fact)(nil).with(step, f)
	}
	return f
}

// find returns f or the first part of it that has one of the tags.
func (f *fact) find(tags summary.Tag) *fact {
	if !f.has(tags) {
		return nil
	}
	if f.is(tags) {
		return f
	}
	for _, p := range f.parts {
		if found := p.fact.find(tags); found != nil {
			return found
		}
	}
	return nil
}

// flat returns a fact without parts that has those of the tags that f has anywhere.
func (f *fact) flat(tags summary.Tag) *fact {
	found := f.find(tags)
	if found == nil {
		return nil
	}
	return &fact{tags: f.deep & tags, deep: f.deep & tags, origin: found.origin}
}

// join returns a fact with the tags and parts of both.
func join(f, g *fact) *fact {
	if f == nil {
		return g
	}
	if g == nil {
		return f
	}
	c := f.plus(g.tags).clone()
	c.constant = nil
	if c.usual != g.usual {
		c.usual = summary.Unsure
	}
	if c.truth != g.truth {
		c.truth = summary.Unsure
	}
	if c.origin == nil || g.origin != nil && g.origin.ID < c.origin.ID {
		c.origin = g.origin
	}
	for _, p := range g.parts {
		c = c.with(p.step, join(c.at(p.step), p.fact))
	}
	return c
}

func (f *fact) equal(g *fact) bool {
	if f == g || f == nil || g == nil {
		return f == g
	}
	return f.tags == g.tags && f.truth == g.truth && f.usual == g.usual && f.origin == g.origin && f.wrapper == g.wrapper &&
		(f.constant == nil) == (g.constant == nil) && (f.constant == nil || f.constant.ExactString() == g.constant.ExactString()) &&
		slices.EqualFunc(f.parts, g.parts, func(p, q part) bool { return p.step == q.step && p.fact.equal(q.fact) })
}
