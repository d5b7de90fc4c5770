package flow

import (
	"go/token"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
)

// omission says whether arg is an aggregate that the known side would have added to, and of which kind.
func (r *run) omission(g *region, phi, arg *ir.Value, rivals []*ir.Value) contract.Tag {
	carriedRound := arg.Op == ir.Phi && arg.Block.IsHeader() && arg.Block.Loop.Contains(g.block) && arg.Block.Loop.Contains(phi.Block)
	if r.kind(phi).Signals() && carriedRound {
		return tally
	}
	var tags contract.Tag
	for _, rival := range rivals {
		if steps, ok := r.accumulation(g, rival, arg); ok || carriedRound {
			tags |= r.aggregateKind(g, steps)
		}
	}
	if tags&partial != 0 {
		return partial
	}
	return tags
}

// accumulation returns the steps by which the known side makes v, and whether they add to base.
func (r *run) accumulation(g *region, v, base *ir.Value) (steps []*ir.Value, adds bool) {
	known, reached, plain := r.knownSide(g), false, false
	seen := map[*ir.Value]bool{}
	var walk func(v *ir.Value)
	walk = func(v *ir.Value) {
		if seen[v] {
			return
		}
		seen[v] = true
		switch {
		case v == base:
			reached = true
		case !known.Has(v.Block.Order) || v.Block.Order <= g.block.Order:
			plain = true
		case v.Op == ir.Phi:
			for _, arg := range v.Args {
				walk(arg)
			}
		case v.Op == ir.Update:
			steps = append(steps, v.Args[1])
			adds = adds || isAddition(v.Args[1])
			walk(v.Args[0])
		case isAddition(v):
			steps, adds = append(steps, v), true
			walk(v.Args[0])
			if v.Op == ir.Binary && v.Args[1] == base {
				reached = true
			}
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

func isAddition(v *ir.Value) bool {
	switch v.Op {
	case ir.Insert, ir.Concat, ir.Mutated:
		return true
	case ir.Binary:
		return v.Token == token.ADD || v.Token == token.SUB || v.Index == 1
	}
	return false
}

// aggregateKind tells a count of the work done from an aggregate of what the payloads say.
func (r *run) aggregateKind(g *region, steps []*ir.Value) contract.Tag {
	for _, step := range steps {
		if r.isDerived(step) && !model.IsIncrement(step) || r.underPayload(g, step.Block) ||
			!model.IsIncrement(step) && step.Op != ir.Const && step.Op != ir.Insert && step.Op != ir.Mutated {
			return partial
		}
	}
	return tally
}

// leaveLoops marks the aggregates of a loop that the abstention cuts short.
func (r *run) leaveLoops(s *state, from, to *ir.Block) {
	g := s.region
	if g == nil || s.loop != nil || r.source.world == unknownEffect {
		return
	}
	for loop := from.Loop; loop != nil && !loop.Contains(to); loop = loop.Parent {
		if !loop.Contains(g.block) {
			continue
		}
		for _, phi := range loop.Header.Phis {
			if f := r.fact(s, phi); f != nil || r.kind(phi).Signals() || !phi.LiveIn(to) || isInduction(phi) || r.isOneObject(phi) {
				continue
			}
			for slot, next := range phi.Args {
				if loop.Contains(loop.Header.Preds[slot]) && r.continues(g, loop) {
					if steps, _ := r.accumulation(g, next, phi); len(steps) > 0 && r.addsOnKnownSide(g, steps) {
						s.bind(phi, tagged(r.aggregateKind(g, steps), contract.Unsure).from(phi))
					}
				}
			}
		}
	}
}

func (r *run) addsOnKnownSide(g *region, steps []*ir.Value) bool {
	return slices.ContainsFunc(steps, func(v *ir.Value) bool { return r.isDerived(v) || r.knownSide(g).Has(v.Block.Order) })
}

// isInduction says whether a loop's phi is stepped by its post statement.
func isInduction(phi *ir.Value) bool {
	for slot, arg := range phi.Args {
		if arg.Op == ir.Binary && arg.Args[0] == phi && arg.Block == phi.Block.Preds[slot] {
			return true
		}
	}
	return false
}
