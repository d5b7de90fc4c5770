package lower

import "github.com/abstainvet/abstainvet/internal/engine/ssa"

// slabs let one allocation serve many of a function's values and lists. They all live as long as the function does.
type slabs struct {
	spareValues []ssa.Value
	spareList   []*ssa.Value
}

// newValue returns a blank value for a function that has made so many already.
func (s *slabs) newValue(made int) *ssa.Value {
	if len(s.spareValues) == 0 {
		s.spareValues = make([]ssa.Value, min(12+made/4, 128))
	}
	v := &s.spareValues[0]
	s.spareValues = s.spareValues[1:]
	return v
}

// newList returns an empty list with room for n values.
func (s *slabs) newList(n int) []*ssa.Value {
	if n == 0 {
		return nil
	}
	if len(s.spareList) < n {
		s.spareList = make([]*ssa.Value, max(n, 32))
	}
	list := s.spareList[:0:n]
	s.spareList = s.spareList[n:]
	return list
}

// newBlock allocates a block together with as much of its lists as most blocks need.
func newBlock() *ssa.Block {
	var b struct {
		ssa.Block
		instrs [4]*ssa.Value
		succs  [2]ssa.Edge
		preds  [2]*ssa.Block
	}
	b.Instrs, b.Succs, b.Preds = b.instrs[:0], b.succs[:0], b.preds[:0]
	return &b.Block
}
