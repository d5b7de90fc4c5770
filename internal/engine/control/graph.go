// Package control answers questions about one function's branches that do not depend on any path:
// which code a branch controls, what its other side does, and what a condition tests.
package control

import (
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A Graph is a function, with what has been worked out about its branches.
type Graph struct {
	Func  *ssa.Func
	Index *index.Index

	// Budget is the number of steps left. Every walk whose cost may grow faster than the function takes from it.
	Budget int

	// Debug asks the solver to record the blocks that each path goes through.
	Debug bool

	regions   map[Edge]*Region
	branches  map[*ssa.Value][]*ssa.Block // by the subject of their condition
	oneObject map[*ssa.Value]bool
}

// Kind classifies the type of v.
func (g *Graph) Kind(v *ssa.Value) index.Kind { return g.Index.Kind(v.Type) }

// Exhausted says whether the budget has run out.
func (g *Graph) Exhausted() bool { return g.Budget < 0 }

// An Edge is one way out of a block.
type Edge struct {
	Block *ssa.Block
	Taken int // which successor
}

// Target returns the block that the edge leads to.
func (e Edge) Target() *ssa.Block { return e.Block.Succs[e.Taken].To }

// Others returns the blocks that the other edges of the branch lead to.
func (e Edge) Others() []*ssa.Block {
	var others []*ssa.Block
	for i, succ := range e.Block.Succs {
		if i != e.Taken {
			others = append(others, succ.To)
		}
	}
	return others
}

// Successor returns which edge of an If a condition of this truth takes.
func Successor(truth summary.Truth) int { return int(1-truth) / 2 }

// GoesBack says whether the edge leads to the start of a loop, or is a goto that jumps back.
func (e Edge) GoesBack() bool { return e.Target().Order <= e.Block.Order }
