package ir

import "slices"

// A Loop is a natural loop.
type Loop struct {
	Header *Block
	Parent *Loop
}

// Contains says whether b is in the loop or in one nested in it.
func (l *Loop) Contains(b *Block) bool {
	for in := b.Loop; in != nil; in = in.Parent {
		if in == l {
			return true
		}
	}
	return false
}

// IsHeader says whether a loop starts at b.
func (b *Block) IsHeader() bool { return b.Loop != nil && b.Loop.Header == b }

// Dominates says whether every path to c passes through b.
func (b *Block) Dominates(c *Block) bool { return b.enter <= c.enter && c.leave <= b.leave }

// Postdominates says whether every path from c to the exit passes through b.
func (b *Block) Postdominates(c *Block) bool {
	for c != nil && c != b {
		c = c.Ipdom
	}
	return c == b
}

// Arrange orders the blocks that entry reaches, and finds their dominators and loops.
func (f *Func) Arrange(entry *Block) {
	successors := func(b *Block) []*Block {
		next := make([]*Block, len(b.Succs))
		for i, e := range b.Succs {
			next[len(next)-1-i] = e.To // so that the order follows the source
		}
		return next
	}
	f.Blocks = reversePostorder(entry, successors)
	for i, b := range f.Blocks {
		b.Order = i
	}
	for i, idom := range dominators(f.Blocks, func(b *Block) []*Block { return b.Preds }) {
		f.Blocks[i].Idom = idom
	}
	f.numberDominatorTree()
	f.findLoops()
	f.findPostdominators()
}

func reversePostorder(root *Block, next func(*Block) []*Block) []*Block {
	var order []*Block
	seen := map[*Block]bool{}
	var visit func(*Block)
	visit = func(b *Block) {
		seen[b] = true
		for _, c := range next(b) {
			if !seen[c] {
				visit(c)
			}
		}
		order = append(order, b)
	}
	visit(root)
	slices.Reverse(order)
	return order
}

// dominators is the iteration of Cooper, Harvey and Kennedy. It returns the immediate dominator of each block of order.
func dominators(order []*Block, preds func(*Block) []*Block) []*Block {
	place := make(map[*Block]int, len(order))
	idom := make([]int, len(order))
	for i, b := range order {
		place[b], idom[i] = i, -1
	}
	idom[0] = 0
	meet := func(i, j int) int {
		for i != j {
			if i > j {
				i = idom[i]
			} else {
				j = idom[j]
			}
		}
		return i
	}
	var from []int
	for changed := true; changed; {
		changed = false
		for i := 1; i < len(order); i++ {
			from = from[:0]
			for _, p := range preds(order[i]) {
				if j, ok := place[p]; ok && idom[j] >= 0 {
					from = append(from, j)
				}
			}
			// From the deepest up, the walk to a merge of many returns is made once and not once for each.
			slices.Sort(from)
			best := from[len(from)-1]
			for _, j := range slices.Backward(from) {
				best = meet(best, j)
			}
			if idom[i] != best {
				idom[i], changed = best, true
			}
		}
	}
	result := make([]*Block, len(order))
	for i := 1; i < len(order); i++ {
		result[i] = order[idom[i]]
	}
	return result
}

func (f *Func) numberDominatorTree() {
	size := make([]int, len(f.Blocks))
	for i, b := range slices.Backward(f.Blocks) {
		size[i]++
		if b.Idom != nil {
			size[b.Idom.Order] += size[i]
		}
	}
	free := make([]int, len(f.Blocks))
	for i, b := range f.Blocks {
		if b.Idom != nil {
			b.enter = free[b.Idom.Order]
			free[b.Idom.Order] += size[i]
		}
		b.leave, free[i] = b.enter+size[i], b.enter+1
	}
}

// findLoops takes inner loops first, so that an outer one adopts them whole.
func (f *Func) findLoops() {
	for _, header := range slices.Backward(f.Blocks) {
		var work []*Block
		for _, p := range header.Preds {
			if header.Dominates(p) {
				work = append(work, p)
			}
		}
		if len(work) == 0 {
			continue
		}
		loop := &Loop{Header: header}
		header.Loop = loop
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if b.Loop == nil {
				b.Loop = loop
				work = append(work, b.Preds...)
				continue
			}
			inner := b.Loop
			for inner.Parent != nil {
				inner = inner.Parent
			}
			if inner != loop {
				inner.Parent = loop
				work = append(work, inner.Header.Preds...)
			}
		}
	}
}

// findPostdominators ignores the paths that panic: a possible panic does not make what follows conditional.
// A loop without an exit is taken to end at its header.
func (f *Func) findPostdominators() {
	end := &Block{}
	if f.Return != nil {
		end.Preds = []*Block{f.Return.Block}
	}
	preds := func(b *Block) []*Block { return b.Preds }
	order := reversePostorder(end, preds)
	ends := NewSet(len(f.Blocks))
	for _, b := range order[1:] {
		ends.Add(b.Order)
	}
	for _, b := range f.Blocks {
		if b.IsHeader() && b.Loop.Parent == nil && !ends.Has(b.Order) {
			end.Preds = append(end.Preds, b)
		}
	}
	order = reversePostorder(end, preds)
	successors := func(b *Block) []*Block {
		var next []*Block
		for _, e := range b.Succs {
			next = append(next, e.To)
		}
		if slices.Contains(end.Preds, b) {
			next = append(next, end)
		}
		return next
	}
	for i, ipdom := range dominators(order, successors) {
		if ipdom != end {
			order[i].Ipdom = ipdom
		}
	}
}

// Returns says whether a path from b ends in something other than a panic.
func (b *Block) Returns() bool {
	last := b.Last()
	return b.Ipdom != nil || last != nil && last.Op == Return || b.Loop != nil
}
