package ssa

import "math"

// A Set is a set of small numbers, such as the orders of blocks.
type Set struct {
	low   uint64   // the numbers below 64, which are all that most functions have
	words []uint64 // the others
}

// NewSet returns an empty set for the numbers below n.
func NewSet(n int) *Set { return &Set{words: make([]uint64, max(n-1, 0)/64)} }

// Has says whether i is in the set.
func (s *Set) Has(i int) bool { return i/64 <= len(s.words) && *s.word(i)&(1<<(i%64)) != 0 }

func (s *Set) word(i int) *uint64 {
	if i < 64 {
		return &s.low
	}
	return &s.words[i/64-1]
}

// Add puts i in the set and says whether it is new.
func (s *Set) Add(i int) bool {
	if s.Has(i) {
		return false
	}
	for i/64 > len(s.words) {
		s.words = append(s.words, 0)
	}
	*s.word(i) |= 1 << (i % 64)
	return true
}

// LiveIn says whether v or a part of it may be used in or after b, past b's phis.
func (v *Value) LiveIn(b *Block) bool {
	if v.live == nil {
		v.live = &Set{}
		v.markLive()
	}
	if b == v.Block {
		return v.Op == Phi && v.live.Has(0)
	}
	return b.Order > v.Block.Order && v.live.Has(b.Order-v.Block.Order)
}

// NextUse returns the order of the first block, from the given one on, that uses v or a part of it.
func (v *Value) NextUse(from int) int {
	next := math.MaxInt
	for _, use := range v.Uses {
		switch {
		case use.Op == Field:
			next = min(next, use.NextUse(from))
		case use.Op == Phi:
			for i, pred := range use.Block.Preds {
				if use.Args[i] == v && pred.Order >= from {
					next = min(next, pred.Order)
				}
			}
		case use.Block.Order >= from:
			next = min(next, use.Block.Order)
		}
	}
	return next
}

// markLive numbers blocks from v's own, since those before it cannot see it.
func (v *Value) markLive() {
	home := v.Block
	work := v.appendUsers(make([]*Block, 0, 16)) // on the stack
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b.Order >= home.Order && v.live.Add(b.Order-home.Order) && b != home {
			work = append(work, b.Preds...)
		}
	}
}

// appendUsers appends the blocks that use v or a part of it. A phi uses an operand at the end of the predecessor that gives it.
func (v *Value) appendUsers(blocks []*Block) []*Block {
	for _, use := range v.Uses {
		switch use.Op {
		case Field:
			blocks = use.appendUsers(blocks)
		case Phi:
			for i, arg := range use.Args {
				if arg == v {
					blocks = append(blocks, use.Block.Preds[i])
				}
			}
		default:
			blocks = append(blocks, use.Block)
		}
	}
	return blocks
}
