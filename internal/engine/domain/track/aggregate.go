package track

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// omission says whether arg is an aggregate that the other side would have added to, and of which kind:
//
//	if abs != nil {
//		continue
//	}
//	sum += n // label.Partial
//	done++   // label.Tally
func (r *Run[S]) omission(region *control.Region, phi, arg *ssa.Value, others []*ssa.Value) label.Set {
	loop := arg.Block.Loop
	carriedRound := arg.Op == ssa.Phi && arg.Block.IsHeader() && loop.Contains(region.Block) && loop.Contains(phi.Block)
	if r.Kind(phi).Signals() && carriedRound {
		return label.Tally
	}
	var labels label.Set
	for _, other := range others {
		if steps, adds := r.accumulation(region, other, arg); adds || carriedRound {
			labels |= r.aggregateKind(region, steps)
		}
	}
	if labels&label.Partial != 0 {
		return label.Partial
	}
	return labels
}

// accumulation returns the steps by which the other side makes v, and whether they add to base.
func (r *Run[S]) accumulation(region *control.Region, v, base *ssa.Value) (steps []*ssa.Value, adds bool) {
	reached, plain := false, false
	seen := map[*ssa.Value]bool{}
	var walk func(v *ssa.Value)
	walk = func(v *ssa.Value) {
		if seen[v] {
			return
		}
		seen[v] = true
		switch {
		case v == base:
			reached = true
		case !r.OnOtherSide(region, v.Block) || v.Block.Order <= region.Block.Order:
			plain = true
		case v.Op == ssa.Phi:
			for _, arg := range v.Args {
				walk(arg)
			}
		case v.Op == ssa.Update:
			steps = append(steps, v.Args[1])
			adds = adds || isAddition(v.Args[1])
			walk(v.Args[0])
		case isAddition(v):
			steps, adds = append(steps, v), true
			walk(v.Args[0])
			reached = reached || v.Op == ssa.Binary && v.Args[1] == base
		default:
			steps = append(steps, v)
		}
	}
	walk(v)
	if plain && len(steps) == 0 {
		steps = append(steps, v)
	}
	return steps, adds && reached
}

func isAddition(v *ssa.Value) bool {
	switch v.Op {
	case ssa.Insert, ssa.Concat, ssa.Mutated:
		return true
	case ssa.Binary:
		return v.Token == token.ADD || v.Token == token.SUB || v.MinMax
	}
	return false
}

// aggregateKind tells a count of the work done from an aggregate of what the payloads say.
func (r *Run[S]) aggregateKind(region *control.Region, steps []*ssa.Value) label.Set {
	for _, step := range steps {
		listsItem := step.Op == ssa.Const || step.Op == ssa.Insert || step.Op == ssa.Mutated
		onlyCounts := index.IsIncrement(step) || listsItem && !r.IsDerived(step)
		if !onlyCounts || r.UnderPayload(region, step.Block) {
			return label.Partial
		}
	}
	return label.Tally
}

// Depart labels the aggregates of a loop that the abstention cuts short:
//
//	for _, o := range scores {
//		n, abs := o.Get()
//		if abs != nil {
//			break
//		}
//		sum += n
//	}
func (r *Run[S]) Depart(p *Path[S], e control.Edge) {
	region := p.Region.Region
	if region == nil || p.Region.Loop != nil {
		return
	}
	for loop := e.Block.Loop; loop != nil && !loop.Contains(e.Target()); loop = loop.Parent {
		if !loop.Contains(region.Block) {
			continue
		}
		for _, phi := range loop.Header.Phis {
			if p.Value(phi) == nil && phi.LiveIn(e.Target()) && r.mayAggregate(phi) {
				r.cutShort(p, loop, phi)
			}
		}
	}
}

func (r *Run[S]) mayAggregate(phi *ssa.Value) bool {
	return !r.Kind(phi).Signals() && !isInduction(phi) && !r.IsOneObject(phi) && !isHiddenFlag(phi)
}

// isHiddenFlag recognises a Boolean that stands for no variable, such as the one that says whether a defer statement has run.
func isHiddenFlag(phi *ssa.Value) bool {
	return phi.Object == nil && index.IsBasic(phi.Type, types.IsBoolean)
}

func (r *Run[S]) cutShort(p *Path[S], loop *ssa.Loop, phi *ssa.Value) {
	region := p.Region.Region
	onlyIfKnown := func(step *ssa.Value) bool { return r.IsDerived(step) || r.OnOtherSide(region, step.Block) }
	for slot, next := range phi.Args {
		if loop.Contains(loop.Header.Preds[slot]) && r.OtherSideContinues(region, loop) {
			if steps, _ := r.accumulation(region, next, phi); slices.ContainsFunc(steps, onlyIfKnown) {
				p.Bind(phi, value.Of(r.aggregateKind(region, steps)).From(phi))
			}
		}
	}
}

// isInduction says whether a loop's phi is stepped by its post statement, as i is by i++.
func isInduction(phi *ssa.Value) bool {
	for slot, arg := range phi.Args {
		if arg.Op == ssa.Binary && arg.Args[0] == phi && arg.Block == phi.Block.Preds[slot] {
			return true
		}
	}
	return false
}
