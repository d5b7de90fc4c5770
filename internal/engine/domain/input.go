package domain

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// Arises says whether v may abstain without having got that from another value of the function,
// as a field, a global or an element of a list may. The results of calls are [Unit.MayAbstain]'s concern.
func (u *Unit) Arises(v *ssa.Value) bool {
	switch v.Op {
	case ssa.Field, ssa.Elem, ssa.Outer, ssa.Opaque, ssa.Receive, ssa.Assert, ssa.Mutated, ssa.Convert:
	default:
		return false
	}
	kind := u.Kind(v)
	carries := (kind == index.Error || kind == index.Errors) && u.readsCarrier(v)
	if call, _ := v.ResultOf(); call != nil || !kind.Abstains() && !carries {
		return false
	}
	// What an assertion narrows is followed from before the assertion.
	if root := v.Root(); root.Op == ssa.Assert && u.Kind(root.Args[0]) == index.Modelled {
		return false
	}
	return v.IsLoaded() && !u.fromKnownLiteral(v)
}

// readsCarrier says whether v is a field that carries, a member of one, or is received from a channel that does.
func (u *Unit) readsCarrier(v *ssa.Value) bool {
	carries := func(v *ssa.Value) bool {
		return (v.Op == ssa.Field || v.Op == ssa.Mutated) && u.Index.Of(v.Object).Has(summary.Carries)
	}
	root := v.Root()
	return carries(v) || root.Carries || (root.Op == ssa.Next || root.Op == ssa.Elem) && carries(root.Args[0])
}

// fromKnownLiteral says whether v ranges over a list literal none of whose members abstains.
//
//	for _, v := range []Verdict{Approve, Decline} {
func (u *Unit) fromKnownLiteral(v *ssa.Value) bool {
	read := v.Root()
	if read.Op != ssa.Next || len(v.Path()) != 1 {
		return false
	}
	list := read.Args[0]
	for list.Op == ssa.Insert && len(list.Args) == 2 && u.Index.Says(list.Args[1]) == summary.False {
		list = list.Args[0]
	}
	return list.Op == ssa.Make && len(list.Args) == 0
}

// IsParameter says whether v is a parameter, or a variable that a closure captures.
func IsParameter(v *ssa.Value) bool { return v.Op == ssa.Param || v.IsCaptured() }

// RangesOverStream says whether v takes the next values from an iterator or a channel.
// The members of a slice or map are sources only where they are used.
func RangesOverStream(v *ssa.Value) bool {
	return v.Op == ssa.Next && index.Member(v.Args[0].Type) == nil
}

// Originates says whether a call's results can be missing for a reason of the callee's own.
// Those of Get, fmt.Errorf and the like only pass on what they were given.
func (u *Unit) Originates(call *ssa.Value) bool {
	callee := call.Callee()
	switch {
	case callee == nil:
		return true
	case callee.Has(summary.Boundary):
		return false
	case callee.Role == summary.Originate:
		return u.Index.Says(call) != summary.False && !u.isOnlyTested(call)
	}
	return slices.Contains([]summary.Role{summary.Unspecified, summary.Combine, summary.Compute, summary.Order}, callee.Role)
}

// isOnlyTested says whether an error is wrapped only to be tested, which makes the call a test of that error.
//
//	func failed(err error) bool { return abstaintype.Wrap(err, …) != nil }
//
// One that is put in a variable was meant to be carried, unless the error has a run of its own which sees to that.
func (u *Unit) isOnlyTested(call *ssa.Value) bool {
	err := call.Args[0]
	if call.Callee().Result(0) != 0 || len(call.Uses) == 0 && err.Op != ssa.Param || !onlyTests(call) {
		return false
	}
	_, named := call.Name.(*ast.Ident)
	asksClass := len(call.Uses) == 1 && call.Uses[0].Callee().Plays(summary.Inspect) // Wrap(err, …).Has(Pending)
	usedElsewhere := err.Op != ssa.Call || len(err.Uses) > 1
	return !named && (usedElsewhere || asksClass) || err.Op == ssa.Param || u.Kind(err) == index.Error && ssa.All(err.Leaves(), u.carries)
}

// onlyTests says whether the function does nothing with v but test it, perhaps joined to others.
func onlyTests(v *ssa.Value) bool {
	return !slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
		c := use.Callee()
		if c.Plays(summary.Carry) || c.Plays(summary.Combine) {
			return len(use.Uses) == 0 || !onlyTests(use)
		}
		return use.NilTest() == nil && !c.Has(summary.Tests) && !c.Plays(summary.Inspect)
	})
}

// carries says whether an error is nil, or is known to be one that may carry an abstention.
func (u *Unit) carries(err *ssa.Value) bool {
	call, _ := err.ResultOf()
	switch {
	case call == nil:
		return err.IsZero() || u.Arises(err)
	case call.Callee().Plays(summary.Carry), call.Callee().Plays(summary.Errorf):
		return slices.ContainsFunc(call.Written(), func(arg *ssa.Value) bool {
			return u.Kind(arg).Abstains() || u.Kind(arg) == index.Error && !arg.IsZero() && u.carries(arg)
		})
	}
	return call.Callee().Has(summary.Carries)
}

// MayAbstain says whether result i of a call or a range step can be missing, as far as the callee's summary shows.
// One that is missing only if an argument is, is followed from that argument.
func (u *Unit) MayAbstain(v *ssa.Value, i int) bool {
	return v.Callee().Result(i)&(summary.Known|summary.Borrowed) == 0
}

// Beside returns the value of a tuple whose member i has the value a. The plain members beside an error or an abstention are its payload:
//
//	n, err := fetch() // if err carries, n is its payload
func (u *Unit) Beside(a *value.Value, v *ssa.Value, tuple *types.Tuple, i int) *value.Value {
	whole := a.Within(v.ResultPath(i)...)
	if !u.Index.Kind(tuple.At(i).Type()).Signals() {
		return whole
	}
	for j := range tuple.Len() {
		if j != i && u.Index.Kind(tuple.At(j).Type()) == index.Plain {
			whole = whole.With(j, value.Of(label.Payload))
		}
	}
	return whole
}

// EachResult builds the value of a call from one for each of its results.
func EachResult(call *ssa.Value, of func(types.Type) *value.Value) *value.Value {
	results := call.Site.Signature.Results()
	if results.Len() == 1 {
		return of(results.At(0).Type())
	}
	var all *value.Value
	for i := range results.Len() {
		all = all.With(i, of(results.At(i).Type()))
	}
	return all
}

// IsTestMember says whether v is a field or a method call by which a declared type is tested, such as n.Valid.
func (u *Unit) IsTestMember(v *ssa.Value) bool {
	member := v.Object
	if v.Op == ssa.Call {
		if v.Site.Callee == nil || len(v.Args) == 0 {
			return false
		}
		member = v.Site.Callee
	}
	m := u.Index.Model(v.Args[0].Type)
	return m != nil && member != nil && m.IsTest(member.Name())
}

// RanksEnums says whether a call picks the greatest or the least from a list of an enum that has a sentinel, as slices.Max(grades) does.
func (u *Unit) RanksEnums(call *ssa.Value) bool {
	if !call.Callee().Plays(summary.Order) || len(call.Args) != 1 {
		return false
	}
	m := u.Index.Model(call.Type)
	return m != nil && m.IsEnum() && !m.Lenient
}
