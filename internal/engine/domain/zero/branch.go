package zero

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

func (r *run) branch(p *path, v *ssa.Value) {
	cond := v.Args[0]
	a, truth := p.Value(cond), p.Truth(cond)
	for i := range v.Block.Succs {
		taken, next := summary.TruthOf(i == 0), *p
		if truth == -taken {
			continue
		}
		if a.Is(missed) && a.Otherwise() != taken {
			r.open(&next, control.Edge{Block: v.Block, Taken: i}, a)
		}
		if truth == summary.Unsure {
			next.Assume(cond, taken, v.Block.Order+1)
		}
		r.Follow(&next, i)
	}
}

func (r *run) open(p *path, e control.Edge, cond *value.Value) {
	if cond.Origin() == nil || cond.Origin().Node == nil {
		return
	}
	p.opened = true
	if o := (opening{e, cond.Origin(), cond.Labels() & (missed | oneSided)}); !slices.Contains(r.openings, o) {
		r.openings = append(r.openings, o)
	}
}

// iterate skips a loop over an empty payload, and takes the one turn that meets the missing member of a collection.
func (r *run) iterate(p *path, v *ssa.Value) bool {
	switch a := p.Value(v.Args[0]); {
	case isZero(a):
		r.Follow(p, 1)
	case a.Is(missed) && a.Otherwise() == summary.False:
		r.open(p, control.Edge{Block: v.Block}, a) // the missing value has added to the list
		return true
	case !a.At(summary.Member).Has(label.Holds):
		return true
	default:
		p.inLoop = !p.inLoop
		r.Follow(p, control.Successor(summary.TruthOf(p.inLoop)))
	}
	return false
}

// Phi implements [solve.Domain]. An opening has chosen the operand if its other side brings another.
func (r *run) Phi(p *path, phi, arg *ssa.Value) *value.Value {
	from, a := r.Block(), p.Value(arg)
	if phi.Block.Order <= from.Order {
		a = withoutConstants(a)
	}
	if a.Has(label.Payload) && p.testedNull {
		return withoutIdleZeros(a, phi, arg)
	}
	if a.Has(label.Holds|missed) || !p.opened {
		return a
	}
	for _, o := range slices.Backward(r.openings) {
		region := r.Region(o.Edge)
		onItsSide := r.OnTakenSide(o.Edge, from) || from == o.Block && phi.Block == o.Target()
		if !onItsSide || r.OnOtherSide(region, from) && from != o.Target() {
			continue
		}
		if others := r.OtherOperands(region, phi, arg); len(others) > 0 && !r.IsOneObject(phi) {
			return r.chosenBy(p, o, arg, others)
		}
	}
	return a
}

// chosenBy returns the value of an operand that an opening has chosen, if it is clear how it differs from the others.
func (r *run) chosenBy(p *path, o opening, arg *ssa.Value, others []*ssa.Value) *value.Value {
	a := o.value().Plus(label.Dependent)
	anyOther := func(test func(*ssa.Value) bool) bool {
		return slices.ContainsFunc(others, func(v *ssa.Value) bool { return ssa.Any(v.Leaves(), test) })
	}
	switch {
	case slices.ContainsFunc(r.source.watches, func(w *preset.Watch) bool { return concerns(w, a) && r.choosesYield(w, arg, others) }):
		return a.Plus(label.Harmful)
	case r.Index.Model(arg.Type) != nil:
		return nil
	case arg.Value() != nil:
		return being(a, arg.Value())
	case p.Truth(arg) != summary.Unsure:
		return a.WithTruth(p.Truth(arg))
	case grows(arg):
		return a.WithOtherwise(summary.False)
	case anyOther(grows):
		return a.WithOtherwise(summary.True)
	case anyOther(func(v *ssa.Value) bool { return v.IsBool() && v.IsZero() }):
		return a.WithOtherwise(summary.False)
	}
	return nil
}

// grows says whether v raises a flag, or adds to a count or a list.
func grows(v *ssa.Value) bool {
	return v.Op == ssa.Insert || index.IsIncrement(v) || v.IsBool() && !v.IsZero()
}

// choosesYield says whether arg, or a field that it was given, may be the constant that a watch forbids, where one of the others need not be.
func (r *run) choosesYield(w *preset.Watch, arg *ssa.Value, others []*ssa.Value) bool {
	isYield := func(v *ssa.Value) bool { return r.isYield(w, v) }
	built := func(v *ssa.Value) bool { return v.Op == ssa.Phi || v.Op == ssa.Update || v.Op == ssa.Ref }
	if w.Sink.Yields == "" || !ssa.Any(arg.Inputs(func(v *ssa.Value) bool { return !built(v) }), isYield) {
		return false
	}
	return slices.ContainsFunc(others, func(other *ssa.Value) bool {
		return !ssa.All(other.Leaves(), func(v *ssa.Value) bool { return isYield(v) || v.Op == ssa.Update && isYield(v.Args[1]) })
	})
}

func (r *run) isYield(w *preset.Watch, v *ssa.Value) bool {
	if !v.IsConstant(w.Sink.Yields) {
		return false
	}
	m := r.Index.Model(v.Type)
	return m != nil && m.Preset == r.source.Model.Preset
}
