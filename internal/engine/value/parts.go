package value

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// maxSize bounds the parts of a part. Nesting "Pair{x, x}" thirty times would otherwise make a billion.
const maxSize = 1024

// Parts returns the parts that are related to the source. The caller must not change the list.
func (a *Value) Parts() []Part { return a.read().parts }

// At returns one part.
func (a *Value) At(step int) *Value {
	for _, p := range a.Parts() {
		if p.Step == step {
			return p.Value
		}
	}
	return nil
}

// With returns the value with one part replaced, or removed if part is nil.
func (a *Value) With(step int, part *Value) *Value {
	if part == nil && a.At(step) == nil {
		return a
	}
	c := a.clone()
	c.parts = slices.DeleteFunc(slices.Clone(c.parts), func(p Part) bool { return p.Step == step })
	if part != nil {
		if part.size > maxSize {
			part = part.Truncate(1)
		}
		i, _ := slices.BinarySearchFunc(c.parts, step, func(p Part, step int) int { return p.Step - step })
		c.parts = slices.Insert(c.parts, i, Part{step, part})
	}
	c.deep, c.size = c.labels, 0
	for _, p := range c.parts {
		c.deep, c.size = c.deep|p.Value.deep, c.size+1+p.Value.size
	}
	if c.deep == 0 && c.truth == summary.Unsure && len(c.parts) == 0 {
		return nil
	}
	return c
}

// Truncate collapses what lies deeper than the given number of levels, the value itself being the first.
// A loop or a recursion that builds a linked list would otherwise grow its value without end.
func (a *Value) Truncate(levels int) *Value {
	if a == nil || int(a.size) < levels {
		return a
	}
	if levels <= 1 {
		return a.Flat(label.All).Plus(label.Collapsed)
	}
	for _, p := range a.parts {
		if cut := p.Value.Truncate(levels - 1); cut != p.Value {
			a = a.With(p.Step, cut)
		}
	}
	return a
}

// Depth counts the levels of the value: 1 if it has no parts.
func (a *Value) Depth() int {
	deepest := 0
	for _, p := range a.Parts() {
		deepest = max(deepest, p.Value.Depth())
	}
	return deepest + 1
}

// Within returns a value that has a at the end of the path.
func (a *Value) Within(path ...int) *Value {
	for _, step := range slices.Backward(path) {
		a = (*Value)(nil).With(step, a)
	}
	return a
}

// Find returns the value, or else its first part, that itself has one of the labels.
func (a *Value) Find(labels label.Set) *Value {
	for a.Has(labels) && !a.Is(labels) {
		a = a.parts[slices.IndexFunc(a.parts, func(p Part) bool { return p.Value.Has(labels) })].Value
	}
	if !a.Has(labels) {
		return nil
	}
	return a
}

// PathTo returns the steps to the first part that has one of the labels, or nil.
func (a *Value) PathTo(labels label.Set) []int {
	for _, p := range a.Parts() {
		if p.Value.Is(labels) {
			return []int{p.Step}
		}
		if p.Value.Has(labels) {
			return append([]int{p.Step}, p.Value.PathTo(labels)...)
		}
	}
	return nil
}

// Flat returns a value without parts, with those of the labels that a has anywhere.
func (a *Value) Flat(labels label.Set) *Value {
	found := a.Find(labels)
	if found == nil {
		return nil
	}
	return &Value{labels: a.deep & labels, deep: a.deep & labels, origin: found.origin}
}
