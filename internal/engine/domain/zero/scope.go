package zero

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// inScope says whether a watch's source describes the value that s supposes to be missing.
func (f *function) inScope(scope *preset.Source, s *source) bool {
	v := s.Part
	switch call, _ := v.ResultOf(); {
	case scope.Request != nil && !f.mayBeUnknown(scope, s):
	case scope.Delegated && call == nil:
	case scope.Untested && (len(f.testsOf(scope, v)) > 0 || f.testsFieldOf(scope, s)):
	case scope.ExceptFieldsOf != nil && s.field() != nil && scope.ExceptFieldsOf(s.field().Pkg()):
	case scope.ExceptFilledBy != nil && isFilledBy(s.Root, scope.ExceptFilledBy):
	case scope.Against != "" && !f.onlyAgainst(v, scope.Against):
	default:
		return true
	}
	return false
}

// field returns the field that the source is, or nil.
func (s *source) field() *types.Var {
	if field := index.FieldAt(s.Root.Type, s.Path); field != nil {
		return field
	}
	if field, ok := s.Part.Object.(*types.Var); ok && field.IsField() {
		return field
	}
	return nil
}

// testsFieldOf says whether the source is a field that only a callee reads, and the function tests a value of that name:
//
//	p.GetSignedAt() == nil || p.GetSignedAt().AsTime().IsZero()
func (f *function) testsFieldOf(scope *preset.Source, s *source) bool {
	if f.Kind(s.Part) == index.Modelled || s.field() == nil {
		return false
	}
	all, name := f.testIndex(scope), s.field().Name()
	return all.bySpelling[name] != nil || all.byMethod[preset.PresenceMethod(name)] != nil
}

// isFilledBy says whether a call has filled v in, and a constant text among that call's inputs passes the test.
//
//	db.QueryRow(`SELECT SUM(cents) FROM fines`).Scan(&owed)
func isFilledBy(v *ssa.Value, test func(query string) bool) bool {
	if v.Op != ssa.Mutated {
		return false
	}
	isTarget := func(input *ssa.Value) bool { return input.Op == ssa.Ref } // what an earlier query left there does not count
	return ssa.Any(v.Args[1].Inputs(isTarget), func(input *ssa.Value) bool { return text(input) != "" && test(text(input)) })
}

// A testIndex finds the instructions that may test a value.
type testIndex struct {
	bySpelling map[string][]test
	byMethod   map[string][]*ssa.Value // the other method calls, among which a getter's "Has" method may be
}

type test struct{ instr, subject *ssa.Value }

// testsOf lists the instructions that test v, under any spelling of its name.
func (f *function) testsOf(scope *preset.Source, v *ssa.Value) []*ssa.Value {
	all := f.testIndex(scope)
	found := slices.Clip(all.byMethod[preset.PresenceMethod(spelling(v))])
	for _, t := range all.bySpelling[spelling(v)] {
		if mayBeSame(t.subject, v) {
			found = append(found, t.instr)
		}
	}
	return found
}

func (f *function) testIndex(scope *preset.Source) *testIndex {
	if all := f.tests[scope]; all != nil {
		return all
	}
	all := &testIndex{map[string][]test{}, map[string][]*ssa.Value{}}
	for _, v := range f.Func.Values {
		if subject := f.subjectOf(scope, v); subject != nil {
			all.bySpelling[spelling(subject)] = append(all.bySpelling[spelling(subject)], test{v, subject})
		} else if isMethodCall(v) {
			all.byMethod[v.Site.Callee.Name()] = append(all.byMethod[v.Site.Callee.Name()], v)
		}
	}
	if f.tests == nil {
		f.tests = map[*preset.Source]*testIndex{}
	}
	f.tests[scope] = all
	return all
}

func isMethodCall(v *ssa.Value) bool {
	return v.Op == ssa.Call && v.Site.Method && v.Site.Callee != nil
}

// subjectOf returns the value that an instruction tests, or nil.
func (f *function) subjectOf(scope *preset.Source, test *ssa.Value) *ssa.Value {
	switch method := isMethodCall(test); {
	case test.NilTest() != nil:
		if m := f.Index.Model(test.NilTest().Type); m != nil && m.NilAbstains {
			return test.NilTest()
		}
	case (test.Op == ssa.Field || method) && f.IsTestMember(test):
		return test.Args[0]
	case method && slices.Contains(scope.Tests, test.Site.Callee.Name()):
		tested := test.Args[0]
		for restates(tested) {
			tested = tested.Args[0]
		}
		if tested.Op == ssa.Field && f.Kind(tested) != index.Modelled {
			tested = tested.Args[0]
		}
		return tested
	}
	return nil
}

// mayBeSame says whether two values are equal, or have one name and are not read from different parameters or calls.
func mayBeSame(x, y *ssa.Value) bool {
	if ssa.Equal(x, y) {
		return true
	}
	if spelling(x) == "" || spelling(x) != spelling(y) {
		return false
	}
	x, y = owner(x), owner(y)
	distinct := func(v *ssa.Value) bool { return v.Op == ssa.Param || v.Op == ssa.Call }
	return !distinct(x) || !distinct(y) || ssa.Equal(x, y)
}

// owner returns the value from which v is read by fields and getters.
func owner(v *ssa.Value) *ssa.Value {
	isGetter := func(v *ssa.Value) bool { return v.Op == ssa.Call && v.Site.Method && v.Site.Written == 1 }
	for v.Op == ssa.Field || v.Op == ssa.Ref || isGetter(v) {
		v = v.Args[0]
	}
	return v
}

// spelling is the name of the field that v is read from, directly or by its getter.
func spelling(v *ssa.Value) string {
	switch {
	case v.Op == ssa.Call && v.Site.Callee != nil:
		return preset.FieldOfGetter(v.Site.Callee.Name())
	case v.Op == ssa.Ref:
		return spelling(v.Args[0])
	case v.Object != nil:
		return v.Object.Name()
	}
	return ""
}

// onlyAgainst says whether the function compares v with no other constant than this one.
func (f *function) onlyAgainst(v *ssa.Value, exact string) bool {
	return !slices.ContainsFunc(f.Func.Values, func(test *ssa.Value) bool {
		return test.IsComparison() && slices.ContainsFunc(test.Args, func(arg *ssa.Value) bool { return mayBeSame(arg, v) }) &&
			slices.ContainsFunc(test.Args, func(arg *ssa.Value) bool { return arg.Op == ssa.Const && !arg.IsConstant(exact) })
	})
}
