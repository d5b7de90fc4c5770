package solve

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A Trail lists the blocks that a path has entered, latest first. It is kept only for a graph that is being debugged.
// Where paths merge, the first to arrive keeps its own.
type Trail struct {
	block  *ssa.Block
	before *Trail
}

// Trail returns the blocks that the path has entered since the run started.
func (e *Env) Trail() *Trail { return e.trail }

// Blocks returns the blocks, earliest first.
func (t *Trail) Blocks() []*ssa.Block {
	var blocks []*ssa.Block
	for ; t != nil; t = t.before {
		blocks = append(blocks, t.block)
	}
	slices.Reverse(blocks)
	return blocks
}

func (e *Env) enter(block *ssa.Block) {
	if e.graph.Debug {
		e.trail = &Trail{block, e.trail}
	}
}
