package abstention

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain"
	"github.com/abstainvet/abstainvet/internal/engine/event"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// purposeOf recognises the functions that only test or classify the abstention that they are given, which needs no mark.
func purposeOf(u *domain.Unit, s *event.Source) event.Purpose {
	results := u.Func.Signature.Results()
	if s.Param < 0 || results.Len() != 1 || u.Func.Return == nil {
		return event.Decides
	}
	t := results.At(0).Type()
	boolean := index.IsBasic(t, types.IsBoolean)
	switch {
	case boolean && (predicate{u}).onlyTests():
		return event.Tests
	case s.Model != nil || slices.ContainsFunc(u.Func.Values, readsPayload):
		return event.Decides
	case isComparator(u, t),
		s.Kind.Signals() && library.Pause.Is(t), // func backoff(abs *Abstention) time.Duration
		s.Kind.Signals() && index.IsBasic(t, types.IsString) && slices.ContainsFunc(u.Func.Values, asksCategory),
		boolean && slices.ContainsFunc(u.Func.Values, func(v *ssa.Value) bool { return asksCategory(v) || asksQuestion(u, v) }):
		return event.Classifies
	}
	return event.Decides
}

func readsPayload(v *ssa.Value) bool {
	return v.Op == ssa.Field && v.Index == 0 && v.Args[0].Callee().Plays(summary.Get)
}

func asksCategory(v *ssa.Value) bool { return v.Callee().Plays(summary.Label) }

// asksQuestion recognises abs.Has(class), errors.Is(err, target), and a helper of the same kind.
func asksQuestion(u *domain.Unit, v *ssa.Value) bool {
	if v.Callee().Plays(summary.Inspect) || v.Callee().Plays(summary.Match) {
		return true
	}
	isHelper := v.Op == ssa.Call && (u.Self == nil || v.Site.Callee != u.Self)
	return isHelper && index.IsBasic(v.Type, types.IsBoolean) && !v.Callee().Has(summary.Tests) &&
		slices.ContainsFunc(v.Written(), func(arg *ssa.Value) bool { return u.Kind(arg).Signals() })
}

// isComparator recognises func(a, b *Abstention) int, or bool, by which a list of them is sorted.
func isComparator(u *domain.Unit, result types.Type) bool {
	abstentions := 0
	for _, param := range u.Func.Params {
		if u.Kind(param) == index.Abstention {
			abstentions++
		}
	}
	orders := index.IsBasic(result, types.IsBoolean) || types.Identical(result, types.Typ[types.Int])
	return orders && abstentions == 2 && u.Func.Signature.Params().Len() == 2
}

// A predicate is a function that may do nothing but test its parameters.
type predicate struct{ *domain.Unit }

// onlyTests says whether every condition and result is made of presence tests on parameters.
func (f predicate) onlyTests() bool {
	return f.Func.Return.Args[0].Op != ssa.Const && !slices.ContainsFunc(f.Func.Values, func(v *ssa.Value) bool {
		if v.Op == ssa.If && v.Node != nil || v.Op == ssa.Return {
			return !f.isTest(v.Args[0])
		}
		return v.Op == ssa.Range || v.Op == ssa.Send
	})
}

func (f predicate) isTest(cond *ssa.Value) bool {
	return ssa.All(cond.Leaves(), func(v *ssa.Value) bool {
		switch tested, _ := control.Subject(v); {
		case tested != v && tested.Op == ssa.Phi && index.IsBasic(tested.Type, types.IsBoolean):
			return tested.Block.Loop == nil && f.isTest(tested)
		case tested.Op == ssa.Const:
			return true
		case tested.IsComparison():
			return f.comparesPresence(tested.Args[0], tested.Args[1]) || f.comparesPresence(tested.Args[1], tested.Args[0])
		case tested.Op == ssa.Call && (tested.Callee().Has(summary.Tests) || f.IsTestMember(tested)):
			return slices.ContainsFunc(tested.Written(), fromParam)
		case tested.Op == ssa.Field && f.IsTestMember(tested):
			return fromParam(tested)
		default:
			// A nil test of a pointer on the way to the abstention belongs to the test.
			return tested != v && ssa.Nillable(tested.Type) && fromParam(tested)
		}
	})
}

// comparesPresence recognises "len(errs) > 0" and "verdict == Unknown".
func (f predicate) comparesPresence(x, y *ssa.Value) bool {
	if x.Op == ssa.Len {
		return f.Kind(x.Args[0]).Signals() && fromParam(x.Args[0]) && (y.IsConstant("0") || y.IsConstant("1"))
	}
	m := f.Index.Model(x.Type)
	return m != nil && index.IsSentinel(m, y.Value()) && fromParam(x)
}

// fromParam says whether v is a parameter, a field of one, or what one carries.
func fromParam(v *ssa.Value) bool {
	switch root := v.Root(); root.Op {
	case ssa.Param:
		return true
	case ssa.Ref:
		return fromParam(root.Args[0])
	case ssa.Call:
		_, i := v.ResultOf()
		c := root.Callee()
		passesOn := c.Plays(summary.Get) || c.Plays(summary.Carry) || c.Plays(summary.Extract) || c.Result(i)&summary.Borrowed != 0
		return passesOn && slices.ContainsFunc(root.Written(), fromParam)
	}
	return false
}
