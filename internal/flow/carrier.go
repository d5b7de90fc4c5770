package flow

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
	"github.com/abstainvet/abstainvet/internal/rule"
)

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
		} else if r.kind(v) == model.Outcome && r.anyFails(s, operands) == contract.True {
			f = f.saying(contract.True)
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
