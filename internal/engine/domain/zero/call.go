package zero

import (
	"cmp"
	"go/constant"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// call applies a call, and says whether the path goes on.
func (r *run) call(p *path, v *ssa.Value) bool {
	args := v.Written()
	if r.source.isFromRequest() && r.asksServer(v) {
		// Whatever is refused from here on is the server's answer, and nothing shows that a known value would get another.
		p.Bind(v, nil)
		return !slices.ContainsFunc(r.openings, func(o opening) bool { return r.OnTakenSide(o.Edge, v.Block) })
	}
	if !p.AnyHas(args, label.Holds) {
		p.Bind(v, r.passZero(p, v))
		return true
	}
	if g := r.given(p, v); g != nil {
		for _, ending := range g.Cases {
			r.applyCase(p, v, ending)
		}
		return false
	}
	boolean := index.IsBasic(v.Type, types.IsBoolean)
	method := v.Site.Method && v.Site.Callee != nil && !r.source.Model.IsEnum()
	var a *value.Value
	switch receiverMissing := p.Value(args[0]).Is(label.Holds); {
	case method && boolean && len(args) == 2 && has(v, preset.ComparesWhole):
		other := args[0]
		if receiverMissing {
			other = args[1]
		}
		a = r.compareMissing(v, other)
	case method && receiverMissing:
		a = domain.EachResult(v, func(t types.Type) *value.Value {
			if v.Site.Signature.Results().Len() > 1 && r.Index.Model(t) == nil {
				return nil
			}
			return r.readMissing(v.Site.Callee.Name(), v, t)
		})
	case boolean && (!v.Callee().Has(summary.Inferred) || r.losesType(v)):
		return false // it was not followed, and may well be the guard
	}
	p.Bind(v, a)
	return true
}

// asksServer says whether a call takes a context and no modelled value, does more than compute, and may fail.
func (r *run) asksServer(call *ssa.Value) bool {
	args, results := call.Written(), call.Site.Signature.Results()
	if results.Len() == 0 || r.Index.Kind(results.At(results.Len()-1).Type()) != index.Error || call.Callee().Has(summary.Contained) {
		return false
	}
	return slices.ContainsFunc(args, func(arg *ssa.Value) bool { return index.IsContext(arg.Type) }) &&
		!slices.ContainsFunc(args, func(arg *ssa.Value) bool { return r.Kind(arg) == index.Modelled })
}

// losesType says whether the missing value goes into a parameter whose interface type has no model.
func (r *run) losesType(call *ssa.Value) bool {
	for param := range call.Site.Signature.Params().Variables() {
		if t := cmp.Or(index.Member(param.Type()), param.Type()); types.IsInterface(t) && r.Index.Model(t) == nil && !index.IsContext(t) {
			return true
		}
	}
	return false
}

// passZero returns the value of a call that is not given the missing value itself.
func (r *run) passZero(p *path, v *ssa.Value) *value.Value {
	args := v.Written()
	i := slices.IndexFunc(args, func(arg *ssa.Value) bool { return p.Value(arg).Has(label.Payload) })
	if i < 0 || r.Kind(v) == index.Error && r.Index.Says(v) != summary.Unsure {
		return nil
	}
	switch a := p.Value(args[i]); {
	case isZero(a) && (i == 0 && has(v, preset.ZeroForFirst) || i == 1 && has(v, preset.ZeroForSecond)):
		return zeroOf(a.Plus(label.Spent), v.Type)
	case isZero(a) && i == 0 && has(v, preset.Searches):
		return being(unsure(a), constant.MakeInt64(-1))
	case i == 0 && restates(v) && !a.Is(label.Spent):
		return a
	default:
		return domain.EachResult(v, func(types.Type) *value.Value { return unsure(a) })
	}
}

// restates says whether a call gives the time that is its receiver in another form, as t.UTC() and t.Add(d) do.
func restates(v *ssa.Value) bool {
	return v.Op == ssa.Call && v.Site.Method && library.Instant.Is(v.Type) && types.Identical(v.Type, v.Args[0].Type)
}

// given finds what the callee's summary says about the missing value.
func (r *run) given(p *path, call *ssa.Value) *summary.Given {
	c := call.Callee()
	isOwnMethod := call.Site.Callee != nil && call.Site.Method && r.Kind(call.Args[0]) == index.Modelled
	if c == nil || isOwnMethod && !r.source.Model.IsEnum() {
		return nil
	}
	for i, arg := range call.Written() {
		a := p.Value(arg)
		param, gathered := call.Site.Param(i)
		if gathered {
			a = a.Within(summary.Member)
		}
		for j, g := range c.Given {
			part := a
			for _, step := range g.Path {
				part = part.At(step)
			}
			if g.Param == param && g.State == r.source.State && part.Is(label.Holds) {
				return &c.Given[j]
			}
		}
	}
	return nil
}

// applyCase forks a path for one way in which the call can end.
func (r *run) applyCase(p *path, call *ssa.Value, ending summary.Case) {
	watches := r.source.watches
	if ending.Unfinished {
		r.Abandon(call)
		return
	}
	if ending.Harms {
		cause := value.Of(ending.Results.Labels).From(call)
		if i := slices.IndexFunc(watches, func(w *preset.Watch) bool { return w.Sink.Opens != 0 && concerns(w, cause) }); i >= 0 {
			r.raise(watches[i], call, cause)
		}
		return
	}
	// A watch on the uses of a payload leaves alone one that has been returned.
	follows := slices.ContainsFunc(watches, func(w *preset.Watch) bool { return w.Sink.IsConsequence() })
	var all *value.Value
	for i := range call.Site.Signature.Results().Len() {
		shape := ending.Results.At(i)
		if shape == nil {
			continue
		}
		a := value.New(shape.Labels, shape.Truth).From(call)
		if a.Is(missed) && !a.Is(label.Spent) {
			a = zeroOf(a, call.Site.Signature.Results().At(i).Type())
		}
		if a.Is(label.Payload) && !follows {
			a = a.Plus(label.Spent)
		}
		all = value.Join(all, a.Within(call.ResultPath(i)...))
	}
	next := *p
	next.Bind(call, all)
	r.Fork(&next)
}

// overwrites says whether the call behind a Mutated is taken to fill the variable anew.
func overwrites(v *ssa.Value) bool { return v.Index >= 0 && !has(v.Args[1], preset.OnlyReads) }
