package model

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/contract"
	"github.com/abstainvet/abstainvet/internal/ir"
	"github.com/abstainvet/abstainvet/internal/library"
)

// options are the marks that a breaker, a retrier or their settings take from what they are made of.
const options = contract.Excludes | contract.Overrides | contract.Cautious | contract.LiftsLimit

// HasOptions says whether t belongs to a described module, or is a list of such values.
func HasOptions(t types.Type) bool {
	if member := Member(t); member != nil && Named(t) == nil {
		t = member
	}
	named := Named(t)
	return named != nil && named.Obj().Pkg() != nil && strings.Contains(named.Obj().Pkg().Path(), ".") &&
		named.Obj().Pkg().Path() != library.Runtime && library.Describes(named.Obj().Pkg().Path())
}

// Options returns how the breaker or retrier that v is, or is a setting of, treats errors.
func (x *Index) Options(v *ir.Value) contract.Mark {
	var found contract.Mark
	stop := func(v *ir.Value) bool { return v.Op == ir.Field && v.Object != nil || v.Op == ir.Closure }
	for v := range v.Inputs(stop) {
		switch c := x.Of(v.Object); {
		case v.Op == ir.Update && c.Has(contract.Steers):
			if c.Has(contract.Excludes) && acceptsAbstentions(v.Args[1]) {
				found |= contract.Excludes
			}
		case x.isCondition(v.Type):
			found |= conditionOptions(v)
		case c != nil && (v.Op == ir.Field || v.Op == ir.Outer) && !c.Has(contract.Steers):
			found |= c.Marks & options
		case v.Callee() != nil:
			found |= callOptions(v)
		}
	}
	return found
}

func callOptions(call *ir.Value) contract.Mark {
	c := call.Callee()
	if c.Has(contract.Inferred) || len(call.Args) == 0 {
		return c.Marks & options
	}
	switch n := call.Args[0].Value(); {
	case n == nil || n.Kind() != constant.Int:
	case constant.Sign(n) == 0:
		return c.Marks & contract.LiftsLimit
	case c.Has(contract.Once) && constant.Compare(n, token.EQL, constant.MakeInt64(1)):
		return contract.Cautious
	}
	return 0
}

// isCondition says whether t is a function that asks a question about an error.
func (x *Index) isCondition(t types.Type) bool {
	signature, ok := t.Underlying().(*types.Signature)
	return ok && signature.Params().Len() == 1 && x.Kind(signature.Params().At(0).Type()) == Error &&
		signature.Results().Len() == 1 && IsBasic(signature.Results().At(0).Type(), types.IsBoolean)
}

func conditionOptions(fn *ir.Value) contract.Mark {
	switch c := contractOf(fn); {
	case c.Has(contract.HeedsStop):
		return 0
	case c != nil && len(c.Given) > 0 && !mayBeTrue(c, func(match contract.Verdict) bool { return match != contract.NotSent }):
		return contract.Cautious
	}
	return contract.Overrides
}

// acceptsAbstentions says whether a function of an error may be true for an abstention. One that cannot be read may.
func acceptsAbstentions(fn *ir.Value) bool {
	c := contractOf(fn)
	if c == nil {
		return fn.Op != ir.Const
	}
	return c.Has(contract.Discerns) && mayBeTrue(c, func(match contract.Verdict) bool { return match == contract.Unmatched })
}

func contractOf(fn *ir.Value) *contract.Contract {
	if fn.Op == ir.FuncRef || fn.Op == ir.Closure {
		return fn.Site.Contract
	}
	return nil
}

// mayBeTrue says whether a function of an error may be true for one of which it has found out such a thing.
func mayBeTrue(c *contract.Contract, such func(contract.Verdict) bool) bool {
	return slices.ContainsFunc(c.Given, func(g contract.Given) bool {
		return g.Path == nil && slices.ContainsFunc(g.Cases, func(c contract.Case) bool {
			return such(c.Match) && c.Results.At(0).Says() != contract.False
		})
	})
}
