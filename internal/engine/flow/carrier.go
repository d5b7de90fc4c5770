package flow

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

func (r *run) get(outcome *fact) *fact {
	var value, abstention *fact
	switch {
	case outcome.is(holds):
		value, abstention = tagged(payload, summary.Unsure), abstaining(index.Abstention)
	case outcome != nil:
		value = join(outcome.at(summary.Member), tagged(outcome.tags&inherited, summary.Unsure).from(outcome.origin))
		abstention = tagged(0, outcome.truth)
	}
	return value.within([]int{0}).with(1, abstention)
}

func (r *run) known(s *state, v *ssa.Value) *fact {
	f := r.fact(s, v.Args[0])
	if f.has(unguarded) && !f.has(holds) {
		f = r.use(s, v, v.Args[0], rule.Substitute)
	}
	if f == nil {
		return nil
	}
	return f.within([]int{summary.Member}).saying(summary.False)
}

// wrap returns the fact of a result that carries whatever the operands carry.
func (r *run) wrap(s *state, v *ssa.Value, operands []*ssa.Value) *fact {
	var f *fact
	if !r.anyHas(s, operands, holds) {
		f = r.useAll(s, v, operands, rule.Substitute)
		if r.kind(v) == index.Error {
			f = join(f, r.blend(s, operands, text))
		}
		if c := v.Callee(); !c.Plays(summary.Errorf) && c.Callbacks == nil && c.Result(0) == 0 && !c.Plays(summary.Combine) {
			f = f.saying(r.anyFails(s, operands))
		} else if r.kind(v) == index.Outcome && r.anyFails(s, operands) == summary.True {
			f = f.saying(summary.True)
		}
		return r.wrapped(v, f, operands)
	}
	f = r.blend(s, operands, holds|harmful|answer|doubtful|mixed).from(nil)
	if r.source.world == recorded && r.reports(s) && !s.is(lapsed) && v != r.source.Root {
		r.followed.Add(v.ID)
	}
	signals := 0
	for _, operand := range operands {
		if kind := r.kind(operand); kind == index.Errors {
			signals += 2
		} else if kind.Signals() {
			signals++
		}
	}
	if signals > 1 {
		s.flags |= collected
		f = f.plus(mixed)
	}
	if r.kind(v) != index.Error {
		f = f.flat(holds | harmful | answer)
	}
	if r.kind(v).Signals() {
		f = f.saying(summary.True)
	}
	if v.Callee().Plays(summary.Combine) && !s.is(tested) {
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
func (r *run) anyFails(s *state, operands []*ssa.Value) summary.Truth {
	verdict := summary.False
	for _, operand := range operands {
		if kind := r.kind(operand); kind == index.Outcomes || kind == index.Abstentions || kind == index.Errors {
			verdict = max(verdict, summary.Unsure)
		} else if kind != index.Plain {
			verdict = max(verdict, r.truth(s, operand))
		}
	}
	return verdict
}

// wrapped notes the wrapper, or the error variable, by which a retry helper may recognise the error v.
func (r *run) wrapped(v *ssa.Value, f *fact, operands []*ssa.Value) *fact {
	name := v.Callee().Wrapper
	for _, operand := range operands {
		if name == "" && operand.Op == ssa.Outer && operand.Index < 0 && r.kind(operand) == index.Error {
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

func (r *run) inspect(s *state, v *ssa.Value, role summary.Role) *fact {
	f := r.useAll(s, v, v.Args[1:], rule.Substitute)
	switch {
	case r.fact(s, v.Args[0]).says() == summary.False && index.IsBasic(v.Type, types.IsBoolean):
		return tagged(0, summary.False)
	case !r.fact(s, v.Args[0]).is(holds):
		return f
	case role == summary.Label:
		return f.plus(detail | labelled)
	}
	return f.plus(detail)
}
