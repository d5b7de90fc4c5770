package track

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// ErrorKnowledge is what tests have shown about an error that may carry the abstention, or may be an ordinary one.
type ErrorKnowledge struct {
	Verdict   summary.Verdict
	Confirmed bool // it does carry
}

// newError applies errors.New, fmt.Errorf and their like. Only an error under %w is carried.
func (r *Run[S]) newError(p *Path[S], v *ssa.Value) *value.Value {
	wrapped := r.Index.Wrapped(v)
	rendered := r.render(p, v, v.Args).Flat(label.Text | label.Harmful | label.Answer)
	if p.AnyHas(wrapped, label.Holds) {
		return r.wrap(p, v, wrapped)
	}
	return value.Join(p.Blend(wrapped, label.Dependent), rendered)
}

// extract applies FromError. An error that only may carry is an ordinary one on another path.
func (r *Run[S]) extract(p *Path[S], v *ssa.Value) *value.Value {
	a, none := p.Value(v.Args[0]), value.New(0, summary.False)
	switch {
	case a.Truth() == summary.False:
		return none
	case !a.Has(label.Holds) || !r.Source.Recorded():
		return nil
	case p.Error.Verdict == summary.Ordinary:
		return none
	case a.Has(label.Doubtful) && !p.Error.Confirmed:
		ordinary := *p
		r.domain.Identified(&ordinary, a, summary.Ordinary, nil)
		ordinary.Bind(v, none)
		r.Fork(&ordinary)
		p.Error.Confirmed = true
	}
	return value.Abstaining(index.Abstention)
}

// identifyByCall applies errors.Is, errors.As, errors.AsType, os.IsTimeout and their like.
func (r *Run[S]) identifyByCall(p *Path[S], v *ssa.Value) *value.Value {
	a := p.Value(v.Args[0])
	if !a.Has(label.Holds) {
		return r.spread(v, r.useAll(p, v, v.Args, summary.Compared).Flat(label.Dependent|label.Answer))
	}
	target, as := index.Target(v)
	return r.identify(p, v, a, target, as)
}

// asksTimeout recognises err.Timeout() on an error that holds the source.
func (r *Run[S]) asksTimeout(p *Path[S], call *ssa.Value) bool {
	if !index.IsTimeoutMethod(call.Site.Callee) || r.Source.Recordless() {
		return false
	}
	return p.Value(call.Args[0]).Is(label.Holds)
}

// identify applies a test v of whether the error is a specific variable or of a specific type.
// It forks the path on which it is, and returns the value of v on the path on which it is not.
func (r *Run[S]) identify(p *Path[S], v *ssa.Value, err *value.Value, target types.Object, as types.Type) *value.Value {
	reply := func(ok, narrowed *value.Value) *value.Value {
		if _, pair := v.Type.(*types.Tuple); pair {
			return narrowed.Within(0).With(1, ok)
		}
		if v.Op == ssa.Assert {
			return narrowed
		}
		return ok
	}
	if as != nil {
		target = index.TypeName(as)
	}
	if yes := *p; r.domain.Identified(&yes, err, r.verdict(target, as), target) {
		ok := value.New(0, summary.True)
		if r.traits.IdentifyingTests {
			ok = ok.Plus(label.Presence)
		}
		narrowed := err.Flat(label.Holds | label.Mixed | label.Doubtful).WithTruth(summary.True)
		r.writeThrough(&yes, v, narrowed)
		for _, target := range v.Uses {
			// The target of errors.As need not be an error, as "interface{ Timeout() bool }" is not.
			if target.Op == ssa.Mutated && r.Kind(target) == index.Plain && types.IsInterface(target.Type) && !r.Source.Recordless() {
				yes.Bind(target, value.Abstaining(index.Error))
			}
		}
		yes.Bind(v, reply(ok, narrowed))
		r.Fork(&yes)
	}
	return reply(value.New(0, summary.False), nil)
}

func (r *Run[S]) verdict(target types.Object, as types.Type) summary.Verdict {
	switch {
	case r.Index.Of(target).Has(summary.Unsent):
		return summary.NotSent
	case target == nil, r.Index.SaysNoAnswer(target, as):
		return summary.Late
	}
	if c := r.Source.Root.Callee(); c != nil && target.Pkg() != nil && slices.Contains(c.Outages, r.Index.Name(target).String()) {
		return summary.Late
	}
	return summary.Specific
}

// Learn adds what a test has shown. An error of a type that is also made for definite answers may yet prove to be a timeout:
//
//	errors.As(err, &failed) && failed.Timeout()
func (k *ErrorKnowledge) Learn(verdict summary.Verdict, target types.Object) {
	if k.Verdict == summary.Specific && index.IsTimeoutMethod(target) {
		k.Verdict = verdict
	}
	k.Verdict = max(k.Verdict, verdict)
}

// errorAround returns the value of a user's error type that is built around the abstention. It carries only if it unwraps.
func (r *Run[S]) errorAround(v *ssa.Value, a *value.Value) *value.Value {
	if c := r.Index.OfType(v.Type); c != nil && c.Wrapper != "" {
		return a.Plus(label.Holds | a.AllLabels()&label.Doubtful).WithTruth(summary.True).WithWrapper(c.Wrapper)
	}
	if !index.HasMember(v.Type, library.UnwrapMethod) && !r.Source.Recordless() {
		return value.New(label.Text, summary.True)
	}
	err := a.Plus(label.Holds | label.Mixed | a.AllLabels()&label.Doubtful).WithTruth(summary.True)
	if named := index.Named(v.Type); named != nil {
		return err.WithWrapper(r.Index.Name(named.Obj()).String())
	}
	return err
}
