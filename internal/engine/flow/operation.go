package flow

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

func (r *run) sameOperation(s *state, v *ssa.Value) bool {
	root := r.source.Root
	var novelty summary.Tag
	for _, arg := range v.Args {
		if !index.IsContext(arg.Type) {
			novelty |= r.fact(s, arg).flat(advanced | another | dequeued).clone().tags
		}
	}
	retrying := s.is(lastResort) || s.region != nil && !s.is(searching)
	switch {
	case novelty&dequeued != 0, novelty != 0 && !retrying:
		return false
	case v == root, r.source.callback >= 0, retrying && v.Site.Func != nil:
		return true
	case retrying:
		first, second := r.terms(root, false), r.terms(v, false)
		return (len(first) == 0) == (len(second) == 0) && (covers(first, second) || covers(second, first))
	}
	if root.Site.Method && root.Site.Callee == v.Site.Callee && !sameObject(root.Args[0], v.Args[0]) {
		return false
	}
	first, second := r.terms(root, true), r.terms(v, true)
	return covers(first, second) && covers(second, first)
}

// terms lists what the operation of a call is made from. Its receiver, its context and a fresh id are no part of it.
func (r *run) terms(call *ssa.Value, withConstants bool) []*ssa.Value {
	composed := func(v *ssa.Value) bool {
		switch v.Op {
		case ssa.Update, ssa.Insert, ssa.Ref, ssa.Binary, ssa.Convert, ssa.Make:
			return true
		}
		return v.Op == ssa.Call && (index.IsPure(v) || len(v.Args) == 0)
	}
	args := call.Written()
	if call.Site.Method && len(args) > 1 && !index.IsContext(args[len(args)-1].Type) {
		args = args[1:]
	}
	var terms []*ssa.Value
	for _, arg := range args {
		for v := range arg.Inputs(func(v *ssa.Value) bool { return !composed(v) }) {
			constant := v.Op == ssa.Const
			if !composed(v) && !types.IsInterface(v.Type) && (!constant || withConstants && !v.IsZero()) {
				terms = append(terms, v)
			}
		}
	}
	return terms
}

// covers says whether each of the terms is one of the others, or a part of one.
func covers(others, terms []*ssa.Value) bool {
	return !slices.ContainsFunc(terms, func(term *ssa.Value) bool {
		for ; ; term = term.Args[0] {
			if slices.ContainsFunc(others, func(other *ssa.Value) bool { return sameObject(term, other) }) {
				return false
			}
			if term.Op != ssa.Field {
				return true
			}
		}
	})
}

// novel adds to f what shows that v, computed after the dispatch, belongs to another operation.
func (r *run) novel(s *state, v *ssa.Value, f *fact) *fact {
	switch {
	case v.Op == ssa.Binary && !v.IsComparison():
		if x := r.fact(s, v.Args[0]); x.is(advanced) && x.origin != nil && undoes(v, x.origin) {
			return nil
		}
		return f.plus(stepped(v)).from(v)
	case v.Op == ssa.Next && !isElement(v):
		return f.plus(advanced)
	case v.Op == ssa.Receive && isElement(v):
		return f.plus(dequeued)
	case v.Op == ssa.Elem && r.anyHas(s, v.Args, advanced), isElement(v):
		return f.plus(another)
	}
	return f.plus(stepped(v))
}

// stepped says how v moves a loop's variable on: by counting, or to the rest of a slice or the next link of a list.
func stepped(v *ssa.Value) summary.Tag {
	switch {
	case len(v.Args) == 0 || v.Args[0].Op != ssa.Phi:
	case v.Op == ssa.Binary && !v.IsComparison():
		return advanced
	case v.Op == ssa.Slice, v.Op == ssa.Field && types.Identical(v.Type, v.Args[0].Type):
		return another
	}
	return 0
}

// undoes says whether v steps a number back to where it was before earlier.
func undoes(v, earlier *ssa.Value) bool {
	opposite := v.Token == token.ADD && earlier.Token == token.SUB || v.Token == token.SUB && earlier.Token == token.ADD
	return opposite && ssa.Equal(v.Args[1], earlier.Args[1])
}

// fresh marks the result of a call that reads a queue or a store anew.
func (r *run) fresh(s *state, v *ssa.Value, f *fact) *fact {
	results := v.Site.Signature.Results()
	if results.Len() == 0 || !index.ReadsStore(v) || r.Index.Kind(results.At(0).Type()) == index.Error {
		return f
	}
	first := results.At(0).Type()
	_, isArray := first.Underlying().(*types.Array)
	identifier := isArray || index.IsBasic(first, types.IsString|types.IsNumeric)
	tags := another
	asksNothing := !slices.ContainsFunc(v.Written()[min(1, v.Site.Written):], func(arg *ssa.Value) bool { return !index.IsContext(arg.Type) })
	if asksNothing && results.Len() > 1 && (!identifier || index.IsBasic(results.At(1).Type(), types.IsBoolean)) {
		tags = dequeued
	}
	return join(f, tagged(tags, summary.Unsure).within(resultPath(v, 0)))
}
