package ssa

import (
	"errors"
	"fmt"
	"slices"
)

// Verify checks what the solver relies on: the blocks and the values are numbered in order, edges and uses are recorded
// at both ends, a branch ends its block, and a phi has an operand for each predecessor.
func (f *Func) Verify() error {
	var errs []error
	fail := func(format string, args ...any) { errs = append(errs, fmt.Errorf(format, args...)) }
	for i, b := range f.Blocks {
		if b.Order != i {
			fail("block %d has the order %d", i, b.Order)
		}
		verifyEdges(b, fail)
		for _, phi := range b.Phis {
			if phi.Op != Phi || phi.Block != b || len(phi.Args) != len(b.Preds) {
				fail("%s in %s is no phi with an operand for each predecessor", phi, b)
			}
		}
		for j, v := range b.Instrs {
			if v.Block != b || v.Floats() || v.Op == Phi {
				fail("%s does not belong in %s", v.Instruction(), b)
			}
			if succs, ends := successors[v.Op]; ends && (j != len(b.Instrs)-1 || len(b.Succs) != succs) {
				fail("%s does not end %s with %d successors", v.Instruction(), b, succs)
			}
		}
	}
	for i, v := range f.Values {
		if v.ID != i || v.Same == nil || v.Type == nil {
			fail("value %d has the ID %d, or lacks its type or its value number", i, v.ID)
		}
		for _, arg := range v.Args {
			if arg.ID < 0 || arg.ID >= len(f.Values) || f.Values[arg.ID] != arg {
				fail("%s has an operand that is not in the function", v.Instruction())
			} else if !slices.Contains(arg.Uses, v) {
				fail("%s is not among the uses of %s", v.Instruction(), arg)
			}
		}
	}
	return errors.Join(errs...)
}

// successors gives the operations that end a block, with the number of edges that leave it.
var successors = map[Op]int{If: 2, Range: 2, Retry: 2, Return: 0, Panic: 0}

func verifyEdges(b *Block, fail func(string, ...any)) {
	for _, e := range b.Succs {
		if e.Slot >= len(e.To.Preds) || e.To.Preds[e.Slot] != b {
			fail("%s leads to %s, which does not list it as predecessor %d", b, e.To, e.Slot)
		}
	}
	for slot, pred := range b.Preds {
		if !slices.Contains(pred.Succs, Edge{b, slot}) {
			fail("%s lists %s as predecessor %d, which does not lead to it", b, pred, slot)
		}
	}
}
