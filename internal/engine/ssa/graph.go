package ssa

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
	const visited = -1
	var visit func(*Block)
	visit = func(b *Block) {
		b.Order = visited
		for _, e := range slices.Backward(b.Succs) { // so that the order follows the source
			if e.To.Order != visited {
				visit(e.To)
			}
		}
		f.Blocks = append(f.Blocks, b)
	}
	f.Blocks = make([]*Block, 0, 16) // enough for most functions
	visit(entry)
	slices.Reverse(f.Blocks)
	for i, b := range f.Blocks {
		b.Order = i
	}
	idoms := dominators(len(f.Blocks), func(i int, preds []int) []int {
		for _, p := range f.Blocks[i].Preds {
			preds = append(preds, p.Order)
		}
		return preds
	})
	for i, b := range f.Blocks[1:] {
		b.Idom = f.Blocks[idoms[i+1]]
	}
	f.numberDominatorTree()
	f.findLoops()
	f.findPostdominators()
}

// dominators is the iteration of Cooper, Harvey and Kennedy, on n nodes in reverse postorder.
// preds appends the predecessors of a node. The result holds the immediate dominator of each.
func dominators(n int, preds func(node int, to []int) []int) []int {
	idom := slices.Repeat([]int{-1}, n)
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
		for i := 1; i < n; i++ {
			from = slices.DeleteFunc(preds(i, from[:0]), func(j int) bool { return idom[j] < 0 })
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
	return idom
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
	var ends []*Block
	order := make([]*Block, 0, len(f.Blocks)+1)
	seen := NewSet(len(f.Blocks))
	var visit func(*Block)
	visit = func(b *Block) {
		if seen.Add(b.Order) {
			for _, p := range b.Preds {
				visit(p)
			}
			order = append(order, b)
		}
	}
	if f.Return != nil {
		ends = append(ends, f.Return.Block)
		visit(f.Return.Block)
	}
	for _, b := range slices.Backward(f.Blocks) {
		if b.IsHeader() && b.Loop.Parent == nil && !seen.Has(b.Order) {
			ends = append(ends, b)
			visit(b)
		}
	}
	order = append(order, nil) // the common end
	slices.Reverse(order)
	place := make([]int, len(f.Blocks))
	for i, b := range order[1:] {
		place[b.Order] = i + 1
	}
	ipdoms := dominators(len(order), func(i int, next []int) []int {
		for _, e := range order[i].Succs {
			if seen.Has(e.To.Order) {
				next = append(next, place[e.To.Order])
			}
		}
		if slices.Contains(ends, order[i]) {
			next = append(next, 0)
		}
		return next
	})
	for i, b := range order[1:] {
		b.Ipdom = order[ipdoms[i+1]]
	}
}

// Returns says whether a path from b ends in something other than a panic.
func (b *Block) Returns() bool {
	last := b.Last()
	return b.Ipdom != nil || last != nil && last.Op == Return || b.Loop != nil
}
