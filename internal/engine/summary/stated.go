package summary

import (
	"cmp"
	"slices"
)

// Overrule puts what directives state above what is inferred.
func (c *Summary) Overrule(stated *Summary) {
	if stated == nil {
		return
	}
	if stated.Has(Effect | Idempotent | Reconciles) {
		c.Marks &^= Effect | Drains | Reconciles
		c.Effects, c.Unknown, c.Requests = stated.Effects, nil, Requests{}
	}
	if stated.Has(Effect | Adverse | Reconciles | Idempotent) {
		c.Marks &^= Pure | Quiet | Contained
	}
	if stated.Has(Adverse) {
		c.Harm = stated.Harm
	}
	if stated.Has(Boundary) {
		c.Marks &^= Carries | Responds | Predicate | Tests
		c.Gaps, c.Counts, c.Resets, c.Stores = nil, 0, 0, 0
		for i := range c.Callbacks {
			c.Callbacks[i].Charges, c.Callbacks[i].Drops = false, false
		}
	}
	c.Marks |= stated.Marks
}

// WithStated adds what the marks on an interface method or a field say to what its targets do. Either summary may be nil.
func (c *Summary) WithStated(stated *Summary) *Summary {
	if c == nil || stated == nil {
		return cmp.Or(stated, c)
	}
	d := *c
	d.Callbacks = slices.Clone(c.Callbacks)
	d.Overrule(stated)
	if stated.Has(Effect) {
		d.Effects = sortedUnion(d.Effects, c.Effects) // a direct call of a target is the same effect as this one
	}
	if stated.Has(Carries) {
		d.Marks &^= Inferred // it says more than the bodies show
	}
	return &d
}
