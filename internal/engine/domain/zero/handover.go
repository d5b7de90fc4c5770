package zero

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// handsOver raises an instruction that hands the missing value, or its zero, to someone who takes it for a real one.
func (r *run) handsOver(p *path, v *ssa.Value) {
	if !r.source.isFromRequest() || p.after != nil {
		return
	}
	r.plans(p, v)
	if !p.AnyRelated(v.Args) {
		return
	}
	if v.Op == ssa.Call {
		r.unpacks(p, v)
		r.asks(p, v)
	}
	r.sends(p, v)
}

// asks raises a question to a server about the zero, if the server's refusal is passed on.
//
//	if _, err := r.api.Orchard(ctx, plan.OrchardID.ValueString()); err != nil {
//		resp.Diagnostics.AddError(…)
func (r *run) asks(p *path, call *ssa.Value) {
	if r.watchFor(preset.Asked) == nil || !r.asksServer(call) {
		return
	}
	isIdentifier := func(t types.Type) bool { return index.IsBasic(t, types.IsString|types.IsInteger) }
	for _, arg := range call.Written() {
		a := p.Value(arg)
		if !a.Is(label.Payload) || a.Is(label.Dependent) || !isIdentifier(arg.Type) {
			a = zeroOnWire(a, arg.Type, func(_ *value.Value, t types.Type, _ bool) bool { return isIdentifier(t) })
		}
		if a != nil && r.isPassedOn(call) {
			r.handOver(p, preset.Asked, call, a, "")
			return
		}
	}
}

func isAboutAsking(w *preset.Watch) bool { return w.Sink.Handed == preset.Asked }

// zeroMeansLeftOut says whether the source is an optional attribute that the function never tests.
// Then the server is asked about the zero whenever the attribute is left out, so it must accept that:
//
//	r.api.Team(ctx, plan.TeamID.ValueString()) // "" is the caller's own team
func (f *function) zeroMeansLeftOut(scope *preset.Source, s *source) bool {
	at := f.locateSource(s)
	a := f.attribute(at)
	return a != nil && a.Optional && !at.element && len(f.testsOf(scope, s.Part)) == 0
}

// plans raises a known value that goes into the plan, and is made from the zero or chosen by it.
//
//	resp.PlanValue = types.Int64Value(int64(len(guests.Elements())))
func (r *run) plans(p *path, v *ssa.Value) {
	var planned *ssa.Value
	switch {
	case v.Op == ssa.Store && v.Target() == preset.PlannedField && r.Kind(v) == index.Modelled:
		planned = v.Args[1]
	case has(v, preset.SetsPlan):
		planned = v.Args[v.Site.Written-1]
	default:
		return
	}
	if a := p.Value(planned).Find(label.Payload); a != nil {
		r.handOver(p, preset.Planned, v, a, "")
		return
	}
	// A modifier that gives its own attribute a default may well test the zero to see that it was left out.
	if v.Op != ssa.Store || !has(planned, preset.MakesKnown) || r.source.Root.Op == ssa.Param || !p.opened {
		return
	}
	for _, o := range slices.Backward(r.openings) {
		if o.labels&label.Presence == 0 && r.OnTakenSide(o.Edge, v.Block) && !r.OnOtherSide(r.Region(o.Edge), v.Block) {
			r.handOver(p, preset.Planned, v, o.value(), "")
			return
		}
	}
}

// sends raises a zero that goes into a request to a server. What a helper returns or stores in a struct is taken to be such a request.
//
//	if !plan.Floor.IsNull() {
//		order.Floor = plan.Floor.ValueInt64Pointer()
//	}
//	r.api.Rent(ctx, order)
func (r *run) sends(p *path, v *ssa.Value) {
	if r.watchFor(preset.Sent) == nil {
		return
	}
	// A plain zero is also what null gives. It is a mistake only if the code tries to keep null out, or could have left it out.
	// Code that would send "" for null too takes that for "not set".
	counts := func(zero *value.Value, _ types.Type, isShown bool) bool {
		return p.testedNull || isShown && zero.Origin() != nil && !index.IsBasic(zero.Origin().Type, types.IsString)
	}
	var sent []*ssa.Value
	switch {
	case v.Op == ssa.Call && r.takesRequest(v):
		sent = v.Written()
	case v.Op == ssa.Return && r.source.SummaryOnly:
		sent = slices.DeleteFunc(slices.Clone(v.Args), func(result *ssa.Value) bool {
			return index.Fields(result.Type) == nil && index.Member(result.Type) == nil
		})
	case v.Op == ssa.Update && v.WritesShared() && v.Index >= 0 && r.source.SummaryOnly:
		if a := zeroOnWire(p.Value(v.Args[1]).Within(v.Index), v.Type, counts); a != nil {
			r.handOver(p, preset.Sent, v, a, "")
		}
	}
	for _, arg := range sent {
		if a := zeroOnWire(p.Value(arg), arg.Type, counts); a != nil {
			r.handOver(p, preset.Sent, v, a, "")
			return
		}
	}
}

// withoutIdleZeros forgets each zero in a, an operand of the phi, that stands where every other operand has a zero too.
// A guard would change nothing here:
//
//	var floor int64
//	if !plan.Floor.IsNull() {
//		floor = plan.Floor.ValueInt64()
//	}
func withoutIdleZeros(a *value.Value, phi, arg *ssa.Value) *value.Value {
	allOthers := func(test func(*ssa.Value) bool) bool {
		return !slices.ContainsFunc(phi.Args, func(other *ssa.Value) bool { return other != arg && !test(other) })
	}
	if isZero(a) && ssa.Zero(phi.Type) != nil && allOthers((*ssa.Value).IsZero) {
		return nil
	}
	for _, part := range a.Parts() {
		field := index.FieldAt(phi.Type, []int{part.Step})
		if field != nil && isZero(part.Value) && ssa.Zero(field.Type()) != nil &&
			allOthers(func(other *ssa.Value) bool { return isLeftZero(other, part.Step, map[*ssa.Value]bool{}) }) {
			a = a.With(part.Step, nil)
		}
	}
	return a
}

// isLeftZero says whether a field of a struct is zero on every path.
func isLeftZero(v *ssa.Value, field int, seen map[*ssa.Value]bool) bool {
	switch part, base := v.Part(field); {
	case part != nil:
		return part.IsZero()
	case base.Op != ssa.Phi:
		return base.IsZero()
	case seen[base]:
		return true
	default:
		seen[base] = true
		return !slices.ContainsFunc(base.Args, func(arg *ssa.Value) bool { return !isLeftZero(arg, field, seen) })
	}
}

// takesRequest says whether a call sends its arguments, or encodes them or puts them in a request that is sent later.
func (r *run) takesRequest(call *ssa.Value) bool {
	switch c := call.Callee(); {
	case has(call, preset.IsFramework), c.Plays(summary.Log), boxes(call):
		return false
	case has(call, preset.FillsRequest):
		return true
	case index.IsPure(call), c.Has(summary.Quiet | summary.Contained):
		return false
	}
	return call.Site.Signature.Results().Len() > 0
}

// zeroOnWire returns the zero payload in a value of type t that would show once the value is encoded, or nil.
// It asks counts about each one. Shown is set if it lies behind a pointer or in a collection.
func zeroOnWire(a *value.Value, t types.Type, counts func(zero *value.Value, t types.Type, shown bool) bool) *value.Value {
	var search func(a *value.Value, t types.Type, shown bool) *value.Value
	search = func(a *value.Value, t types.Type, shown bool) *value.Value {
		if isZero(a) && a.Is(label.Payload) && !a.Is(label.Dependent|label.Spent) && (ssa.Zero(t) != nil || index.IsAny(t)) && counts(a, t, shown) {
			return a
		}
		for _, part := range a.Parts() {
			var found *value.Value
			switch fields := index.Fields(t); {
			case part.Step == summary.Pointee:
				found = search(part.Value, pointee(t), true)
			case part.Step == summary.Member && index.Member(t) != nil:
				found = search(part.Value, index.Member(t), true)
			case fields == nil || part.Step < 0 || part.Step >= fields.NumFields():
			case !isZero(part.Value) || !preset.OmitsZero(fields.Tag(part.Step)):
				found = search(part.Value, fields.Field(part.Step).Type(), false)
			}
			if found != nil {
				return found
			}
		}
		return nil
	}
	return search(a, t, false)
}

// boxes says whether a call returns a pointer to a copy of its one argument, as lo.ToPtr and aws.String do.
// A library's function of that type is taken to. The user's own may return nil for a zero, so its summary decides.
func boxes(call *ssa.Value) bool {
	pointer, ok := call.Type.(*types.Pointer)
	if !ok || call.Site.Written != 1 || !types.Identical(pointer.Elem(), call.Args[0].Type) {
		return false
	}
	return !call.Callee().Has(summary.Inferred) || call.Callee().Has(summary.Boxes)
}
