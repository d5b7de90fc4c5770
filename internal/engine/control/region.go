package control

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A Region is the code that is control-dependent on an edge: from the edge to the block where the sides of the branch meet.
//
//	if abs != nil {
//		n = 5 // the taken side
//	} else {
//		use(n) // the other side
//	}
//	return n // Until
type Region struct {
	Edge
	Until *ssa.Block // nil if the sides never meet
	other *ssa.Set
}

// Region returns the region of an edge. It is the same pointer each time.
func (g *Graph) Region(e Edge) *Region {
	if g.regions[e] == nil {
		if g.regions == nil {
			g.regions = map[Edge]*Region{}
		}
		region := &Region{Edge: e}
		if slices.ContainsFunc(e.Others(), (*ssa.Block).Returns) {
			region.Until = e.Block.Ipdom
		}
		g.regions[e] = region
	}
	return g.regions[e]
}

// OnOtherSide says whether the other side of the branch reaches b before the sides meet.
func (g *Graph) OnOtherSide(region *Region, b *ssa.Block) bool {
	return g.otherSide(region).Has(b.Order)
}

// OnTakenSide says whether an edge of a two-way branch leads to b before the sides meet.
func (g *Graph) OnTakenSide(e Edge, b *ssa.Block) bool {
	return g.OnOtherSide(g.Region(Edge{e.Block, 1 - e.Taken}), b)
}

func (g *Graph) otherSide(region *Region) *ssa.Set {
	if region.other != nil {
		return region.other
	}
	region.other = ssa.NewSet(len(g.Func.Blocks))
	steps := 0
	for work := region.Others(); len(work) > 0; steps++ {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b != region.Until && b != region.Block && region.other.Add(b.Order) {
			for _, e := range b.Succs {
				work = append(work, e.To)
			}
		}
	}
	g.Budget -= steps / 16
	return region.other
}

// OtherSideHas says whether the other side has an instruction that passes the test.
func (g *Graph) OtherSideHas(region *Region, test func(*ssa.Value) bool) bool {
	other := g.otherSide(region)
	for _, b := range g.Func.Blocks[region.Block.Order:] {
		if other.Has(b.Order) && slices.ContainsFunc(b.Instrs, test) {
			return true
		}
	}
	return false
}

// OtherSideContinues says whether the other side goes round the loop too.
// If it does not, the loop repeats only on the taken side, as a retry does.
func (g *Graph) OtherSideContinues(region *Region, loop *ssa.Loop) bool {
	if region.Until != nil && loop.Contains(region.Until) {
		return true
	}
	seen := ssa.NewSet(len(g.Func.Blocks))
	for work := region.Others(); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b == loop.Header {
			return true
		}
		if loop.Contains(b) && seen.Add(b.Order) {
			for _, e := range b.Succs {
				work = append(work, e.To)
			}
		}
	}
	return false
}

// Decides says whether the instruction v runs because the region's edge was taken. It does not if the other side
// runs it too, or the same statement, on every path but those that leave with a failure of their own:
//
//	if abs != nil {
//		requests++ // not decided by the test
//		return abs.Err()
//	}
//	requests++
func (g *Graph) Decides(region *Region, v *ssa.Value) bool {
	seen := ssa.NewSet(len(g.Func.Blocks))
	met := false
	for work := region.Others(); len(work) > 0; g.Budget-- {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case b == v.Block || slices.ContainsFunc(b.Instrs, func(w *ssa.Value) bool { return sameAction(v, w) }):
			met = true
		case b == region.Until || b.IsHeader() && b.Loop.Contains(region.Block):
			return true
		case seen.Add(b.Order):
			failure := g.FailureEdge(b)
			for i, e := range b.Succs {
				if i != failure {
					work = append(work, e.To)
				}
			}
		}
	}
	return !met
}

func sameAction(v, w *ssa.Value) bool {
	if v.Op != w.Op {
		return false
	}
	switch v.Op {
	case ssa.Store:
		return slices.Equal(v.Place.Objects, w.Place.Objects) && (ssa.Equal(v.Args[1], w.Args[1]) || sameMove(v, w))
	case ssa.Send, ssa.Call:
		return (v.Op == ssa.Send || v.Site.Callee == w.Site.Callee) && slices.EqualFunc(v.Args, w.Args, SameObject)
	}
	return false
}

// sameMove says whether two stores change a number by the same step, as two n++ do.
func sameMove(v, w *ssa.Value) bool {
	x, y := v.Args[1], w.Args[1]
	return index.Moves(v) && index.Moves(w) && sameOperator(x, y) && ssa.Equal(x.Args[1], y.Args[1])
}

func sameOperator(x, y *ssa.Value) bool {
	return x.Op == ssa.Binary && y.Op == ssa.Binary && x.Token == y.Token
}
