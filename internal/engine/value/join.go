package value

import (
	"go/constant"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Join returns a value with the labels and parts of both. It keeps a truth only if both agree on it.
// Nil is the identity: an operand that is unrelated to the source adds nothing.
func Join(a, b *Value) *Value {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	c := a.clone()
	c.labels, c.deep, c.constant = c.labels|b.labels, c.deep|b.labels, nil
	if c.otherwise != b.otherwise {
		c.otherwise = summary.Unsure
	}
	if c.truth != b.truth {
		c.truth = summary.Unsure
	}
	if c.origin == nil || b.origin != nil && b.origin.ID < c.origin.ID {
		c.origin = b.origin
	}
	for _, p := range b.parts {
		c = c.With(p.Step, Join(c.At(p.Step), p.Value))
	}
	return c
}

// Widen returns one value to stand for what an SSA value is on two paths.
// It keeps whatever is wrong on either path, and holds the abstention only if both do.
// So widening can add a finding, and loses none.
func Widen(a, b *Value) *Value {
	// The side that does not hold it stays whole. If it lost anything, a third path could bring that back, and a loop would never settle.
	const wrong = label.Unguarded | label.Tainted
	switch holdsA, holdsB := a.Has(label.Holds), b.Has(label.Holds); {
	case holdsA && !holdsB:
		a = a.Flat(wrong)
	case holdsB && !holdsA:
		b = b.Flat(wrong)
	}
	return cover(a, b)
}

// cover is [Join] for which nil is no identity: a truth that only one path knows is not known, at any depth.
func cover(a, b *Value) *Value {
	if a.Equal(b) {
		return a
	}
	c := Join(a.read(), b.read())
	for _, p := range c.parts {
		c = c.With(p.Step, cover(a.At(p.Step), b.At(p.Step)))
	}
	return c
}

// Equal says whether two values say the same.
func (a *Value) Equal(b *Value) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	sameFacts := a.labels == b.labels && a.truth == b.truth && a.otherwise == b.otherwise
	return sameFacts && a.origin == b.origin && a.wrapper == b.wrapper && sameConstant(a.constant, b.constant) &&
		slices.EqualFunc(a.parts, b.parts, func(p, q Part) bool { return p.Step == q.Step && p.Value.Equal(q.Value) })
}

func sameConstant(x, y constant.Value) bool {
	if x == nil || y == nil {
		return x == nil && y == nil
	}
	return x.ExactString() == y.ExactString()
}
