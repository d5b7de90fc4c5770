package index

import (
	"go/constant"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// Sends returns the method of the requests that a call sends, in terms of the parameters of the function in which it stands.
func Sends(call *ssa.Value) summary.Method {
	if c := call.Callee(); c != nil {
		return methodThrough(call, c.Requests.Sends, map[*ssa.Value]bool{})
	}
	// Clients are mostly reached through interfaces and wrappers, so a call is known by what it takes and gives.
	results := call.Site.Signature.Results()
	if results.Len() != 2 {
		return summary.Method{}
	}
	if library.IsExecResult(results.At(0).Type()) {
		return summary.Method{Writes: true}
	}
	if i := slices.IndexFunc(call.Written(), isRequest); i >= 0 && library.Response.Is(results.At(0).Type()) {
		return MethodOf(call.Args[i])
	}
	return summary.Method{}
}

// Resends is [Sends] for the requests that the callee itself sends again after an error.
func (x *Index) Resends(call *ssa.Value) summary.Method {
	c := call.Callee()
	if c != nil && c.Requests.Resends.MayWrite() && (c.Has(summary.Inferred) || x.OptionsOfCall(call).Retries()) {
		return methodThrough(call, c.Requests.Resends, map[*ssa.Value]bool{})
	}
	// A plain client may have been made from one that retries.
	if sends := Sends(call); sends.MayWrite() && !c.Has(summary.Inferred) && x.OptionsOfCall(call).May&summary.Several != 0 {
		return sends
	}
	return summary.Method{}
}

func isRequest(v *ssa.Value) bool { return library.IsRequest(v.Type) }

// MethodOf returns the method of an HTTP request, or the method that a string names. One that is not known may be a write.
func MethodOf(v *ssa.Value) summary.Method { return methodOf(v, map[*ssa.Value]bool{}) }

func methodOf(v *ssa.Value, seen map[*ssa.Value]bool) summary.Method {
	if seen[v] {
		return summary.Method{}
	}
	seen[v] = true
	if call, _ := v.ResultOf(); call != nil {
		if c := call.Callee(); c != nil && c.Requests.Makes != nil {
			return methodThrough(call, *c.Requests.Makes, seen)
		}
		if i := slices.IndexFunc(call.Written(), isRequest); i >= 0 {
			return methodOf(call.Args[i], seen) // req.Clone(ctx)
		}
	}
	switch v.Op {
	case ssa.Const:
		name := v.Value()
		return summary.Method{Writes: name != nil && name.Kind() == constant.String && !library.IsSafeMethod(constant.StringVal(name))}
	case ssa.Param:
		return summary.Method{Params: summary.Param(v.Index)}
	case ssa.Phi:
		var m summary.Method
		for _, arg := range v.Args {
			m = m.Or(methodOf(arg, seen))
		}
		return m
	case ssa.Update:
		if v.Index == ssa.Whole || v.Object != nil && v.Object.Name() == library.MethodField {
			return methodOf(v.Args[1], seen)
		}
		return methodOf(v.Args[0], seen)
	case ssa.Ref, ssa.Mutated, ssa.Convert:
		return methodOf(v.Args[0], seen)
	}
	return summary.Method{Writes: true}
}

// methodThrough translates a method from the parameters of a callee to those of its caller.
func methodThrough(call *ssa.Value, inCallee summary.Method, seen map[*ssa.Value]bool) summary.Method {
	m := summary.Method{Writes: inCallee.Writes}
	for _, arg := range argsIn(call, inCallee.Params) {
		m = m.Or(methodOf(arg, seen))
	}
	return m
}

// Status returns the argument that a call sets as the status of an HTTP response, or nil.
func Status(call *ssa.Value) *ssa.Value {
	if c := call.Callee(); c != nil && c.Status != 0 {
		if args := argsIn(call, c.Status); len(args) > 0 {
			return args[0]
		}
	}
	return nil
}

// IsServerError says whether a status, which may be nil, is one of 5xx.
func IsServerError(status constant.Value) bool {
	if status == nil || status.Kind() != constant.Int {
		return false
	}
	code, _ := constant.Int64Val(status)
	return code/100 == 5
}

// Stores says whether a call stores its argument i where it outlives the call: in memory, or as a value of an SQL statement.
func Stores(call *ssa.Value, i int) bool {
	c := call.Callee()
	param, gathered := call.Site.Param(i)
	if c != nil && c.Stores&summary.Param(param) != 0 {
		return c.Has(summary.Inferred) || !call.Site.Method || call.Args[0].Reach() != 0
	}
	results := call.Site.Signature.Results()
	return gathered && results.Len() == 2 && library.IsExecResult(results.At(0).Type())
}
