package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
	"github.com/abstainvet/abstainvet/internal/rule"
)

// call applies a call, and says whether s goes on.
func (r *run) call(s *state, v *ir.Value) bool {
	c := v.Callee()
	if v != r.source.Root {
		if r.source.world == unknownEffect && r.sameEffect(v) && !r.dispatch(s, v) {
			return false
		}
		if s.is(tested) && r.source.world != unknownEffect && r.polls(v) || r.asksAfterPause(v) {
			s.lapse()
		}
	}
	if !model.IsPure(v) && !c.Plays(contract.Log) && !c.Has(contract.Quiet) {
		r.raiseLooseCompare(s)
	}
	if c.Has(contract.Discerns) || c.Plays(contract.Extract) {
		r.wake(s, v)
	}
	if given, arg := r.given(s, v); given != nil {
		r.applyGiven(*s, v, given, arg)
		return false
	}
	r.consequences(s, v)
	var f *fact
	if len(s.facts) > 0 {
		f = r.applyRole(s, v)
	}
	if c.Has(contract.Boundary) && (s.region != nil || r.anyHas(s, v.Args, holds)) {
		f = r.eachResult(v, func(types.Type) *fact { return tagged(exempt, contract.Unsure) })
	}
	r.returned(s, v, f)
	return true
}

// returned binds the result of a call that has come back.
func (r *run) returned(s *state, v *ir.Value, f *fact) {
	if r.source.world == unknownEffect {
		f = r.fresh(s, v, f)
	}
	if v.Callee().Has(contract.Reconciles) && r.awaitsReconciler(s) {
		f = r.reconcile(s, v)
	}
	s.bind(v, f)
}

func (r *run) wake(s *state, v *ir.Value) {
	for _, arg := range v.Written() {
		if r.fact(s, arg).has(holds) && r.source.world == recorded {
			if r.source.dormant {
				s.flags |= awake
				r.discerns = true
			} else if !r.source.probe {
				r.followed.Add(arg.ID)
			}
		}
	}
}

// eachResult builds the fact of a call from one for each of its results.
func (r *run) eachResult(v *ir.Value, of func(types.Type) *fact) *fact {
	results := v.Site.Signature.Results()
	if results.Len() == 1 {
		return of(results.At(0).Type())
	}
	var f *fact
	for i := range results.Len() {
		f = f.with(i, of(results.At(i).Type()))
	}
	return f
}

// spread gives f to each result that is not an error.
func (r *run) spread(v *ir.Value, f *fact) *fact {
	if f == nil {
		return nil
	}
	return r.eachResult(v, func(t types.Type) *fact {
		if r.Index.Kind(t) == model.Error && v.Site.Signature.Results().Len() > 1 {
			return nil
		}
		return f
	})
}

// applyRole applies the role of the callee to the arguments.
func (r *run) applyRole(s *state, v *ir.Value) *fact {
	if !slices.ContainsFunc(v.Args, func(arg *ir.Value) bool { return r.fact(s, arg) != nil }) {
		return nil
	}
	if f, ok := r.method(s, v); ok {
		return f
	}
	if f := r.predicted(s, v); f.says() != contract.Unsure {
		return f
	}
	role := contract.Unspecified
	if c := v.Callee(); c != nil {
		role = c.Role
	}
	switch role {
	case contract.Get:
		return r.get(r.fact(s, v.Args[0]))
	case contract.MakeKnown:
		return r.known(s, v)
	case contract.Carry, contract.Combine, contract.Originate:
		return r.wrap(s, v, v.Args)
	case contract.Extract:
		return r.extract(s, v)
	case contract.Label, contract.Inspect:
		return r.inspect(s, v, role)
	case contract.NewError, contract.Errorf:
		return r.newError(s, v, role)
	case contract.Match:
		return r.matchCall(s, v)
	case contract.Render, contract.View:
		f := r.spread(v, r.render(s, v, v.Args))
		if f.has(text) && v.Site.Signature.Results().Len() == 2 {
			return f.with(1, tagged(0, contract.False)) // an abstention always encodes
		}
		return f
	case contract.Parse, contract.Decode, contract.Reflect, contract.Equal:
		return r.examine(s, v, role)
	case contract.Order:
		return r.spread(v, r.order(s, v))
	case contract.Compute, contract.Filter:
		return r.pure(s, v)
	case contract.Emit:
		r.emit(s, v)
	case contract.Print, contract.Log:
		r.sink(s, v, v.Args, role)
		if r.source.world == recorded && r.anyHas(s, v.Args, holds) && r.kind(v) == model.Plain && model.Named(v.Type) != nil {
			return tagged(holds, contract.Unsure) // an attribute or a logger around it
		}
	case contract.Free, contract.Expire:
		for _, arg := range v.Written() {
			if r.fact(s, arg).has(payload | handed) {
				r.use(s, v, arg, rule.Substitute)
			}
		}
	case contract.Collect:
		if r.fact(s, v.Args[0]).has(holds) {
			return abstaining(model.Error)
		}
	default:
		if c := v.Callee(); c != nil && slices.ContainsFunc(c.Callbacks, func(use contract.Callback) bool { return use.Kept }) {
			return r.callbacks(s, v)
		}
		return join(r.callbacks(s, v), r.opaque(s, v))
	}
	return nil
}

// method applies a method of a declared value that is not known: a test, or a read of its payload.
func (r *run) method(s *state, v *ir.Value) (*fact, bool) {
	if v.Site.Callee == nil || v.Site.Callee.Signature().Recv() == nil || !r.fact(s, v.Args[0]).is(holds) {
		return nil, false
	}
	m := r.Index.Model(v.Args[0].Type)
	if m == nil || m.IsEnum() {
		return nil, false
	}
	name := v.Site.Callee.Name()
	if slices.Contains(renderers, name) {
		r.carry(s)
		return nil, true
	}
	return r.eachResult(v, func(t types.Type) *fact {
		switch r.Index.Kind(t) {
		case model.Plain:
			return r.memberOf(m, name)
		case model.Error:
			if m.States[0].Answer(name) != contract.Unsure {
				return r.memberOf(m, name)
			}
		case model.Modelled, model.Outcome:
			return tagged(holds, contract.Unsure)
		}
		return nil
	}), true
}

// renderers are the methods by which Go's own interfaces print or store a value whole.
var renderers = []string{"String", "GoString", "Format", "LogValue", "MarshalJSON", "MarshalText", "Value"}

func (r *run) get(outcome *fact) *fact {
	var value, abstention *fact
	switch {
	case outcome.is(holds):
		value, abstention = tagged(payload, contract.Unsure), abstaining(model.Abstention)
	case outcome != nil:
		value = join(outcome.at(contract.Member), tagged(outcome.tags&inherited, contract.Unsure).from(outcome.origin))
		abstention = tagged(0, outcome.truth)
	}
	return value.within([]int{0}).with(1, abstention)
}

func (r *run) known(s *state, v *ir.Value) *fact {
	f := r.fact(s, v.Args[0])
	if f.has(unguarded) && !f.has(holds) {
		f = r.use(s, v, v.Args[0], rule.Substitute)
	}
	if f == nil {
		return nil
	}
	return f.within([]int{contract.Member}).saying(contract.False)
}

// wrap returns the fact of a result that carries whatever the operands carry.
func (r *run) wrap(s *state, v *ir.Value, operands []*ir.Value) *fact {
	var f *fact
	if !r.anyHas(s, operands, holds) {
		f = r.useAll(s, v, operands, rule.Substitute)
		if r.kind(v) == model.Error {
			f = join(f, r.blend(s, operands, text))
		}
		if c := v.Callee(); !c.Plays(contract.Errorf) && c.Callbacks == nil && c.Result(0) == 0 && !c.Plays(contract.Combine) {
			f = f.saying(r.anyFails(s, operands))
		}
		return r.wrapped(v, f, operands)
	}
	f = r.blend(s, operands, holds|harmful|answer|doubtful|mixed).from(nil)
	if r.source.world == recorded && r.reports(s) && !s.is(lapsed) && v != r.source.Root {
		r.followed.Add(v.ID)
	}
	signals := 0
	for _, operand := range operands {
		if kind := r.kind(operand); kind == model.Errors {
			signals += 2
		} else if kind.Signals() {
			signals++
		}
	}
	if signals > 1 {
		s.flags |= collected
		f = f.plus(mixed)
	}
	if r.kind(v) != model.Error {
		f = f.flat(holds | harmful | answer)
	}
	if r.kind(v).Signals() {
		f = f.saying(contract.True)
	}
	if v.Callee().Plays(contract.Combine) && !s.is(tested) {
		s.flags |= delegated
		r.dealt = append(r.dealt, v.Block)
	}
	for _, operand := range operands {
		if inner := r.fact(s, operand); inner != nil && inner.wrapper != "" {
			f.wrapper = inner.wrapper
		}
	}
	return r.wrapped(v, f, operands)
}

// anyFails says whether any of the operands is an error or an abstention, as far as s knows.
func (r *run) anyFails(s *state, operands []*ir.Value) contract.Truth {
	verdict := contract.False
	for _, operand := range operands {
		if kind := r.kind(operand); kind == model.Outcomes || kind == model.Abstentions || kind == model.Errors {
			verdict = max(verdict, contract.Unsure)
		} else if kind != model.Plain {
			verdict = max(verdict, r.truth(s, operand))
		}
	}
	return verdict
}

// predicted returns the answer of a predicate about another value whose presence s knows.
func (r *run) predicted(s *state, v *ir.Value) *fact {
	c := v.Callee()
	if !c.Has(contract.Tests) || len(c.Given) != 1 || c.Given[0].Path != nil || c.Given[0].Param >= v.Site.Written || c.Has(contract.Discerns) {
		return nil
	}
	arg := v.Args[c.Given[0].Param]
	return tagged(r.fact(s, arg).flat(chosen|answer).clone().tags, c.Given[0].Cases[0].Results.At(0).Says()*r.fact(s, arg).says()).from(v)
}

// wrapped notes the wrapper, or the error variable, by which a retry helper may recognise the error v.
func (r *run) wrapped(v *ir.Value, f *fact, operands []*ir.Value) *fact {
	name := v.Callee().Wrapper
	for _, operand := range operands {
		if name == "" && operand.Op == ir.Outer && operand.Index < 0 && r.kind(operand) == model.Error {
			name = r.Index.Name(operand.Object).String()
		}
	}
	if name == "" || r.source.world != unknownEffect {
		return f
	}
	f = f.clone()
	f.wrapper = name
	return f
}

func (r *run) inspect(s *state, v *ir.Value, role contract.Role) *fact {
	f := r.useAll(s, v, v.Args[1:], rule.Substitute)
	switch {
	case r.fact(s, v.Args[0]).says() == contract.False && model.IsBasic(v.Type, types.IsBoolean):
		return tagged(0, contract.False)
	case !r.fact(s, v.Args[0]).is(holds):
		return f
	case role == contract.Label:
		return f.plus(detail | labelled)
	}
	return f.plus(detail)
}

func (r *run) order(s *state, v *ir.Value) *fact {
	if r.source.world == recorded && r.anyHas(s, v.Args, holds) && model.IsBasic(v.Type, types.IsBoolean|types.IsInteger) {
		r.sight(s, Sighting{Kind: ComparedWhole, Instr: v, Value: v.Args[len(v.Args)-1]})
		return nil
	}
	return r.useAll(s, v, v.Args, rule.Compare)
}

// pure passes to the results of a call whatever its arguments have.
func (r *run) pure(s *state, v *ir.Value) *fact {
	args := v.Written()
	if !r.anyHas(s, args, holds) {
		f := r.useAll(s, v, args, rule.Substitute)
		if r.anyHas(s, args, text) {
			f = f.plus(text)
		}
		if c := v.Callee(); f != nil && c.Result(0)&contract.Known != 0 && r.kind(v) == model.Outcome {
			return f.within([]int{contract.Member}).saying(contract.False)
		}
		return r.spread(v, f)
	}
	return r.eachResult(v, func(t types.Type) *fact {
		for _, arg := range args {
			if f := r.fact(s, arg); f.has(holds) && types.Identical(arg.Type, t) {
				return f
			}
		}
		if _, basic := t.Underlying().(*types.Basic); basic && r.Index.Kind(t) == model.Plain {
			return nil
		}
		return abstaining(r.Index.Kind(t))
	})
}

// opaque applies a call whose contract says nothing of these arguments. One that is given the abstention records it.
func (r *run) opaque(s *state, v *ir.Value) *fact {
	c, args := v.Callee(), v.Written()
	if v.Site.Func != nil && r.fact(s, v.Site.Func).is(payload) {
		r.use(s, v, v.Site.Func, rule.Substitute)
	}
	holder := r.anyHas(s, args, holds)
	switch {
	case c.Has(contract.Collects) && r.fact(s, args[0]).has(holds) && r.source.Model == nil:
		return abstaining(model.Error).within(resultPath(v, v.Site.Signature.Results().Len()-1))
	case c.Has(contract.Pure) && !c.Has(contract.Boundary) && !holder && r.anyHas(s, args, text):
		return r.examine(s, v, contract.Parse)
	case c.Has(contract.Pure) && !c.Has(contract.Boundary):
		if holder && r.source.world == recordless {
			r.carry(s)
		}
		return r.pure(s, v)
	case c.Has(contract.Quiet) && !holder:
		r.sink(s, v, args, contract.Log)
		return r.spread(v, r.blend(s, args, inherited|text))
	case holder || r.anyHas(s, args, text):
		r.carry(s)
	case v.Site.Dynamic && v.Site.Signature.Results().Len() == 0 && r.anyHas(s, args, labelled):
		r.carry(s) // a metric behind an interface
	}
	if calledParam(v) >= 0 && r.source.world == recorded && !r.source.summarised() && len(args) == 2 && r.kind(args[1]) == model.Error && r.fact(s, args[1]).has(holds) {
		r.result.Learned.Marks |= contract.Yields
	}
	r.absorb(s, v, r.blend(s, args, holds|text|inherited))
	r.handOver(s, v, r.outgoing(s, v))
	if !holder || v.Site.Dynamic || c.Has(contract.Boundary) || r.source.world == recordless {
		return r.spread(v, r.blend(s, args, inherited&^presence))
	}
	return r.eachResult(v, func(t types.Type) *fact {
		kind := r.Index.Kind(t)
		if kind == model.Plain || !slices.ContainsFunc(args, func(arg *ir.Value) bool { return r.fact(s, arg).has(holds) && r.kind(arg) == kind }) {
			return nil
		}
		return abstaining(kind)
	})
}

// outgoing returns the arguments that leave the function's hands. A local that is being filled does not.
func (r *run) outgoing(s *state, v *ir.Value) []*ir.Value {
	c, args := v.Callee(), v.Written()
	fills := v.Site.Method && !v.Site.Dynamic && args[0].Op == ir.Ref && args[0].Reach() == 0 && (!c.Has(contract.Inferred) || c.Has(contract.Contained))
	library := !v.Site.Dynamic && !c.Has(contract.Inferred|contract.Effect|contract.Adverse) && (c == nil || c.Stores == 0)
	if !fills && !library {
		return args
	}
	return without(args, func(arg *ir.Value) bool {
		f := r.fact(s, arg)
		if fills {
			return !f.has(holds | unguarded)
		}
		return !f.has(holds | unguarded | partial | presence | count)
	})
}

// absorb gives f to the new versions of what a call writes.
func (r *run) absorb(s *state, v *ir.Value, f *fact) {
	for _, use := range v.Uses {
		if use.Op != ir.Mutated || f == nil {
			continue
		}
		switch kind := r.kind(use); {
		case !f.has(holds):
			s.bind(use, f)
		case r.source.world == recordless:
		case kind != model.Plain:
			s.bind(use, abstaining(kind))
		case model.Member(use.Type) != nil:
			s.bind(use, tagged(holds, contract.True))
		case !model.IsBasic(use.Type, ^types.BasicInfo(0)):
			s.bind(use, tagged(holds, contract.Unsure))
		}
	}
}

// mutated keeps what a call leaves of the old version. A value that abstains is replaced.
func (r *run) mutated(s *state, v *ir.Value) {
	old := r.fact(s, v.Args[0])
	if v.Index >= 0 && old.has(holds) && (r.source.Model != nil || r.kind(v) == model.Outcome) {
		old = nil
	}
	f := join(r.fact(s, v), old)
	if r.source.world == unknownEffect && v.Index >= 0 && model.ReadsStore(v.Args[1]) {
		f = f.plus(another)
	}
	s.bind(v, f)
}

// callbacks applies what the callee does with the results of the callbacks that ran ahead of it.
func (r *run) callbacks(s *state, v *ir.Value) *fact {
	var result *fact
	for i, index := range v.Site.Callbacks {
		returned := v.Args[v.Site.Written+i]
		f := r.fact(s, returned)
		param, _ := v.Site.Param(index)
		use := v.Callee().Callback(param)
		if !f.has(holds) {
			if use == nil || use.Passes {
				result = join(result, r.passed(v, returned, f))
			}
			continue
		}
		if use != nil && use.Charges && !s.is(lapsed) && !(v.Site.Method && r.Index.Options(v.Args[0])&contract.Excludes != 0) {
			r.sight(s, Sighting{Kind: Charged, Instr: v})
		}
		switch {
		case use == nil && v.Site.Dynamic:
			r.carry(s)
			result = r.eachResult(v, func(t types.Type) *fact {
				if r.Index.Kind(t) == model.Error {
					return tagged(0, contract.True)
				}
				return nil
			})
		case use == nil, use.Passes:
			result = r.passed(v, returned, f)
		case use.Kept:
			r.absorb(s, v, f.flat(holds))
			if v.Args[0].Reach() != 0 {
				r.carry(s)
			}
		case !use.Drops:
			r.carry(s)
		}
	}
	return result
}

// passed returns the fact of a call that gives back what its callback returned.
func (r *run) passed(v, returned *ir.Value, f *fact) *fact {
	if types.Identical(v.Type, returned.Type) {
		return f
	}
	results := v.Site.Signature.Results()
	last := results.Len() - 1
	if last < 0 || !f.has(holds) {
		return nil
	}
	held := f.find(holds)
	if kind := r.Index.Kind(results.At(last).Type()); kind != model.Error {
		held = abstaining(kind)
	}
	return r.beside(held, v, results, last)
}
