package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// render returns the fact of a text made from the operands.
func (r *run) render(s *state, v *ssa.Value, operands []*ssa.Value) *fact {
	var f *fact
	shown := false
	for _, operand := range operands {
		// A struct around the abstention shows it beside its payload.
		if g := r.fact(s, operand); g.has(holds) {
			shown = true
		} else {
			shown = shown || g.has(text)
			f = join(f, r.use(s, v, operand, rule.Substitute))
		}
	}
	switch {
	case !shown:
		return f.flat(inherited &^ count)
	case r.source.world == recordless:
		r.carry(s)
		return nil
	}
	return tagged(text, summary.Unsure)
}

// examine applies a call that looks inside its arguments, which launders an abstention or its text.
func (r *run) examine(s *state, v *ssa.Value, role summary.Role) *fact {
	args := v.Written()
	i := slices.IndexFunc(args, func(arg *ssa.Value) bool { return r.fact(s, arg).has(holds | text) })
	if i < 0 || r.source.world != recorded {
		as := rule.Substitute
		if role == summary.Equal {
			as = rule.Compare
		}
		f := r.useAll(s, v, args, as)
		r.absorb(s, v, f)
		return r.spread(v, f)
	}
	seen := Sighting{Instr: v, Value: args[i]}
	switch role {
	case summary.Reflect:
		seen.Kind = Reflected
	case summary.Equal:
		seen.Kind = ComparedWhole
	case summary.Decode:
		if !r.fact(s, args[i]).has(text) {
			return nil
		}
		if target := args[len(args)-1].Type; r.keepsAbstention(target) {
			r.carry(s)
			return nil
		}
		seen.Kind = Decoded
	default:
		if !r.interprets(v) {
			return r.spread(v, tagged(text, summary.Unsure))
		}
		seen.Kind = Parsed
	}
	r.sight(s, seen)
	r.carry(s)
	return nil
}

// keepsAbstention says whether what is decoded into a value of the type can still be an abstention.
func (r *run) keepsAbstention(t types.Type) bool {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if member := index.Member(t); member != nil && types.IsInterface(member) {
		return true
	}
	return r.Index.Watches(t) || types.IsInterface(t) || index.IsText(t) && !index.IsBasic(t, types.IsString)
}

// interprets says whether a call gives a number or a Boolean.
func (r *run) interprets(v *ssa.Value) bool {
	for result := range v.Site.Signature.Results().Variables() {
		if index.IsBasic(result.Type(), types.IsBoolean|types.IsNumeric) || index.Is(result.Type(), "time", "Time") {
			return true
		}
	}
	return false
}

// emit applies a write to a response, a buffer of the function's own, or a sink.
func (r *run) emit(s *state, v *ssa.Value) {
	args := v.Written()
	switch writer := index.Writer(args[0]); {
	case slices.ContainsFunc(args, r.Index.IsResponse):
		r.sink(s, v, without(args, func(arg *ssa.Value) bool {
			f := r.fact(s, arg)
			return f.has(chosen) && !f.has(standIn)
		}), summary.Print)
	case writer.Reach() == 0:
		r.absorb(s, v, r.render(s, v, args[1:]))
	case index.IsDiagnostic(writer):
		r.sink(s, v, args[1:], summary.Log)
	default:
		r.sink(s, v, args[1:], summary.Print)
	}
}

// sink applies printing or logging, where the bar ends.
func (r *run) sink(s *state, v *ssa.Value, args []*ssa.Value, role summary.Role) {
	shown := r.anyHas(s, args, holds|text)
	for _, arg := range args {
		switch f := r.fact(s, arg); {
		case f.has(holds):
		case f.has(payload | handed), f.has(standIn) && !shown:
			r.use(s, v, arg, rule.Substitute)
		case f.has(partial) && !shown && (role == summary.Print || !s.is(carried) && !s.holding(holds)):
			r.sight(s, Sighting{Kind: PartialUsed, Instr: v, Value: arg})
		}
	}
	if shown {
		r.carry(s)
	}
}

// log applies a call of a sink. An attribute or a logger that a library builds around the abstention has yet to be written.
func (r *run) log(s *state, v *ssa.Value, role summary.Role) *fact {
	named := index.Named(v.Type)
	builds := named != nil && r.kind(v) == index.Plain && named.Obj().Pkg() != nil && library.Describes(named.Obj().Pkg().Path())
	if !builds || r.source.world != recorded || !r.anyHas(s, v.Args, holds|text) {
		r.sink(s, v, v.Args, role)
		return nil
	}
	r.useAll(s, v, without(v.Args, func(arg *ssa.Value) bool { return r.fact(s, arg).has(holds) || !r.fact(s, arg).has(payload|handed) }), rule.Substitute)
	return tagged(holds, summary.Unsure)
}

// respond notes what a call writes to the body of a response.
func (r *run) respond(s *state, v *ssa.Value, carries bool) {
	switch {
	case carries || r.source.world == recordless:
		s.body, s.bodyAt = summary.True, nil
	case s.body == summary.True || s.is(lapsed):
	case r.acts(s, v) || r.anyHas(s, v.Args, chosen) && slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool {
		return r.fact(s, arg).has(chosen) && !index.IsBasic(arg.Type, types.IsInteger)
	}):
		if s.body = summary.False; s.bodyAt == nil {
			s.bodyAt = v
		}
	case r.source.summarised():
		s.body = summary.False
	}
}
