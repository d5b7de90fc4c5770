package zero

import (
	"cmp"
	"go/constant"
	"go/types"
	"slices"
	"time"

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
	r.noteFeeds(p, v)
	if g := r.given(p, v); g != nil {
		r.mayBeGuarded = r.mayBeGuarded || len(g.Cases) == 0
		for _, ending := range g.Cases {
			if ending.Harms {
				r.raiseInHelper(p, v, ending)
			}
		}
		for _, ending := range g.Cases {
			if !ending.Harms {
				r.applyCase(p, v, ending)
			}
		}
		return false
	}
	boolean := index.IsBasic(v.Type, types.IsBoolean)
	method := v.Site.Method && v.Site.Callee != nil && !r.source.Model.IsEnum()
	var a *value.Value
	switch receiverMissing := p.Value(args[0]).Is(label.Holds); {
	case method && r.Kind(args[0]) == index.Modelled && p.Value(args[0]).At(summary.Member).Is(label.Holds):
		if has(v, preset.Unpacks) && r.plainInside(v) == "" {
			return false // the code can test the parts now, and that is not followed
		}
		a = r.readAround(v, p.Value(args[0]))
	case method && boolean && len(args) == 2 && has(v, preset.ComparesWhole):
		other := args[0]
		if receiverMissing {
			other = args[1]
		}
		a = r.compareMissing(v, other)
	case method && receiverMissing:
		p.testedNull = p.testedNull || r.IsTestMember(v) && !r.tellsApart(v) && r.watchFor(preset.Sent) != nil
		a = domain.EachResult(v, func(t types.Type) *value.Value {
			if v.Site.Signature.Results().Len() > 1 && r.Index.Model(t) == nil {
				return nil
			}
			return r.readMissing(v.Site.Callee.Name(), v, t)
		})
	case boolean && (!v.Callee().Has(summary.Inferred) || r.losesType(v) || r.source.isInside() && !v.Callee().Has(summary.Shallow)):
		r.mayBeGuarded = true // the call was not followed, and may well be the guard
		return false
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

// losesType says whether the missing value goes into a parameter whose interface type has no model. A type parameter is one:
//
//	func known[T interface{ IsUnknown() bool }](v T) bool
func (r *run) losesType(call *ssa.Value) bool {
	declared := call.Site.Signature
	if call.Site.Callee != nil {
		declared = call.Site.Callee.Origin().Signature()
	}
	for param := range declared.Params().Variables() {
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
	case len(args) == 2 && has(v, preset.ComparesWhole) && r.isStored(args[1-i]):
		return nil
	case isZero(a) && boxes(v):
		return a.Within(summary.Pointee).WithTruth(summary.True)
	case isZero(a.At(summary.Member)) && i == 0 && has(v, preset.ZeroForSecond) && !r.mayBeMissingToo(args[1]):
		return zeroOf(a.At(summary.Member).Plus(label.Spent), v.Type) // the empty name is seldom the one looked for
	case library.Instant.Is(args[i].Type) && !a.Is(label.Spent|label.Dependent) && atZeroTime(v, i, a) != nil:
		return atZeroTime(v, i, a)
	case isZero(a) && (i == 0 && has(v, preset.ZeroForFirst) || i == 1 && has(v, preset.ZeroForSecond)):
		return zeroOf(a.Plus(label.Spent), v.Type)
	case isZero(a) && i == 0 && has(v, preset.Searches):
		return being(unsure(a), constant.MakeInt64(-1))
	case i == 0 && restates(v) && !a.Is(label.Spent):
		return a
	case isZero(a) && a.Is(label.Payload) && index.IsText(args[i].Type) && v.Site.Signature.Results().Len() > 1 && !has(v, preset.AcceptsEmpty):
		// What makes a value from a text is taken to fail for an empty one, so the code that uses the value is not reached.
		return domain.EachResult(v, func(t types.Type) *value.Value {
			if r.Index.Kind(t) == index.Error {
				return unsure(a).WithTruth(summary.True)
			}
			return unsure(a)
		})
	default:
		return domain.EachResult(v, func(types.Type) *value.Value { return unsure(a) })
	}
}

// atZeroTime returns the result of a call whose argument i is a missing time, which comes before every real one; or nil if that settles nothing.
func atZeroTime(call *ssa.Value, i int, a *value.Value) *value.Value {
	switch {
	case has(call, preset.IsEarlier):
		return value.New(0, summary.TruthOf(i == 0))
	case has(call, preset.IsLater):
		return value.New(0, summary.TruthOf(i == 1))
	case has(call, preset.OrdersTimes):
		return being(unsure(a), constant.MakeInt64(int64(2*i-1)))
	case has(call, preset.CountsFromEpoch):
		return being(a, constant.MakeInt64(time.Time{}.Unix()))
	}
	return nil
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
	// A watch on the uses of a payload leaves alone one that has been returned.
	follows := slices.ContainsFunc(watches, func(w *preset.Watch) bool { return w.Sink.IsConsequence() || w.Sink.Handed != 0 })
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
		if shape.At(summary.Pointee) != nil && follows {
			a = a.With(summary.Pointee, zeroOf(value.Of(label.Payload).From(call), pointee(call.Site.Signature.Results().At(i).Type())))
		}
		all = value.Join(all, a.Within(call.ResultPath(i)...))
	}
	next := *p
	next.Bind(call, all)
	r.Fork(&next)
}

// overwrites says whether the call behind a Mutated is taken to fill the variable anew.
func overwrites(v *ssa.Value) bool { return v.Index >= 0 && !has(v.Args[1], preset.OnlyReads) }
