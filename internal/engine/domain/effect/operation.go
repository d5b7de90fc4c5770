package effect

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/control"
	"github.com/abstainvet/abstainvet/internal/engine/domain/track"
	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/label"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/value"
)

// sameOperation guesses, from where the arguments come from, whether a call repeats the source or sends something else.
func (r *run) sameOperation(p *path, call *ssa.Value) bool {
	root := r.Source.Root
	var novelty label.Set
	for _, arg := range slices.Concat(call.Args, forwarded(call), captured(call)) {
		if !index.IsContext(arg.Type) {
			novelty |= p.Value(arg).AllLabels() & (label.Advanced | label.Another | label.Dequeued)
		}
	}
	// On the failure's own branch, another host or attempt number makes no new operation.
	retrying := p.Region.Retrying || p.Region.IsOpen() && !p.Region.Searching
	switch {
	case novelty&label.Dequeued != 0, novelty != 0 && !retrying:
		return false
	case call == root, r.Source.Callback >= 0, retrying && call.Site.Func != nil:
		return true
	case r.ofWrite && root.Site.Callee == call.Site.Callee && slices.EqualFunc(root.Args, call.Args, control.SameObject):
		return true
	case retrying:
		first, second := terms(root, false), terms(call, false)
		recurs := r.Self != nil && call.Site.Callee == r.Self // ping(ctx, tries-1)
		return (recurs || (len(first) == 0) == (len(second) == 0)) && (covers(first, second) || covers(second, first))
	case root.Site.Method && root.Site.Callee == call.Site.Callee && !control.SameObject(root.Args[0], call.Args[0]):
		return false
	}
	first, second := terms(root, true), terms(call, true)
	return covers(first, second) && covers(second, first)
}

// forwarded lists what the arguments of a callback are made from, if its caller is given them beside it:
//
//	workflow.ExecuteActivity(ctx, activities.Pay, payslips[i])
func forwarded(callback *ssa.Value) []*ssa.Value {
	var found []*ssa.Value
	for _, host := range callback.Uses {
		if host.Op != ssa.Call || slices.Index(host.Args, callback) < host.Site.Written || !host.Site.Signature.Variadic() {
			continue
		}
		for _, arg := range host.ArgsFor(host.Site.Signature.Params().Len() - 1) {
			found = slices.AppendSeq(found, arg.Inputs(func(v *ssa.Value) bool { return v.Op == ssa.Phi || v.Op == ssa.Next }))
		}
	}
	return found
}

// captured lists the variables of the closure that a call runs under a decorator:
//
//	timed(func() error { return bank.Pay(order) })()
func captured(call *ssa.Value) []*ssa.Value {
	if call.Site.Func == nil {
		return nil
	}
	var found []*ssa.Value
	for v := range call.Site.Func.Inputs(func(v *ssa.Value) bool { return v.Op != ssa.Call }) {
		if v.Op == ssa.Closure && v.Object == nil {
			found = append(found, v.Args...)
		}
	}
	return found
}

// terms lists what the operation of a call is made from. Its receiver, its context and a fresh id are no part of it.
func terms(call *ssa.Value, withConstants bool) []*ssa.Value {
	args := call.Written()
	if call.Site.Method && len(args) > 1 && !index.IsContext(args[len(args)-1].Type) {
		args = args[1:]
	}
	var found []*ssa.Value
	for _, arg := range args {
		for v := range arg.Inputs(func(v *ssa.Value) bool { return !isComposed(v) }) {
			counts := v.Op != ssa.Const || withConstants && !v.IsZero()
			if counts && !isComposed(v) && !isCollaborator(v.Type) {
				found = append(found, v)
			}
		}
	}
	return found
}

// isCollaborator recognises an interface with methods, such as a client or a context. A value of type any, or of a bare type parameter, is data.
func isCollaborator(t types.Type) bool {
	methods, ok := t.Underlying().(*types.Interface)
	return ok && methods.NumMethods() > 0
}

func isComposed(v *ssa.Value) bool {
	switch v.Op {
	case ssa.Update, ssa.Insert, ssa.Ref, ssa.Binary, ssa.Convert, ssa.Make:
		return true
	}
	return v.Op == ssa.Call && (index.IsPure(v) || len(v.Args) == 0)
}

// covers says whether each of the terms is one of the others, or a field of one.
func covers(others, terms []*ssa.Value) bool {
	return !slices.ContainsFunc(terms, func(term *ssa.Value) bool {
		for ; ; term = term.Args[0] {
			if slices.ContainsFunc(others, func(other *ssa.Value) bool { return control.SameObject(term, other) }) {
				return false
			}
			if term.Op != ssa.Field {
				return true
			}
		}
	})
}

// novel adds to a what shows that v, which is computed after the dispatch, belongs to another operation.
func novel(p *path, v *ssa.Value, a *value.Value) *value.Value {
	switch {
	case v.Op == ssa.Binary && !v.IsComparison():
		if x := p.Value(v.Args[0]); x.Is(label.Advanced) && x.Origin() != nil && undoes(v, x.Origin()) {
			return nil
		}
		return a.Plus(stepped(v)).From(v)
	case v.Op == ssa.Next && !track.IsElement(v):
		return a.Plus(label.Advanced)
	case v.Op == ssa.Receive && track.IsElement(v):
		return a.Plus(label.Dequeued)
	case v.Op == ssa.Elem && p.AnyHas(v.Args, label.Advanced), track.IsElement(v):
		return a.Plus(label.Another)
	}
	return a.Plus(stepped(v))
}

// stepped says how v moves a loop's variable on: "i + 1", "rest[1:]" or "node.next".
func stepped(v *ssa.Value) label.Set {
	switch {
	case len(v.Args) == 0 || v.Args[0].Op != ssa.Phi:
	case v.Op == ssa.Binary && !v.IsComparison():
		return label.Advanced
	case v.Op == ssa.Slice, v.Op == ssa.Field && types.Identical(v.Type, v.Args[0].Type):
		return label.Another
	}
	return 0
}

// undoes says whether v steps a number back to where it was before earlier, as the i++ after an i-- does.
func undoes(v, earlier *ssa.Value) bool {
	opposite := v.Token == token.ADD && earlier.Token == token.SUB || v.Token == token.SUB && earlier.Token == token.ADD
	return opposite && ssa.Equal(v.Args[1], earlier.Args[1])
}

// readAnew labels a variable that a call fills from a store, as rows.Scan(&order) does.
func readAnew(mutated *ssa.Value) label.Set {
	if mutated.Index >= 0 && index.ReadsStore(mutated.Args[1]) {
		return label.Another
	}
	return 0
}

// fresh labels the result of a call that reads a queue or a store anew.
func (r *run) fresh(call *ssa.Value, a *value.Value) *value.Value {
	results := call.Site.Signature.Results()
	if results.Len() == 0 || !index.ReadsStore(call) || r.Index.Kind(results.At(0).Type()) == index.Error {
		return a
	}
	labels := label.Another
	if dequeues(call) {
		labels = label.Dequeued
	}
	return value.Join(a, value.Of(labels).Within(call.ResultPath(0)...))
}

// dequeues recognises "job, ok := queue.Pop(ctx)". A call like "id, err := ids.New()" only makes an identifier.
func dequeues(call *ssa.Value) bool {
	results := call.Site.Signature.Results()
	asks := slices.ContainsFunc(call.Written()[min(1, call.Site.Written):], func(arg *ssa.Value) bool { return !index.IsContext(arg.Type) })
	if asks || results.Len() < 2 {
		return false
	}
	first := results.At(0).Type()
	_, isArray := first.Underlying().(*types.Array)
	isIdentifier := isArray || index.IsBasic(first, types.IsString|types.IsNumeric)
	return !isIdentifier || index.IsBasic(results.At(1).Type(), types.IsBoolean)
}
