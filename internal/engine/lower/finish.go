package lower

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/base/gotypes"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A simplifier replaces values by simpler ones that are equal to them.
type simplifier struct {
	*builder
	forward map[*ssa.Value]*ssa.Value
	parts   map[partKey]*ssa.Value
	depth   map[*ssa.Value]int
	written map[*ssa.Value]bool // the phis that merge a written version

	bypasses map[*ssa.Value]*bypass
}

type partKey struct {
	base  *ssa.Value
	index int
}

// partDepth bounds the splitting of phis, which would not end for a pointer that walks a list.
const partDepth = 3

func (b *builder) finish() *ssa.Func {
	b.dropUnreachable()
	b.fn.Arrange(b.entry)
	s := &simplifier{
		builder: b, forward: map[*ssa.Value]*ssa.Value{}, parts: map[partKey]*ssa.Value{},
		depth: map[*ssa.Value]int{}, written: map[*ssa.Value]bool{}, bypasses: map[*ssa.Value]*bypass{},
	}
	s.dropTrivialPhis()
	s.foldParts()
	s.dropTrivialPhis()
	s.shareElements()
	s.number()
	return b.fn
}

// reachedOrder marks a block that the entry leads to, until the blocks are arranged. That saves a look-up for each value.
const reachedOrder = 1

func isReached(block *ssa.Block) bool { return block != nil && block.Order == reachedOrder }

func (b *builder) dropUnreachable() {
	blocks := append(make([]*ssa.Block, 0, 32), b.entry)
	b.entry.Order = reachedOrder
	for i := 0; i < len(blocks); i++ {
		for _, e := range blocks[i].Succs {
			if !isReached(e.To) {
				e.To.Order = reachedOrder
				blocks = append(blocks, e.To)
			}
		}
	}
	slots := map[*ssa.Block][]int{}
	for _, block := range blocks {
		if !slices.ContainsFunc(block.Preds, func(p *ssa.Block) bool { return !isReached(p) }) {
			continue
		}
		kept := 0
		for i, pred := range block.Preds {
			slots[block] = append(slots[block], kept)
			if isReached(pred) {
				block.Preds[kept] = pred
				for _, phi := range block.Phis {
					phi.Args[kept] = phi.Args[i]
				}
				kept++
			}
		}
		block.Preds = block.Preds[:kept]
		for _, phi := range block.Phis {
			phi.Args = phi.Args[:kept]
		}
	}
	for _, block := range blocks {
		for i, e := range block.Succs {
			if moved := slots[e.To]; moved != nil {
				block.Succs[i].Slot = moved[e.Slot]
			}
		}
	}
	// A deferred call may name a value that only dead code defines.
	for _, v := range b.values {
		if !isReached(v.Block) {
			*v = ssa.Value{Op: ssa.Const, Type: v.Type, Block: b.entry}
		}
	}
	if b.fn.Return.Op != ssa.Return {
		b.fn.Return = nil
	}
}

// replacedID marks a value that has been replaced, which saves a look-up for all the others.
const replacedID = -1

func (s *simplifier) resolve(v *ssa.Value) *ssa.Value {
	if v.ID != replacedID {
		return v
	}
	next := s.resolve(s.forward[v])
	s.forward[v] = next
	return next
}

func (s *simplifier) resolveArgs(v *ssa.Value) {
	for i, arg := range v.Args {
		v.Args[i] = s.resolve(arg)
	}
}

func (s *simplifier) replace(v, with *ssa.Value) {
	s.forward[v], v.ID = with, replacedID
	if with.Name == nil {
		with.Name = v.Name
	}
}

func (s *simplifier) dropTrivialPhis() {
	for changed := true; changed; {
		changed = false
		for _, block := range s.fn.Blocks {
			block.Phis = slices.DeleteFunc(block.Phis, func(phi *ssa.Value) bool {
				s.resolveArgs(phi)
				only := trivial(phi)
				if only == nil || only == phi {
					return false
				}
				s.replace(phi, only)
				changed = true
				return true
			})
		}
	}
	for _, v := range s.values {
		s.resolveArgs(v)
	}
}

// foldParts reads each field from the write that set it, and gives a field that is set on some paths a phi of its own.
func (s *simplifier) foldParts() {
	for changed := true; changed; {
		changed = false
		for _, block := range s.fn.Blocks {
			for _, phi := range block.Phis {
				if !s.written[phi] && slices.ContainsFunc(phi.Args, s.isWritten) {
					s.written[phi], changed = true, true
				}
			}
		}
	}
	for i := 0; i < len(s.values); i++ {
		if v := s.values[i]; v.Op == ssa.Field {
			s.fold(v)
		}
	}
}

func (s *simplifier) isWritten(v *ssa.Value) bool {
	return v.Op == ssa.Update || v.Op == ssa.Ref || v.Op == ssa.Const || s.written[v]
}

func (s *simplifier) fold(v *ssa.Value) {
	base := s.resolve(v.Args[0])
	for {
		part, rest := base.Part(v.Index)
		if part != nil {
			if part = s.resolve(part); part != v {
				s.replace(v, part)
			}
			return
		}
		if base = s.resolve(rest); base == rest {
			break
		}
	}
	v.Args[0] = base
	switch {
	case base.Op == ssa.Const:
		v.Op, v.Args, v.Block, v.Node = ssa.Const, nil, base.Block, base.Node
	case base.Op == ssa.Phi && s.written[base] && s.depth[base] < partDepth:
		s.replace(v, s.split(s.lastToWrite(base, v.Index), v))
	}
}

func (s *simplifier) split(phi, part *ssa.Value) *ssa.Value {
	key := partKey{phi, part.Index}
	if known := s.parts[key]; known != nil {
		return known
	}
	split := s.phi(phi.Block, part.Type)
	split.Object, split.Whole = part.Object, phi
	s.parts[key], s.depth[split], s.written[split] = split, s.depth[phi]+1, true
	for i, arg := range phi.Args {
		s.at = phi.Block.Preds[i]
		field := s.part(arg, part.Index, part.Type, part.Node)
		field.Object, field.Name = part.Object, part.Name
		split.Args = append(split.Args, field)
	}
	return split
}

// shareElements makes xs[i] one value wherever an earlier read of it dominates.
func (s *simplifier) shareElements() {
	reads := map[[2]*ssa.Value][]*ssa.Value{}
	same := newNumbering()
	for _, block := range s.fn.Blocks {
		block.Instrs = slices.DeleteFunc(block.Instrs, func(v *ssa.Value) bool {
			if v.Op != ssa.Elem || gotypes.Is[*types.Tuple](v.Type) || v.Type == types.Typ[types.Invalid] {
				return false
			}
			key := [2]*ssa.Value{same.of(s, v.Args[0]), same.of(s, v.Args[1])}
			for _, earlier := range reads[key] {
				if earlier.Block.Dominates(block) {
					s.replace(v, earlier)
					return true
				}
			}
			reads[key] = append(reads[key], v)
			return false
		})
	}
}
