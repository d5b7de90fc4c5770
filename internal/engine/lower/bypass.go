package lower

import (
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
)

// A bypass says that a phi is an earlier one, with some fields written on some paths. Any other field can be read from the earlier one.
// Without it, each field of a mapper would get a phi at every branch before its own, and the cost would grow with the square of the width:
//
//	if row.Age.Valid {
//		user.Age = row.Age.Int64
//	}
//	if row.Rank.Valid {
//		user.Rank = row.Rank.Int64
//	}
type bypass struct {
	earlier *ssa.Value
	fields  []int
}

// lastToWrite goes back from a phi past those that leave a field alone.
func (s *simplifier) lastToWrite(phi *ssa.Value, field int) *ssa.Value {
	for b := s.bypassOf(phi); b != nil && !slices.Contains(b.fields, field); b = s.bypassOf(phi) {
		phi = b.earlier
	}
	return phi
}

// bypassOf returns nil if the operands do not all come from one earlier phi.
func (s *simplifier) bypassOf(phi *ssa.Value) *bypass {
	if b, known := s.bypasses[phi]; known {
		return b
	}
	s.bypasses[phi] = nil // which is the answer if a loop leads back here
	b := &bypass{}
	for _, arg := range phi.Args {
		from := s.before(phi.Block, arg, b)
		if from.Op != ssa.Phi || !s.written[from] || from.Block.Order >= phi.Block.Order || b.earlier != nil && b.earlier != from {
			return nil
		}
		b.earlier = from
	}
	slices.Sort(b.fields)
	b.fields = slices.Compact(b.fields)
	s.bypasses[phi] = b
	return b
}

// before returns what v was before the branches that meet at a block, and adds the fields that they write to b.
func (s *simplifier) before(meeting *ssa.Block, v *ssa.Value, b *bypass) *ssa.Value {
	for {
		switch v = s.resolve(v); {
		case v.Op == ssa.Update && v.Index >= 0:
			b.fields, v = append(b.fields, v.Index), v.Args[0]
		case v.Op == ssa.Phi && !v.Block.Dominates(meeting) && s.bypassOf(v) != nil:
			inner := s.bypassOf(v)
			b.fields, v = append(b.fields, inner.fields...), inner.earlier
		default:
			return v
		}
	}
}
