package flow

import (
	"go/token"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// omission says whether arg is an aggregate that the known side would have added to, and of which kind.
func (r *run) omission(g *region, phi, arg *ssa.Value, rivals []*ssa.Value) summary.Tag {
	carriedRound := arg.Op == ssa.Phi && arg.Block.IsHeader() && arg.Block.Loop.Contains(g.block) && arg.Block.Loop.Contains(phi.Block)
	if r.kind(phi).Signals() && carriedRound {
		return tally
	}
	var tags summary.Tag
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
func (r *run) accumulation(g *region, v, base *ssa.Value) (steps []*ssa.Value, adds bool) {
	known, reached, plain := r.knownSide(g), false, false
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
		case !known.Has(v.Block.Order) || v.Block.Order <= g.block.Order:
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
			if v.Op == ssa.Binary && v.Args[1] == base {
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
func (r *run) aggregateKind(g *region, steps []*ssa.Value) summary.Tag {
	for _, step := range steps {
		if r.isDerived(step) && !index.IsIncrement(step) || r.underPayload(g, step.Block) ||
			!index.IsIncrement(step) && step.Op != ssa.Const && step.Op != ssa.Insert && step.Op != ssa.Mutated {
			return partial
		}
	}
	return tally
}

// leaveLoops marks the aggregates of a loop that the abstention cuts short.
func (r *run) leaveLoops(s *state, from, to *ssa.Block) {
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
						s.bind(phi, tagged(r.aggregateKind(g, steps), summary.Unsure).from(phi))
					}
				}
			}
		}
	}
}

func (r *run) addsOnKnownSide(g *region, steps []*ssa.Value) bool {
	return slices.ContainsFunc(steps, func(v *ssa.Value) bool { return r.isDerived(v) || r.knownSide(g).Has(v.Block.Order) })
}

// isInduction says whether a loop's phi is stepped by its post statement.
func isInduction(phi *ssa.Value) bool {
	for slot, arg := range phi.Args {
		if arg.Op == ssa.Binary && arg.Args[0] == phi && arg.Block == phi.Block.Preds[slot] {
			return true
		}
	}
	return false
}
