package index

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// Consult is [Index.Of] for a variable, a field or a type whose summary grows as the package's functions are read.
// It notes that an analysis has relied on the summary as it stands.
func (x *Index) Consult(object types.Object) *summary.Summary {
	if object != nil && object.Pkg() == x.Package {
		x.consulted[object] = true
	}
	return x.Of(object)
}

// Revise changes a copy of the summary of one of the package's objects. It says whether an analysis has relied on the old one.
func (x *Index) Revise(object types.Object, change func(*summary.Summary)) (outdates bool) {
	var c summary.Summary
	if old := x.Of(object); old != nil {
		c = *old
	}
	change(&c)
	x.Own[object] = &c
	return x.consulted[object]
}

// Target returns the variable, type or function by which a call such as errors.Is or errors.As identifies an error.
// It is nil if that is not known here, as for a parameter or an unnamed interface.
func Target(call *ssa.Value) (target types.Object, as types.Type) {
	results := call.Site.Signature.Results()
	if results.Len() == 2 {
		return TypeName(results.At(0).Type()), results.At(0).Type()
	}
	if call.Site.Written == 1 {
		return call.Site.Callee, nil
	}
	if pointer, ok := call.Args[1].Type.(*types.Pointer); ok && IsAny(call.Site.Signature.Params().At(1).Type()) {
		return TypeName(pointer.Elem()), pointer.Elem()
	}
	return call.Args[1].Object, nil
}

// TypeName returns the declaration of the named type that t is or points to, or nil.
func TypeName(t types.Type) types.Object {
	if named := Named(t); named != nil {
		return named.Origin().Obj()
	}
	return nil
}

// IsTimeoutMethod says whether an object, which may be nil, is the method "Timeout() bool" by which any error may say that it is one.
func IsTimeoutMethod(object types.Object) bool {
	fn, ok := object.(*types.Func)
	if !ok || fn == nil || fn.Name() != library.TimeoutMethod {
		return false
	}
	signature := fn.Signature()
	return signature.Recv() != nil && signature.Params().Len() == 0 &&
		signature.Results().Len() == 1 && IsBasic(signature.Results().At(0).Type(), types.IsBoolean)
}

// SaysNoAnswer says whether an error that is found to be the target, or to have the type as, says that no answer came.
func (x *Index) SaysNoAnswer(target types.Object, as types.Type) bool {
	asksForTimeout := as != nil && types.IsInterface(as) && HasMember(as, library.TimeoutMethod)
	return asksForTimeout || IsTimeoutMethod(target) || x.Consult(target).Has(summary.Timeout)
}

// NoAnswerWhen returns the truth that a condition has for an error which says that no answer came, and for no error at large.
// It is Unsure for a condition that is about something else.
//
//	errors.Is(err, context.DeadlineExceeded) // True
//	status.Code(err) != codes.Unavailable    // False
func (x *Index) NoAnswerWhen(cond *ssa.Value) summary.Truth {
	call, i := cond.ResultOf()
	var holds bool
	switch {
	case cond.Op == ssa.Not:
		return -x.NoAnswerWhen(cond.Args[0])
	case cond.Op == ssa.Phi:
		// late := errors.Is(err, context.Canceled) || os.IsTimeout(err)
		holds = ssa.Any(cond.Leaves(), func(v *ssa.Value) bool { return v.Op != ssa.Not && x.NoAnswerWhen(v) == summary.True })
	case cond.NilTest() != nil:
		if cond.NilTest().Callee().Has(summary.Timeout) {
			return summary.False // ctx.Err() == nil
		}
	case cond.IsComparison():
		holds = cond.Token == token.EQL && slices.ContainsFunc(cond.Args, x.isNoAnswerConstant)
	case cond.Op == ssa.Field && cond.Args[0].Op == ssa.Assert && cond.Index == 1:
		as := cond.Args[0].Asserted
		holds = x.Kind(cond.Args[0].Args[0].Type) == Error && x.SaysNoAnswer(TypeName(as), as)
	case call == nil:
		holds = cond.Op == ssa.Field && x.Of(cond.Object).Has(summary.Timeout) // dnsErr.IsTimeout
	case call.Callee().Plays(summary.Match):
		holds = x.SaysNoAnswer(Target(call)) || call.Site.Written == 2 && x.isNoAnswerConstant(call.Args[1])
	case IsTimeoutMethod(call.Site.Callee):
		holds = x.Kind(call.Args[0].Type) == Error || types.IsInterface(call.Args[0].Type)
	case call.Callee() != nil && i == 0:
		return helperSaysNoAnswer(call.Callee())
	}
	return max(summary.TruthOf(holds), summary.Unsure)
}

func (x *Index) isNoAnswerConstant(v *ssa.Value) bool {
	comparable := v.Op == ssa.Const || v.IsGlobal() && x.Kind(v.Type) == Error
	return comparable && x.Consult(v.Object).Has(summary.Timeout) || x.IsContextError(v)
}

// IsContextError recognises ctx.Err(), which is nil until the wait is over.
func (x *Index) IsContextError(v *ssa.Value) bool {
	return v.Callee().Has(summary.Timeout) && x.Kind(v.Type) == Error
}

// helperSaysNoAnswer is [Index.NoAnswerWhen] for a call such as isSlow(err).
func helperSaysNoAnswer(c *summary.Summary) summary.Truth {
	for _, g := range c.Given {
		usual := answerFor(c, g.Param, func(match summary.Verdict) bool { return match == summary.Unmatched })
		differs := func(ending summary.Case) bool {
			return ending.Match == summary.Late && ending.Results.At(0).Says() != usual
		}
		if usual != summary.Unsure && slices.ContainsFunc(g.Cases, differs) {
			return -usual
		}
	}
	return summary.Unsure
}

// IsNoAnswer says whether v is, or wraps, an error that says that no answer came.
//
//	fmt.Errorf("quay office: %w", context.DeadlineExceeded)
//	status.Error(codes.Unavailable, "closed")
func (x *Index) IsNoAnswer(v *ssa.Value) bool {
	return slices.ContainsFunc(x.Makers(v), func(object types.Object) bool { return x.Consult(object).Has(summary.Timeout) })
}

// Makers lists what an error can be identified by: the variables, codes and types that it is or wraps.
func (x *Index) Makers(v *ssa.Value) []types.Object {
	var makers []types.Object
	for work := []*ssa.Value{v}; len(work) > 0; {
		v, work = work[len(work)-1], work[:len(work)-1]
		switch {
		case v.IsGlobal(), v.Op == ssa.Const && v.Object != nil:
			makers = append(makers, v.Object)
		case v.Op == ssa.Ref, v.Op == ssa.Update, v.Op == ssa.Const && !ssa.Nillable(v.Type):
			if name := TypeName(v.Type); name != nil && x.Kind(v.Type) == Error {
				makers = append(makers, name)
			}
			if HasMember(v.Type, library.UnwrapMethod) {
				work = append(work, v.Args...)
			}
		case v.Callee().Plays(summary.NewError) && x.OfType(v.Args[0].Type).Has(summary.ErrorCode):
			work = append(work, v.Args[0])
		case v.Op == ssa.Call:
			work = append(work, x.Wrapped(v)...)
		}
	}
	return makers
}
