package flow

import (
	"go/constant"
	"go/token"
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

func (r *run) compare(s *state, v *ssa.Value) *fact {
	if operand := v.NilTest(); operand != nil {
		return r.compareWithNil(s, v, operand)
	}
	for i, operand := range v.Args {
		f, other := r.fact(s, operand), v.Args[1-i]
		switch m := r.Index.Model(operand.Type); {
		case f.is(holds) && m != nil && m.IsEnum() && v.Token == token.EQL && other.Op == ssa.Const:
			return r.compareEnum(s, v, m, other.Value())
		case f.is(holds) && m != nil && (m.Lenient || !m.IsEnum()):
			if other.Op == ssa.Const || m.Lenient {
				return nil
			}
			r.sightUse(s, v, operand, rule.Compare)
			return nil
		case f.has(holds) && r.kind(operand) == index.Error:
			return r.match(s, v, f, other.Object, nil)
		case f.is(detail) && v.Token == token.EQL && operand.Callee().Plays(summary.Inspect) && r.kind(operand.Args[0]) == index.Error:
			return r.match(s, v, abstaining(index.Error), other.Object, nil) // an error's code
		case f.has(holds) && r.source.world == recorded:
			r.sight(s, Sighting{Kind: ComparedWhole, Instr: v, Value: operand})
			return nil
		case f.is(text) && index.IsText(operand.Type):
			r.sight(s, Sighting{Kind: Parsed, Instr: v, Value: operand})
			return nil
		case f.says() == summary.True && index.IsBasic(operand.Type, types.IsNumeric) && f.constant == nil && !f.is(standIn):
			if truth := comparePositive(v.Token, other.Value(), i == 1); truth != summary.Unsure {
				if f.is(count) {
					return tagged(presence, truth)
				}
				return tagged(0, truth)
			}
		}
	}
	f := r.useAll(s, v, v.Args, rule.Compare)
	x, y := r.constantOf(s, v.Args[0]), r.constantOf(s, v.Args[1])
	if x != nil && y != nil && ssa.Comparable(x, y) && f != nil {
		return f.saying(summary.TruthOf(constant.Compare(x, v.Token, y)))
	}
	return f
}

func (r *run) constantOf(s *state, v *ssa.Value) constant.Value {
	switch f := r.fact(s, v); {
	case f == nil:
		return v.Value()
	case f.truth != summary.Unsure && index.IsBasic(v.Type, types.IsBoolean):
		return constant.MakeBool(f.truth == summary.True)
	default:
		return f.constant
	}
}

// comparePositive compares a number that is at least 1 with a constant.
func comparePositive(op token.Token, limit constant.Value, swapped bool) summary.Truth {
	one := constant.MakeInt64(1)
	if limit == nil || !ssa.Comparable(limit, one) || constant.Compare(limit, token.GTR, one) {
		return summary.Unsure
	}
	holdsFor := func(n constant.Value) bool {
		if swapped {
			return constant.Compare(limit, op, n)
		}
		return constant.Compare(n, op, limit)
	}
	if holdsFor(one) != holdsFor(constant.MakeInt64(2)) {
		return summary.Unsure
	}
	return summary.TruthOf(holdsFor(one))
}

func (r *run) compareWithNil(s *state, v, operand *ssa.Value) *fact {
	switch f := r.fact(s, operand); {
	case f.is(holds) && r.kind(operand) == index.Modelled && r.Index.Model(operand.Type).NilAbstains:
		return tagged(presence, summary.True)
	case f.is(unguarded):
		return r.use(s, v, operand, rule.Compare)
	case f.has(holds) && (r.kind(operand).Signals() || r.source.probe && isAny(operand.Type)):
		if isAny(operand.Type) {
			return tagged(0, summary.False)
		}
		return tagged(presence|f.tags&answer, summary.False)
	case f == nil:
		return nil
	case f.has(holds):
		// A pointer to something built around it is not nil.
		if operand.Op == ssa.Phi && r.kind(operand) == index.Plain {
			return tagged(presence, summary.False)
		}
		return nil
	default:
		return tagged(f.tags&inherited, -f.truth).from(f.origin)
	}
}

func (r *run) order(s *state, v *ssa.Value) *fact {
	if r.ranksEnums(v) && r.fact(s, v.Args[0]).has(holds) {
		r.sightUse(s, v, v.Args[0], rule.Compare)
		return nil
	}
	if r.anyHas(s, v.Args, text) && !r.anyHas(s, v.Args, holds) {
		return r.examine(s, v, summary.Parse)
	}
	if r.source.world == recorded && r.anyHas(s, v.Args, holds) && index.IsBasic(v.Type, types.IsBoolean|types.IsInteger) {
		r.sight(s, Sighting{Kind: ComparedWhole, Instr: v, Value: v.Args[len(v.Args)-1]})
		return nil
	}
	return r.useAll(s, v, v.Args, rule.Compare)
}
