package track

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// render returns the value of a text that is made from the operands, as by fmt.Sprint.
func (r *Run[S]) render(p *Path[S], v *ssa.Value, operands []*ssa.Value) *value.Value {
	var a *value.Value
	shown := false
	for _, operand := range operands {
		shown = shown || p.Value(operand).Has(label.Holds|label.Text)
		// A struct around the abstention shows it beside its payload.
		if !p.Value(operand).Has(label.Holds) {
			a = value.Join(a, r.domain.Use(p, v, operand, summary.Consumed))
		}
	}
	switch {
	case !shown:
		return a.Flat(label.Inherited &^ label.Count)
	case r.Source.Recordless():
		r.domain.Handled(p, v, Released)
		return nil
	}
	return value.Of(label.Text)
}

// examine applies a call that looks inside its arguments: it parses, decodes, reflects or compares deeply.
func (r *Run[S]) examine(p *Path[S], v *ssa.Value, role summary.Role) *value.Value {
	args := v.Written()
	i := slices.IndexFunc(args, func(arg *ssa.Value) bool { return p.Value(arg).Has(label.Holds | label.Text) })
	if i < 0 || !r.Source.Recorded() {
		as := summary.Consumed
		if role == summary.Equal {
			as = summary.Compared
		}
		a := r.useAll(p, v, args, as)
		r.writeThrough(p, v, a)
		return r.spread(v, a)
	}
	inspect := event.Inspect{Instr: v, Operand: args[i]}
	switch role {
	case summary.Reflect:
		inspect.By = event.Reflection
	case summary.Equal:
		inspect.By = event.Comparison
	case summary.Decode:
		if !p.Value(args[i]).Has(label.Text) {
			return nil
		}
		inspect.By = event.Decoding
	default:
		if !interprets(v) {
			return r.spread(v, value.Of(label.Text)) // strings.TrimSpace(text)
		}
		inspect.By = event.Parsing
	}
	r.Raise(p, inspect)
	r.domain.Handled(p, v, Released)
	return nil
}

// interprets says whether a call gives a number, a Boolean or a time.
func interprets(call *ssa.Value) bool {
	for result := range call.Site.Signature.Results().Variables() {
		if index.IsBasic(result.Type(), types.IsBoolean|types.IsNumeric) || library.Instant.Is(result.Type()) {
			return true
		}
	}
	return false
}

// emit applies a write to a response, to a buffer of the function's own, or to a sink.
func (r *Run[S]) emit(p *Path[S], v *ssa.Value) {
	args := v.Written()
	switch writer := index.Writer(args[0]); {
	case slices.ContainsFunc(args, r.Index.IsResponse):
		// A status or a message that the test has chosen is judged with the body as a whole.
		r.Show(p, v, solve.Without(args, func(arg *ssa.Value) bool {
			return p.Value(arg).Has(label.Dependent) && !p.Value(arg).Has(label.StandIn)
		}), summary.Print)
	case writer.Reach() == 0:
		r.writeThrough(p, v, r.render(p, v, args[1:]))
	case index.IsDiagnostic(writer):
		r.Show(p, v, args[1:], summary.Log)
	default:
		r.Show(p, v, args[1:], summary.Print)
	}
}

// log applies a call of a sink. What a logging library builds around the abstention has yet to be written:
//
//	attr := slog.Any("score", abs)
func (r *Run[S]) log(p *Path[S], v *ssa.Value, role summary.Role) *value.Value {
	if !r.Source.Recorded() || !p.AnyHas(v.Args, label.Holds|label.Text) || !r.isLibraryValue(v) {
		r.Show(p, v, v.Args, role)
		return nil
	}
	r.usePayloads(p, v, solve.Without(v.Args, func(arg *ssa.Value) bool { return p.Value(arg).Has(label.Holds) }))
	return value.Of(label.Holds)
}

func (r *Run[S]) isLibraryValue(v *ssa.Value) bool {
	named := index.Named(v.Type)
	return named != nil && r.Kind(v) == index.Plain && named.Obj().Pkg() != nil && library.Describes(named.Obj().Pkg().Path())
}
