package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// A manner is the way in which a function treats a parameter that may abstain.
type manner uint8

const (
	deciding   manner = iota // the laws apply
	testing                  // its only result is the parameter's presence
	inspecting               // it reads details, to choose how the abstention is carried
)

func (a *analysis) mannerOf(s *Source) manner {
	results := a.Func.Signature.Results()
	if s.param < 0 || results.Len() != 1 || a.Func.Return == nil {
		return deciding
	}
	t := results.At(0).Type()
	boolean := index.IsBasic(t, types.IsBoolean)
	if boolean && a.onlyTests() {
		return testing
	}
	if s.Model != nil || slices.ContainsFunc(a.Func.Values, readsPayload) {
		return deciding
	}
	asks := slices.ContainsFunc(a.Func.Values, func(v *ssa.Value) bool {
		c := v.Callee()
		return c.Plays(summary.Label) || boolean && (c.Plays(summary.Inspect) || c.Plays(summary.Match) || a.isBooleanHelper(v))
	})
	abstentions := 0
	for _, p := range a.Func.Params {
		if a.kind(p) == index.Abstention {
			abstentions++
		}
	}
	comparator := abstentions == 2 && a.Func.Signature.Params().Len() == 2 && (boolean || types.Identical(t, types.Typ[types.Int]))
	if asks && (boolean || s.kind.Signals() && index.IsBasic(t, types.IsString)) || comparator || s.kind.Signals() && index.Is(t, "time", "Duration") {
		return inspecting
	}
	return deciding
}

func readsPayload(v *ssa.Value) bool {
	return v.Op == ssa.Field && v.Index == 0 && v.Args[0].Callee().Plays(summary.Get)
}

func (a *analysis) isBooleanHelper(v *ssa.Value) bool {
	return v.Op == ssa.Call && index.IsBasic(v.Type, types.IsBoolean) && !v.Callee().Has(summary.Tests) &&
		slices.ContainsFunc(v.Written(), func(arg *ssa.Value) bool { return a.kind(arg).Signals() })
}

// onlyTests says whether every condition and result is made of presence tests on parameters.
func (a *analysis) onlyTests() bool {
	if a.Func.Return.Args[0].Op == ssa.Const {
		return false
	}
	for _, v := range a.Func.Values {
		switch {
		case v.Op == ssa.If && v.Node != nil, v.Op == ssa.Return:
			if !a.isTest(v.Args[0]) {
				return false
			}
		case v.Op == ssa.Range, v.Op == ssa.Send:
			return false
		}
	}
	return true
}

func (a *analysis) isTest(v *ssa.Value) bool {
	return ssa.All(v.Leaves(), func(v *ssa.Value) bool {
		tested, _ := subject(v)
		if tested != v && tested.Op == ssa.Phi && index.IsBasic(tested.Type, types.IsBoolean) {
			return tested.Block.Loop == nil && a.isTest(tested)
		}
		switch {
		case tested.Op == ssa.Const:
			return true
		case tested.IsComparison():
			return a.comparesPresence(tested.Args[0], tested.Args[1]) || a.comparesPresence(tested.Args[1], tested.Args[0])
		case tested.Op == ssa.Call && (tested.Callee().Has(summary.Tests) || a.testMember(tested)):
			return slices.ContainsFunc(tested.Written(), a.fromParam)
		case tested.Op == ssa.Field && a.testMember(tested):
			return a.fromParam(tested)
		}
		// A nil test of a pointer on the way to the abstention belongs to the test.
		return tested != v && ssa.Nillable(tested.Type) && a.fromParam(tested)
	})
}

func (a *analysis) comparesPresence(x, y *ssa.Value) bool {
	if x.Op == ssa.Len {
		return a.kind(x.Args[0]).Signals() && y.Op == ssa.Const && a.fromParam(x.Args[0]) && len(y.Value().ExactString()) == 1 && y.Value().ExactString() <= "1"
	}
	m := a.Index.Model(x.Type)
	return m != nil && index.IsSentinel(m, y.Value()) && a.fromParam(x)
}

// testMember says whether v is a field or a method call by which a declared type is tested.
func (a *analysis) testMember(v *ssa.Value) bool {
	member := v.Object
	if v.Op == ssa.Call {
		if v.Site.Callee == nil || len(v.Args) == 0 {
			return false
		}
		member = v.Site.Callee
	}
	m := a.Index.Model(v.Args[0].Type)
	return m != nil && member != nil && m.States[0].Answer(member.Name()) != summary.Unsure
}

// fromParam says whether v is a parameter, a field of one, or what one carries.
func (a *analysis) fromParam(v *ssa.Value) bool {
	switch root := v.Root(); root.Op {
	case ssa.Param:
		return true
	case ssa.Ref:
		return a.fromParam(root.Args[0])
	case ssa.Call:
		_, i := v.ResultOf()
		c := root.Callee()
		return (c.Plays(summary.Get) || c.Plays(summary.Carry) || c.Plays(summary.Extract) || c.Result(i)&summary.Borrowed != 0) &&
			slices.ContainsFunc(root.Written(), a.fromParam)
	}
	return false
}
