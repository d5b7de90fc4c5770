package track

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// A memberCursor says which member of a collection that holds the abstention a loop is at.
// The loop is taken to meet that member on its first turn.
type memberCursor struct {
	loop      *ssa.Value
	firstTurn bool
	single    bool // a test has shown that the collection has no other member
}

// visit notes a turn of a loop, and says whether it is the first.
func (c *memberCursor) visit(loop *ssa.Value) bool {
	c.loop, c.firstTurn = loop, c.loop != loop
	return c.firstTurn
}

// isAt says whether an element that is read is the one that holds the abstention.
func (c *memberCursor) isAt(read *ssa.Value) bool {
	if hasConstantIndex(read) {
		return c.single
	}
	return c.firstTurn || read.Op == ssa.Elem && (c.loop == nil || read.Block.Loop == nil)
}

func hasConstantIndex(read *ssa.Value) bool {
	return read.Op == ssa.Elem && read.Args[1].Op == ssa.Const
}

func (r *Run[S]) insert(p *Path[S], v *ssa.Value, base *value.Value) *value.Value {
	member := p.Value(v.Args[1])
	if len(v.Args) > 2 {
		r.useKey(p, v, v.Args[2])
		member = value.Join(member, p.Value(v.Args[2]).Flat(label.Holds))
	}
	if v.WritesShared() && !member.Has(label.Holds) {
		return base
	}
	if base.Is(label.Payload) {
		base = r.domain.Use(p, v, v.Args[0], summary.Consumed)
	}
	a := base
	if v.Op == ssa.Concat {
		a = value.Join(base, member)
	} else if member != nil {
		a = base.With(summary.Member, value.Join(base.At(summary.Member), member))
	}
	if member.Has(label.Holds) {
		r.domain.Handled(p, v, Collected)
	}
	switch {
	case a.Has(label.Holds | label.Text):
		return a.WithTruth(summary.True)
	case a.Truth() == summary.False:
		return a.WithTruth(summary.Unsure)
	}
	return a
}

func (r *Run[S]) useKey(p *Path[S], v, key *ssa.Value) {
	as := summary.Computed
	if _, isMap := v.Args[0].Type.Underlying().(*types.Map); isMap {
		as = summary.Compared
	}
	r.domain.Use(p, v, key, as)
}

// member returns the value of what is read from a collection or a channel.
func (r *Run[S]) member(p *Path[S], v *ssa.Value, container *value.Value) *value.Value {
	var a *value.Value
	if v.Op == ssa.Elem {
		a = r.lookUp(p, v, container)
	}
	kept := label.Inherited | label.Unguarded | label.Text
	if !hasConstantIndex(v) {
		kept &^= label.Partial | label.Tally // the loop over it is what uses it
		if container.Truth() == summary.True {
			kept &^= label.Dependent | label.Count
		}
	}
	a = value.Join(a, value.Of(container.Labels()&kept).From(container.Origin()))
	switch member, from := container.At(summary.Member), v.Args[0]; {
	case !member.Has(label.Holds):
		a = value.Join(a, member)
	case index.IsChannel(from.Type):
		// An error that comes out of a channel is not taken to carry, but it is no nil.
		if r.Index.Kind(from.Type.Underlying().(*types.Chan).Elem()) == index.Error {
			a = value.New(0, summary.True)
		}
	case r.Kind(from) == index.Outcomes || r.Source.Recordless():
		if !hasConstantIndex(v) {
			r.domain.Handled(p, v, Delegated)
		}
	case p.members.isAt(v):
		a = member
	}
	return a.Within(v.MemberPath()...)
}

// lookUp applies the key of m[key], and returns what the element inherits from it.
func (r *Run[S]) lookUp(p *Path[S], v *ssa.Value, container *value.Value) *value.Value {
	key := v.Args[1]
	r.useKey(p, v, key)
	a := p.Value(key)
	if r.Kind(key) == index.Abstention && a.Is(label.Holds) && v.IsLoaded() {
		r.Raise(p, event.Inspect{Instr: v, Operand: key, By: event.Comparison})
	}
	if a.Is(label.Text) && v.IsLoaded() && !isRewritten(v) {
		r.Raise(p, event.Inspect{Instr: v, Operand: key, By: event.Parsing})
	}
	if container.Has(label.Holds) {
		return nil
	}
	inherited := a.Flat(label.Inherited &^ (label.Tally | label.Advanced))
	if index.IsBasic(v.Type, types.IsNumeric) {
		return inherited.Flat(label.Inherited &^ label.Category) // weights[abs.Class()] is no metric's label
	}
	return inherited
}

// isRewritten says whether a member is read in order to be stored again, as in m[k]++.
func isRewritten(v *ssa.Value) bool {
	return slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool { return use.Op == ssa.Store && use.Args[2] == v })
}

func (r *Run[S]) length(v *ssa.Value, x *value.Value) *value.Value {
	list := v.Args[0]
	grewOnTest := x.Is(label.Dependent) && x.Truth() == summary.True && !index.IsText(list.Type)
	switch {
	case x.Is(label.Unguarded):
		return x.Flat(label.Unguarded | label.Dependent)
	case x.Has(label.Holds) && r.Kind(list).Signals(), grewOnTest:
		return value.New(label.Count, summary.True).From(v)
	case x.Is(label.Detail) && r.Kind(list) == index.Abstentions:
		return value.Of(label.Count).From(v)
	case x.Has(label.Holds | label.Text):
		return value.New(0, summary.True)
	}
	return value.Of(x.Labels() & label.Inherited).From(x.Origin())
}

// iterate follows the edges of a Range.
func (r *Run[S]) iterate(p *Path[S], v *ssa.Value) {
	over := v.Args[0]
	switch a := p.Value(over); {
	case a.Is(label.Unguarded):
		r.domain.Use(p, v, over, summary.Consumed)
	case a.Has(label.Holds) && (r.Kind(over) == index.Outcomes || r.Source.Recordless() || a.At(summary.Member) == nil):
		if readsMembers(v) {
			r.domain.Handled(p, v, Delegated)
		}
	case a.Has(label.Holds), a.Is(label.Dependent|label.Count) && a.Truth() == summary.True:
		if !p.members.visit(v) {
			break
		}
		// The body of "for _, abs := range abstentions" runs only because there is one.
		isTest := !a.Has(label.Holds) || r.Kind(over) == index.Abstentions && !testsMembers(v)
		if isTest && !p.Region.IsOpen() && !p.Lapsed {
			p.Region.Region = r.Region(control.Edge{Block: v.Block})
		}
		r.Follow(p, 0)
		return
	case a.Is(label.Partial | label.Tally):
		r.taint(p, v, a)
		if index.IsChannel(over.Type) {
			p.Branch.OnPartial = false // its members are independent items
		}
	}
	r.Follow(p, 0)
	r.Follow(p, 1)
}

// testsMembers says whether a loop expects nils among the members, or leaves it to others to read them.
func testsMembers(loop *ssa.Value) bool {
	return slices.ContainsFunc(loop.Block.Succs[0].To.Instrs[0].Uses, func(member *ssa.Value) bool {
		return slices.ContainsFunc(member.Uses, func(use *ssa.Value) bool {
			return use.NilTest() == member || use.Op == ssa.Elem && use.Args[0].Same == loop.Args[0].Same
		})
	})
}

func readsMembers(loop *ssa.Value) bool {
	return slices.ContainsFunc(loop.Block.Succs[0].To.Instrs, func(v *ssa.Value) bool { return v.Op == ssa.Next && len(v.Uses) > 0 })
}
