package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// compute returns the fact of an instruction that has no effect but its result.
func (r *run) compute(s *state, v *ssa.Value) *fact {
	var f *fact
	if len(s.facts) > 0 && slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return r.fact(s, arg) != nil }) {
		f = r.evaluate(s, v)
	}
	if r.source.world == unknownEffect {
		f = r.novel(s, v, f)
	}
	return f
}

func (r *run) evaluate(s *state, v *ssa.Value) *fact {
	x := r.fact(s, v.Args[0])
	switch v.Op {
	case ssa.Ref:
		if index.Fields(v.Type) == nil {
			return x.within([]int{summary.Pointee})
		}
		if x.has(holds) && r.kind(v) == index.Error && r.Index.Kind(v.Args[0].Type) != index.Error {
			return r.errorAround(v, x)
		}
		return x
	case ssa.Update:
		return r.update(s, v, x)
	case ssa.Insert, ssa.Concat:
		return r.insert(s, v, x)
	case ssa.Elem, ssa.Next, ssa.Receive:
		return r.member(s, v, x)
	case ssa.Slice:
		r.useAll(s, v, v.Args[1:], rule.Arithmetic)
		if cut, ok := v.Node.(*ast.SliceExpr); ok && cut.Low == nil && cut.High != nil && v.Args[1].IsZero() {
			return nil
		}
		return x
	case ssa.Make:
		r.useAll(s, v, v.Args, rule.Arithmetic)
		return nil
	case ssa.Len:
		return r.length(v, x)
	case ssa.Not:
		if x.is(payload | handed) {
			return r.use(s, v, v.Args[0], rule.Coerce)
		}
		negated := x.saying(-x.says()).clone()
		negated.constant, negated.usual = nil, -negated.usual
		return negated
	case ssa.Binary:
		if v.IsComparison() {
			return r.compare(s, v)
		}
		return r.arithmetic(s, v)
	case ssa.Convert:
		if index.IsText(v.Type) && index.IsText(v.Args[0].Type) && x.is(payload|handed) {
			return x
		}
		return r.arithmetic(s, v)
	case ssa.Unsafe:
		if x.has(holds) && r.source.world == recorded {
			r.sight(s, Sighting{Kind: Unsafe, Instr: v, Value: v.Args[0]})
			return nil
		}
		return r.useAll(s, v, v.Args, rule.Substitute)
	case ssa.Opaque:
		return r.get(x).at(0)
	case ssa.Assert:
		return r.assert(s, v, x)
	}
	return nil
}

// project returns the fact of the part v of a value whose fact is f.
func (r *run) project(f *fact, v *ssa.Value) *fact {
	if f == nil {
		return nil
	}
	if r.source.world == watched {
		return r.projectWatched(f, v)
	}
	if part := f.at(v.Index); part != nil {
		return part
	}
	switch m := r.Index.Model(v.Args[0].Type); {
	case f.is(holds) && m != nil && v.Object != nil:
		return r.memberOf(m, v.Object.Name())
	case f.is(handed):
		if v.Root().Op == ssa.Param {
			return f.from(v)
		}
		return f
	case f.is(payload) && r.source.world == recorded && isPointer(v.Args[0].Type):
		return tagged(payload|spent, summary.Unsure) // it is nil, so this panics
	case f.is(holds) && r.kind(v) != index.Plain:
		return abstaining(r.kind(v))
	case f.tags&(partial|tally) != 0 && r.kind(v.Args[0]) == index.Plain && v.Args[0].Op == ssa.Phi:
		return nil // a field that was written has a phi of its own
	}
	return tagged(f.tags&(inherited|unguarded|text), summary.Unsure).from(f.origin)
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func (r *run) update(s *state, v *ssa.Value, base *fact) *fact {
	child := r.fact(s, v.Args[1])
	if v.Index == ssa.Whole && r.kind(v) == index.Abstention {
		return base // reported without a run
	}
	if v.Index == ssa.Whole {
		return child
	}
	if m := r.Index.Model(v.Type); m != nil && v.Object != nil && m.States[0].Answer(v.Object.Name()) != summary.Unsure {
		// The test of a declared value takes its own presence with it; anything else overrules it.
		if child.is(presence|chosen) && child.says() == r.stateOf(m).Answer(v.Object.Name()) && r.source.world == recordless {
			return tagged(holds, summary.Unsure)
		}
		if base.is(holds) {
			base = nil
		}
	} else if m != nil && base.is(holds) {
		return base
	}
	if v.Via != nil && v.Via.Outlives() != 0 && !child.has(holds|payload) {
		child = nil // the store has been judged
	}
	f := base.with(v.Index, child)
	if f.has(holds) && r.kind(v) == index.Error {
		return r.errorAround(v, f)
	}
	return f
}

func (r *run) arithmetic(s *state, v *ssa.Value) *fact {
	as := rule.Arithmetic
	if v.MinMax {
		as = rule.Compare
	}
	f := r.useAll(s, v, v.Args, as)
	if index.IsText(v.Type) && r.anyHas(s, v.Args, text) {
		return f.flat(^tainted).plus(text)
	}
	if f.is(count) && (v.Token == token.MUL || v.Token == token.SHL || r.anyHas(s, v.Args, spent)) {
		return f.plus(spent)
	}
	if f.is(count) && (index.IsIncrement(v) || v.Op == ssa.Convert) {
		return f.saying(r.fact(s, v.Args[0]).says())
	}
	return f
}

func (r *run) assert(s *state, v *ssa.Value, x *fact) *fact {
	_, commaOK := v.Type.(*types.Tuple)
	result := func(value, ok *fact) *fact {
		if commaOK {
			return value.within([]int{0}).with(1, ok)
		}
		return value
	}
	switch {
	case x.is(unguarded):
		return r.use(s, v, v.Args[0], rule.Substitute)
	case !x.has(holds):
		return result(x.flat(inherited|text), nil)
	case r.kind(v.Args[0]) == index.Error:
		return r.match(s, v, x, nil, v.Asserted)
	case types.Identical(v.Args[0].Type, v.Asserted):
		return result(x, tagged(0, summary.True))
	case r.Index.Watches(v.Asserted) || types.IsInterface(v.Asserted):
		return result(x, nil)
	case r.source.world != recorded:
		return nil
	case !commaOK:
		r.sight(s, Sighting{Kind: Asserted, Instr: v, Value: v.Args[0]})
		return nil
	}
	return result(tagged(payload|laundered, summary.Unsure), tagged(presence|laundered, summary.False))
}

// use applies law 1 to one operand of v, and returns what the result of v inherits from it.
func (r *run) use(s *state, v, operand *ssa.Value, as rule.Name) *fact {
	f := r.fact(s, operand)
	if found := f.find(handed); found != nil {
		r.noteUse(found.origin, as)
	}
	m := r.Index.Model(operand.Type)
	switch {
	case r.source.world == notArrived && f.has(payload):
		return tagged(payload, summary.Unsure)
	case f.has(payload), f.is(holds) && m != nil && m.IsEnum() && as != rule.Substitute:
		if f.has(laundered) {
			as = rule.Launder
		}
		r.sightUse(s, v, operand, as)
		return nil
	case f.has(standIn):
		r.sightMadeUp(s, v, operand, f)
		return nil
	}
	return f.flat(inherited)
}

func (r *run) useAll(s *state, v *ssa.Value, operands []*ssa.Value, as rule.Name) *fact {
	var f *fact
	for _, operand := range operands {
		f = join(f, r.use(s, v, operand, as))
	}
	return f
}
