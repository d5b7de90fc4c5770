package index

import (
	"iter"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// Fetches says whether an error from the call means that an input did not arrive.
func Fetches(call *ssa.Value) bool {
	c := call.Callee()
	return c.Has(summary.Fetches) || library.Fetches(calleePath(call)) && !IsPure(call) || AsksPeer(call) || readsReply(call)
}

func calleePath(call *ssa.Value) string {
	if callee := call.Site.Callee; callee != nil && callee.Pkg() != nil {
		return callee.Pkg().Path()
	}
	return ""
}

// AsksPeer says whether a call asks another machine or process. One that is given a context is taken to, unless its body shows otherwise.
func AsksPeer(call *ssa.Value) bool {
	c := call.Callee()
	switch {
	case c.Has(summary.Remote), c != nil && len(c.Effects) > 0:
		return true
	case c.RoleOrNone() != summary.Unspecified:
		return false
	case library.Fetches(calleePath(call)):
		return !library.IsLocal(calleePath(call))
	}
	return !c.Has(summary.Fetches) && slices.ContainsFunc(call.Written(), func(arg *ssa.Value) bool { return IsContext(arg.Type) })
}

// readsReply says whether a call reads or decodes what a peer has sent. One that parses the function's own argument does not.
//
//	body, err := io.ReadAll(resp.Body)
//	err = json.Unmarshal(body, &quote)
func readsReply(call *ssa.Value) bool {
	return slices.ContainsFunc(Decoded(call), func(arg *ssa.Value) bool { return ssa.Any(Content(arg), IsReply) })
}

// Decoded returns the arguments that a call reads or decodes, so that it may fail because of what is in them.
func Decoded(call *ssa.Value) []*ssa.Value {
	c, args := call.Callee(), call.Written()
	switch {
	case c.Plays(summary.Decode), c.Plays(summary.Parse):
		return args
	case c != nil && c.Decodes != 0:
		return argsIn(call, c.Decodes)
	case c != nil || call.Site.Callee == nil:
		return nil
	case call.Site.Method && library.IsReply(args[0].Type):
		return args[:1] // row.Scan(&n)
	case len(args) == 2 && !call.Site.Method && IsText(args[0].Type) && IsPointer(args[1].Type):
		return args[:1] // a codec that is not described: proto.Unmarshal(body, &reply)
	}
	return nil
}

func argsIn(call *ssa.Value, params summary.Reach) []*ssa.Value {
	var args []*ssa.Value
	for i, arg := range call.Written() {
		if param, _ := call.Site.Param(i); params&summary.Param(param) != 0 {
			args = append(args, arg)
		}
	}
	return args
}

// Content yields v, and the values whose content it is a part, a copy or a decoded form of.
func Content(v *ssa.Value) iter.Seq[*ssa.Value] {
	return v.Inputs(func(v *ssa.Value) bool {
		return v.Op == ssa.Closure || v.Op == ssa.Call && !passesContent(v)
	})
}

func passesContent(call *ssa.Value) bool {
	return IsPure(call) || call.Callee().Plays(summary.Emit) || Decoded(call) != nil
}

// IsReply says whether v is what a peer has sent: the result of a call that asks one, or a value such as an *http.Response.
func IsReply(v *ssa.Value) bool {
	return v.Op == ssa.Call && AsksPeer(v) || v.Op != ssa.Const && v.Type != nil && library.IsReply(v.Type)
}

// IsDecodedReply says whether v is part of what a codec has made of a peer's reply, in which a member may be absent.
// A map of any that a peer gives is one, whoever decoded it.
func IsDecodedReply(v *ssa.Value) bool {
	return ssa.Any(Content(v), func(v *ssa.Value) bool {
		if call, _ := v.ResultOf(); call != nil && v.Type != nil && Member(v.Type) != nil && IsAny(Member(v.Type)) && AsksPeer(call) {
			return true
		}
		c := v.Callee()
		if c.Has(summary.Unmarshals) && c.Has(summary.Remote) {
			return true
		}
		return (c.Plays(summary.Decode) || c.Has(summary.Unmarshals)) && readsReply(v)
	})
}

// FillsArgument says whether a call that fails leaves a variable without the value that it was to put there.
// One that already has a value from elsewhere is only being read:
//
//	err := row.Scan(&n)         // fills n
//	err = cache.Set(ctx, k, &n) // does not
func FillsArgument(mutated *ssa.Value) bool {
	call := mutated.Args[1]
	if Decoded(call) != nil {
		return true
	}
	return ssa.All(mutated.Args[0].Leaves(), func(old *ssa.Value) bool {
		if old.Op == ssa.Ref {
			old = old.Args[0]
		}
		return old == mutated || old.Op == ssa.Const || old.Op == ssa.Make
	})
}
