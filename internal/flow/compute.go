package flow

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// compute returns the fact of an instruction that has no effect but its result.
func (r *run) compute(s *state, v *ir.Value) *fact {
	var f *fact
	if len(s.facts) > 0 && slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return r.fact(s, arg) != nil }) {
		f = r.evaluate(s, v)
	}
	if r.source.world == unknownEffect {
		f = r.novel(s, v, f)
	}
	return f
}

func (r *run) evaluate(s *state, v *ir.Value) *fact {
	x := r.fact(s, v.Args[0])
	switch v.Op {
	case ir.Ref:
		if model.Fields(v.Type) == nil {
			return x.within([]int{contract.Pointee})
		}
		if x.has(holds) && r.kind(v) == model.Error && r.Index.Kind(v.Args[0].Type) != model.Error {
			return r.errorAround(v, x)
		}
		return x
	case ir.Update:
		return r.update(s, v, x)
	case ir.Insert, ir.Concat:
		return r.insert(s, v, x)
	case ir.Elem, ir.Next, ir.Receive:
		return r.member(s, v, x)
	case ir.Slice:
		r.useAll(s, v, v.Args[1:], rule.Arithmetic)
		return x
	case ir.Make:
		r.useAll(s, v, v.Args, rule.Arithmetic)
		return nil
	case ir.Len:
		return r.length(v, x)
	case ir.Not:
		if x.is(payload | handed) {
			return r.use(s, v, v.Args[0], rule.Coerce)
		}
		negated := x.saying(-x.says()).clone()
		negated.constant, negated.usual = nil, -negated.usual
		return negated
	case ir.Binary:
		if v.IsComparison() {
			return r.compare(s, v)
		}
		return r.arithmetic(s, v)
	case ir.Convert:
		if model.IsText(v.Type) && model.IsText(v.Args[0].Type) && x.is(payload|handed) {
			return x
		}
		return r.arithmetic(s, v)
	case ir.Unsafe:
		if x.has(holds) && r.source.world == recorded {
			r.sight(s, Sighting{Kind: Unsafe, Instr: v, Value: v.Args[0]})
			return nil
		}
		return r.useAll(s, v, v.Args, rule.Substitute)
	case ir.Opaque:
		return r.get(x).at(0)
	case ir.Assert:
		return r.assert(s, v, x)
	}
	return nil
}

// project returns the fact of the part v of a value whose fact is f.
func (r *run) project(f *fact, v *ir.Value) *fact {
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
		if v.Root().Op == ir.Param {
			return f.from(v)
		}
		return f
	case f.is(payload) && r.source.world == recorded && isPointer(v.Args[0].Type):
		return tagged(payload|spent, contract.Unsure) // it is nil, so this panics
	case f.is(holds) && r.kind(v) != model.Plain:
		return abstaining(r.kind(v))
	case f.tags&(partial|tally) != 0 && r.kind(v.Args[0]) == model.Plain && v.Args[0].Op == ir.Phi:
		return nil // a field that was written has a phi of its own
	}
	return tagged(f.tags&(inherited|unguarded|text), contract.Unsure).from(f.origin)
}

func isChannel(t types.Type) bool {
	_, ok := t.Underlying().(*types.Chan)
	return ok
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// stateOf returns the state that a value of the model is in when it holds the abstention.
func (r *run) stateOf(m *contract.Model) contract.State {
	if r.source.Model != nil && r.source.State < len(m.States) && m.States[r.source.State].Abstains {
		return m.States[r.source.State]
	}
	return m.States[slices.IndexFunc(m.States, func(s contract.State) bool { return s.Abstains })]
}

// memberOf returns the fact of a field or method result of a declared value that is not known.
func (r *run) memberOf(m *contract.Model, name string) *fact {
	switch reply := r.stateOf(m).Answer(name); {
	case slices.Contains(m.Neutral, name):
		return nil
	case reply == contract.Unsure:
		return tagged(payload, contract.Unsure)
	case reply == m.States[0].Answer(name):
		return tagged(0, reply)
	default:
		return tagged(presence, reply)
	}
}

func (r *run) update(s *state, v *ir.Value, base *fact) *fact {
	child := r.fact(s, v.Args[1])
	if v.Index == ir.Whole && r.kind(v) == model.Abstention {
		return base // reported without a run
	}
	if v.Index == ir.Whole {
		return child
	}
	if m := r.Index.Model(v.Type); m != nil && v.Object != nil && m.States[0].Answer(v.Object.Name()) != contract.Unsure {
		// The test of a declared value takes its own presence with it; anything else overrules it.
		if child.is(presence|chosen) && child.says() == r.stateOf(m).Answer(v.Object.Name()) && r.source.world == recordless {
			return tagged(holds, contract.Unsure)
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
	if f.has(holds) && r.kind(v) == model.Error {
		return r.errorAround(v, f)
	}
	return f
}

// errorAround returns the fact of a user's error type built around the abstention. It carries only if it unwraps.
func (r *run) errorAround(v *ir.Value, f *fact) *fact {
	if unwrap, _, _ := types.LookupFieldOrMethod(v.Type, true, nil, "Unwrap"); unwrap == nil && r.source.world != recordless {
		return tagged(text, contract.True)
	}
	g := f.plus(holds | mixed | f.deep&doubtful).saying(contract.True).clone()
	if named := model.Named(v.Type); named != nil {
		g.wrapper = r.Index.Name(named.Obj()).String()
	}
	return g
}

func (r *run) insert(s *state, v *ir.Value, base *fact) *fact {
	member := r.fact(s, v.Args[1])
	if len(v.Args) > 2 {
		r.useKey(s, v, v.Args[0], v.Args[2])
		member = join(member, r.fact(s, v.Args[2]).flat(holds))
	}
	if v.Via != nil && v.Via.Outlives() != 0 && !member.has(holds) {
		return base
	}
	if base.is(payload) {
		base = r.use(s, v, v.Args[0], rule.Substitute)
	}
	f := base
	if v.Op == ir.Concat {
		f = join(base, member)
	} else if member != nil {
		f = base.with(contract.Member, join(base.at(contract.Member), member))
	}
	if member.has(holds) {
		s.flags |= collected
	}
	if f.has(holds | text) {
		return f.saying(contract.True)
	}
	if f.says() == contract.False {
		return f.saying(contract.Unsure)
	}
	return f
}

func (r *run) useKey(s *state, v, container, key *ir.Value) {
	as := rule.Arithmetic
	if _, isMap := container.Type.Underlying().(*types.Map); isMap {
		as = rule.Compare
	}
	r.useAll(s, v, []*ir.Value{key}, as)
}

// member returns the fact of what is read from a collection.
func (r *run) member(s *state, v *ir.Value, container *fact) *fact {
	var f *fact
	place := func(f *fact) *fact {
		if pair, ok := v.Type.(*types.Tuple); ok && v.Op == ir.Next {
			return f.within([]int{pair.Len() - 1})
		} else if ok {
			return f.within([]int{0})
		}
		return f
	}
	fixed := v.Op == ir.Elem && v.Args[1].Op == ir.Const
	if v.Op == ir.Elem {
		r.useKey(s, v, v.Args[0], v.Args[1])
		if r.kind(v.Args[1]) == model.Abstention && r.fact(s, v.Args[1]).is(holds) && len(v.Uses) > 0 && !onlyReplaced(v) {
			r.sight(s, Sighting{Kind: ComparedWhole, Instr: v, Value: v.Args[1]})
		}
		key := r.fact(s, v.Args[1]).flat(inherited &^ (tally | advanced))
		if container.has(holds) {
			key = nil
		}
		if model.IsBasic(v.Type, types.IsNumeric) {
			key = key.flat(inherited &^ labelled)
		}
		f = key
	}
	kept := inherited | unguarded | text
	if !fixed {
		kept &^= partial | tally // the loop over it is what uses it
		if container.says() == contract.True {
			kept &^= chosen | count
		}
	}
	if container != nil {
		f = join(f, tagged(container.tags&kept, contract.Unsure).from(container.origin))
	}
	member := container.at(contract.Member)
	switch {
	case !member.has(holds):
		return place(join(f, member))
	case isChannel(v.Args[0].Type):
		// What comes out of a channel does not carry, but it is no nil.
		if r.Index.Kind(v.Args[0].Type.Underlying().(*types.Chan).Elem()) == model.Error {
			return place(tagged(0, contract.True))
		}
	case r.kind(v.Args[0]) == model.Outcomes || r.source.Model != nil:
		if !fixed {
			s.flags |= delegated
			r.dealt = append(r.dealt, v.Block)
		}
	case fixed && s.is(single), !fixed && (s.is(firstTurn) || v.Op == ir.Elem && (s.visited == nil || v.Block.Loop == nil)):
		return place(member)
	}
	return place(f)
}

func (r *run) length(v *ir.Value, x *fact) *fact {
	switch {
	case x.is(unguarded):
		return x.flat(unguarded | chosen)
	case x.has(holds) && r.kind(v.Args[0]).Signals(), x.is(chosen) && x.says() == contract.True && !model.IsText(v.Args[0].Type):
		return tagged(count, contract.True).from(v)
	case x.has(holds | text):
		return tagged(0, contract.True)
	case x == nil:
		return nil
	}
	return tagged(x.tags&inherited, contract.Unsure).from(x.origin)
}

func (r *run) arithmetic(s *state, v *ir.Value) *fact {
	as := rule.Arithmetic
	if v.Index == 1 {
		as = rule.Compare
	}
	f := r.useAll(s, v, v.Args, as)
	if model.IsText(v.Type) && r.anyHas(s, v.Args, text) {
		return f.flat(^tainted).plus(text)
	}
	if f.is(count) && (v.Token == token.MUL || v.Token == token.SHL || r.anyHas(s, v.Args, spent)) {
		return f.plus(spent)
	}
	if f.is(count) && (model.IsIncrement(v) || v.Op == ir.Convert) {
		return f.saying(r.fact(s, v.Args[0]).says())
	}
	return f
}

func (r *run) compare(s *state, v *ir.Value) *fact {
	if operand := v.NilTest(); operand != nil {
		return r.compareWithNil(s, v, operand)
	}
	for i, operand := range v.Args {
		f, other := r.fact(s, operand), v.Args[1-i]
		switch m := r.Index.Model(operand.Type); {
		case f.is(holds) && m != nil && m.IsEnum() && v.Token == token.EQL && other.Op == ir.Const:
			return r.compareEnum(s, v, m, other.Value())
		case f.is(holds) && m != nil && (m.Lenient || !m.IsEnum()):
			if other.Op == ir.Const || m.Lenient {
				return nil
			}
			r.sightUse(s, v, operand, rule.Compare)
			return nil
		case f.has(holds) && r.kind(operand) == model.Error:
			return r.match(s, v, f, other.Object, nil)
		case f.is(detail) && v.Token == token.EQL && operand.Callee().Plays(contract.Inspect) && r.kind(operand.Args[0]) == model.Error:
			return r.match(s, v, abstaining(model.Error), other.Object, nil) // an error's code
		case f.has(holds) && r.source.world == recorded:
			r.sight(s, Sighting{Kind: ComparedWhole, Instr: v, Value: operand})
			return nil
		case f.is(text) && model.IsText(operand.Type):
			r.sight(s, Sighting{Kind: Parsed, Instr: v, Value: operand})
			return nil
		case f.says() == contract.True && model.IsBasic(operand.Type, types.IsNumeric) && f.constant == nil && !f.is(standIn):
			if truth := comparePositive(v.Token, other.Value(), i == 1); truth != contract.Unsure {
				if f.is(count) {
					return tagged(presence, truth)
				}
				return tagged(0, truth)
			}
		}
	}
	f := r.useAll(s, v, v.Args, rule.Compare)
	x, y := r.constantOf(s, v.Args[0]), r.constantOf(s, v.Args[1])
	if x != nil && y != nil && ir.Comparable(x, y) && f != nil {
		return f.saying(contract.TruthOf(constant.Compare(x, v.Token, y)))
	}
	return f
}

func (r *run) constantOf(s *state, v *ir.Value) constant.Value {
	switch f := r.fact(s, v); {
	case f == nil:
		return v.Value()
	case f.truth != contract.Unsure && model.IsBasic(v.Type, types.IsBoolean):
		return constant.MakeBool(f.truth == contract.True)
	default:
		return f.constant
	}
}

// comparePositive compares a number that is at least 1 with a constant.
func comparePositive(op token.Token, limit constant.Value, swapped bool) contract.Truth {
	one := constant.MakeInt64(1)
	if limit == nil || !ir.Comparable(limit, one) || constant.Compare(limit, token.GTR, one) {
		return contract.Unsure
	}
	holdsFor := func(n constant.Value) bool {
		if swapped {
			return constant.Compare(limit, op, n)
		}
		return constant.Compare(n, op, limit)
	}
	if holdsFor(one) != holdsFor(constant.MakeInt64(2)) {
		return contract.Unsure
	}
	return contract.TruthOf(holdsFor(one))
}

func (r *run) compareWithNil(s *state, v, operand *ir.Value) *fact {
	switch f := r.fact(s, operand); {
	case f.is(holds) && r.kind(operand) == model.Modelled && r.Index.Model(operand.Type).NilAbstains:
		return tagged(presence, contract.True)
	case f.is(unguarded):
		return r.use(s, v, operand, rule.Compare)
	case f.has(holds) && (r.kind(operand).Signals() || r.source.probe && isAny(operand.Type)):
		if isAny(operand.Type) {
			return tagged(0, contract.False)
		}
		return tagged(presence|f.tags&answer, contract.False)
	case f == nil:
		return nil
	case f.has(holds):
		// A pointer to something built around it is not nil.
		if operand.Op == ir.Phi && r.kind(operand) == model.Plain {
			return tagged(presence, contract.False)
		}
		return nil
	default:
		return tagged(f.tags&inherited, -f.truth).from(f.origin)
	}
}

func (r *run) compareEnum(s *state, v *ir.Value, m *contract.Model, other constant.Value) *fact {
	if other != nil && other.ExactString() == r.stateOf(m).Constant {
		return tagged(presence, contract.True)
	}
	if m.Lenient {
		return tagged(presence, contract.False)
	}
	if model.IsSentinel(m, other) {
		return tagged(0, contract.False)
	}
	// Ruling out every other constant tells the sentinel apart too.
	if s.ruledOut++; s.ruledOut >= m.Others && m.Others > 1 {
		return tagged(presence, contract.False)
	}
	if s.looseCompare == nil {
		s.looseCompare = v
	}
	return tagged(0, contract.False)
}

func (r *run) assert(s *state, v *ir.Value, x *fact) *fact {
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
	case r.kind(v.Args[0]) == model.Error:
		return r.match(s, v, x, nil, v.Asserted)
	case types.Identical(v.Args[0].Type, v.Asserted):
		return result(x, tagged(0, contract.True))
	case r.Index.Watches(v.Asserted) || types.IsInterface(v.Asserted):
		return result(x, nil)
	case r.source.world != recorded:
		return nil
	case !commaOK:
		r.sight(s, Sighting{Kind: Asserted, Instr: v, Value: v.Args[0]})
		return nil
	}
	return result(tagged(payload|laundered, contract.Unsure), tagged(presence|laundered, contract.False))
}

// use applies law 1 to one operand of v, and returns what the result of v inherits from it.
func (r *run) use(s *state, v, operand *ir.Value, as rule.Name) *fact {
	f := r.fact(s, operand)
	if found := f.find(handed); found != nil {
		r.noteUse(found.origin, as)
	}
	m := r.Index.Model(operand.Type)
	switch {
	case r.source.world == notArrived && f.has(payload):
		return tagged(payload, contract.Unsure)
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

func (r *run) useAll(s *state, v *ir.Value, operands []*ir.Value, as rule.Name) *fact {
	var f *fact
	for _, operand := range operands {
		f = join(f, r.use(s, v, operand, as))
	}
	return f
}
