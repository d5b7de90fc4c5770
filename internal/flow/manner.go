package flow

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/model"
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
	boolean := model.IsBasic(t, types.IsBoolean)
	if boolean && a.onlyTests() {
		return testing
	}
	if s.Model != nil || slices.ContainsFunc(a.Func.Values, readsPayload) {
		return deciding
	}
	asks := slices.ContainsFunc(a.Func.Values, func(v *ir.Value) bool {
		c := v.Callee()
		return c.Plays(contract.Label) || boolean && (c.Plays(contract.Inspect) || c.Plays(contract.Match) || a.isBooleanHelper(v))
	})
	abstentions := 0
	for _, p := range a.Func.Params {
		if a.kind(p) == model.Abstention {
			abstentions++
		}
	}
	comparator := abstentions == 2 && a.Func.Signature.Params().Len() == 2 && (boolean || types.Identical(t, types.Typ[types.Int]))
	if asks && (boolean || s.kind.Signals() && model.IsBasic(t, types.IsString)) || comparator || s.kind.Signals() && model.Is(t, "time", "Duration") {
		return inspecting
	}
	return deciding
}

func readsPayload(v *ir.Value) bool {
	return v.Op == ir.Field && v.Index == 0 && v.Args[0].Callee().Plays(contract.Get)
}

func (a *analysis) isBooleanHelper(v *ir.Value) bool {
	return v.Op == ir.Call && model.IsBasic(v.Type, types.IsBoolean) && !v.Callee().Has(contract.Tests) &&
		slices.ContainsFunc(v.Written(), func(arg *ir.Value) bool { return a.kind(arg).Signals() })
}

// onlyTests says whether every condition and result is made of presence tests on parameters.
func (a *analysis) onlyTests() bool {
	if a.Func.Return.Args[0].Op == ir.Const {
		return false
	}
	for _, v := range a.Func.Values {
		switch {
		case v.Op == ir.If && v.Node != nil, v.Op == ir.Return:
			if !a.isTest(v.Args[0]) {
				return false
			}
		case v.Op == ir.Range, v.Op == ir.Send:
			return false
		}
	}
	return true
}

func (a *analysis) isTest(v *ir.Value) bool {
	return ir.All(v.Leaves(), func(v *ir.Value) bool {
		tested, _ := subject(v)
		if tested != v && tested.Op == ir.Phi && model.IsBasic(tested.Type, types.IsBoolean) {
			return tested.Block.Loop == nil && a.isTest(tested)
		}
		switch {
		case tested.Op == ir.Const:
			return true
		case tested.IsComparison():
			return a.comparesPresence(tested.Args[0], tested.Args[1]) || a.comparesPresence(tested.Args[1], tested.Args[0])
		case tested.Op == ir.Call && (tested.Callee().Has(contract.Tests) || a.testMember(tested)):
			return slices.ContainsFunc(tested.Written(), a.fromParam)
		case tested.Op == ir.Field && a.testMember(tested):
			return a.fromParam(tested)
		}
		// A nil test of a pointer on the way to the abstention belongs to the test.
		return tested != v && ir.Nillable(tested.Type) && a.fromParam(tested)
	})
}

func (a *analysis) comparesPresence(x, y *ir.Value) bool {
	if x.Op == ir.Len {
		return a.kind(x.Args[0]).Signals() && y.Op == ir.Const && a.fromParam(x.Args[0]) && len(y.Value().ExactString()) == 1 && y.Value().ExactString() <= "1"
	}
	m := a.Index.Model(x.Type)
	return m != nil && model.IsSentinel(m, y.Value()) && a.fromParam(x)
}

// testMember says whether v is a field or a method call by which a declared type is tested.
func (a *analysis) testMember(v *ir.Value) bool {
	member := v.Object
	if v.Op == ir.Call {
		if v.Site.Callee == nil || len(v.Args) == 0 {
			return false
		}
		member = v.Site.Callee
	}
	m := a.Index.Model(v.Args[0].Type)
	return m != nil && member != nil && m.States[0].Answer(member.Name()) != contract.Unsure
}

// fromParam says whether v is a parameter, a field of one, or what one carries.
func (a *analysis) fromParam(v *ir.Value) bool {
	switch root := v.Root(); root.Op {
	case ir.Param:
		return true
	case ir.Ref:
		return a.fromParam(root.Args[0])
	case ir.Call:
		_, i := v.ResultOf()
		c := root.Callee()
		return (c.Plays(contract.Get) || c.Plays(contract.Carry) || c.Plays(contract.Extract) || c.Result(i)&contract.Borrowed != 0) &&
			slices.ContainsFunc(root.Written(), a.fromParam)
	}
	return false
}
