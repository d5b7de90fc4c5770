package track

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/solve"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// given finds what the callee's summary says about an argument that holds the abstention, and returns the value of the part that does.
func (r *Run[S]) given(p *Path[S], call *ssa.Value) (found *summary.Given, held *value.Value) {
	c := call.Callee()
	if c == nil || p.Empty() || c.Has(summary.Boundary) {
		return nil, nil
	}
	for i, arg := range call.Written() {
		a := p.Value(arg)
		if !a.Has(label.Holds) {
			continue
		}
		if i == 0 && r.isDeclaredMethod(call) {
			return nil, nil
		}
		param, _ := call.Site.Param(i)
		for j := range c.Given {
			g := &c.Given[j]
			if g.Param != param {
				continue
			}
			if part := r.heldAt(a, g, arg); part != nil && (found == nil || isBetter(g, found)) {
				found, held = g, part
			}
		}
	}
	return found, held
}

// isDeclaredMethod says whether a call is a method of a declared type, whose meaning its model gives and not its body.
func (r *Run[S]) isDeclaredMethod(call *ssa.Value) bool {
	m := r.Index.Model(call.Args[0].Type)
	return call.Site.Method && m != nil && !m.IsEnum() && (r.IsTestMember(call) || !call.Callee().Has(summary.Predicate))
}

// heldAt returns the part of a that g is about, if that holds the abstention.
func (r *Run[S]) heldAt(a *value.Value, g *summary.Given, arg *ssa.Value) *value.Value {
	for _, step := range g.Path {
		if !a.Is(label.Holds) {
			a = a.At(step)
		}
	}
	// Only the summary of a sentinel or declared parameter has a state, and a plain error has none.
	state := 0
	if r.Source.Recordless() && (len(g.Path) > 0 || r.Kind(arg) != index.Error) {
		state = r.Source.State
	}
	if !a.Has(label.Holds) || g.State != state {
		return nil
	}
	return a
}

// isBetter prefers a summary that shows what becomes of the abstention. One of a whole struct is only for the parts that have none of their own.
func isBetter(g, than *summary.Given) bool {
	if than.Param == g.Param && (len(than.Path) == 0) != (len(g.Path) == 0) {
		return len(g.Path) > 0
	}
	return !dealsWith(than) && dealsWith(g)
}

func dealsWith(g *summary.Given) bool {
	return slices.ContainsFunc(g.Cases, func(c summary.Case) bool { return c.Keeps() || c.Results.Has(label.Holds|label.Presence) })
}

// applyGiven forks a path for each way in which the call can end.
func (r *Run[S]) applyGiven(p *Path[S], call *ssa.Value, g *summary.Given, held *value.Value) {
	for _, use := range g.Uses {
		for _, arg := range call.ArgsFor(use.Param) {
			r.domain.CalleeUses(p, call, arg, use)
		}
	}
	for _, arg := range call.Written() {
		r.Escape(p, call, arg)
	}
	callbacks, before := r.callbacks(p, call), *p
	for _, ending := range g.Cases {
		if *p = before; ending.Unfinished {
			r.Abandon(call)
			return
		}
		if !r.domain.Identified(p, held, ending.Match, nil) {
			continue
		}
		// A callee that asks for the abstention, and does not find the error ordinary, has found it.
		if ending.Match == summary.Unmatched && call.Callee().Has(summary.Discerns) {
			if p.Error.Verdict == summary.Ordinary {
				continue
			}
			p.Error.Confirmed = true
		}
		if ending.Into != 0 {
			r.writeThrough(p, call, value.Of(label.Holds))
		}
		r.domain.CallEnds(p, call, ending)
		if !ending.Halts {
			p.Bind(call, r.domain.Returned(p, call, value.Join(callbacks, r.resultsOf(p, call, ending, held))))
			r.Fork(p)
		}
	}
}

// resultsOf returns the value of a call that ends in one way.
func (r *Run[S]) resultsOf(p *Path[S], call *ssa.Value, ending summary.Case, held *value.Value) *value.Value {
	all := value.OfShape(ending.Results, call, func(shape *summary.Shape) *value.Value {
		args := call.ArgsFor(shape.Param)
		if p.AnyHas(args, label.Holds) {
			return p.Value(args[0]).At(shape.Step)
		}
		return p.Blend(args, label.Payload|label.Handed)
	})
	results := call.Site.Signature.Results()
	var a *value.Value
	for i := range results.Len() {
		t := results.At(i).Type()
		result := r.result(p, call, ending, all.At(i), t)
		if !result.Has(label.Holds) {
			a = value.Join(a, result.Within(call.ResultPath(i)...))
			continue
		}
		kind := r.Index.Kind(t)
		if kind == index.Error {
			uncertain := held.AllLabels()&(label.Doubtful|label.Mixed) | result.AllLabels()&label.Mixed
			result = result.Flat(label.Holds).Plus(uncertain).WithTruth(summary.True).WithWrapper(cmp.Or(all.At(i).Wrapper(), held.Wrapper()))
		}
		a = value.Join(a, r.Beside(result, call, results, i))
		if !p.Tested && call.Callee().Result(i)&summary.Borrowed == 0 && kind.Abstains() {
			r.domain.Handled(p, call, Delegated)
		}
	}
	return a
}

// result adapts one result of a summary, whose value is a, to the caller's path.
func (r *Run[S]) result(p *Path[S], call *ssa.Value, ending summary.Case, a *value.Value, t types.Type) *value.Value {
	if a.Has(label.Dependent) && p.Lapsed {
		a = value.New(0, a.Truth())
	}
	// orDefault(n, err) chooses something in place of the payload n.
	if a.Is(label.Dependent) && r.Index.Kind(t) == index.Plain && a.Truth() == summary.Unsure && p.AnyHas(call.Written(), label.Payload) {
		a = a.Plus(label.StandIn)
	}
	// isTimeout(err) is as much a test as errors.Is is.
	if r.traits.IdentifyingTests && ending.Match > summary.Ordinary && index.IsBasic(t, types.IsBoolean) && a.Truth() != summary.False {
		return value.New(label.Presence, summary.True)
	}
	return a
}

// predicted returns the answer of a predicate about another value whose presence the path knows, as for failed(nil).
func predicted(env *solve.Env, call *ssa.Value) *value.Value {
	c := call.Callee()
	if !c.Has(summary.Tests) || c.Has(summary.Discerns) || len(c.Given) != 1 {
		return nil
	}
	g := c.Given[0]
	if g.Path != nil || g.Param >= call.Site.Written {
		return nil
	}
	a := env.Value(call.Args[g.Param])
	return value.New(a.AllLabels()&(label.Dependent|label.Answer), g.Cases[0].Results.At(0).Says()*a.Truth()).From(call)
}

// recursionDepth is how many levels a recursive function may wrap around the source before the inner ones are collapsed.
const recursionDepth = 3

// Results describes, for a summary, what a path returns. It keeps the given labels beside those that carry,
// and lets adjust change the shape of each result.
func (r *Run[S]) Results(p *Path[S], ret *ssa.Value, labels label.Set, adjust func(shape *summary.Shape, a *value.Value, t types.Type)) *summary.Shape {
	labels |= label.Holds | label.Text | label.Mixed | label.Collapsed
	carries := p.AnyHas(ret.Args, label.Holds)
	if carries {
		labels |= label.Payload | label.Handed
	}
	var parts []*summary.Shape
	for i, result := range ret.Args {
		a, t := p.Value(result), r.Func.Signature.Results().At(i).Type()
		if r.Recursive {
			a = a.Truncate(recursionDepth + len(r.Source.Path))
		}
		shape, kind := a.Shape(labels, carries), r.Index.Kind(t)
		if kind == index.Error && a.Has(label.Holds) {
			shape = &summary.Shape{Labels: a.AllLabels() & (label.Holds | label.Mixed), Wrapper: a.Find(label.Holds).Wrapper()}
		} else if shape == nil {
			shape = &summary.Shape{}
		}
		if index.IsBasic(t, types.IsBoolean) && !shape.Has(label.Payload|label.Handed) || kind.Signals() {
			shape.Truth = p.Truth(result)
		}
		adjust(shape, a, t)
		if shape.Step = i; !shape.Equal(&summary.Shape{Step: i}) {
			parts = append(parts, shape)
		}
	}
	if parts == nil {
		return nil
	}
	return &summary.Shape{Parts: parts}
}
