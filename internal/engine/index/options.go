package index

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/library"
)

// options are the marks that a breaker, a retrier or their settings take from what they are made of.
const options = summary.Excludes | summary.Overrides | summary.Cautious | summary.LiftsLimit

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
func (x *Index) Options(v *ssa.Value) summary.Mark {
	var found summary.Mark
	stop := func(v *ssa.Value) bool { return v.Op == ssa.Field && v.Object != nil || v.Op == ssa.Closure }
	for v := range v.Inputs(stop) {
		switch c := x.Of(v.Object); {
		case v.Op == ssa.Update && c.Has(summary.Steers):
			if c.Has(summary.Excludes) && acceptsAbstentions(v.Args[1]) {
				found |= summary.Excludes
			}
		case x.isCondition(v.Type):
			found |= conditionOptions(v)
		case c != nil && (v.Op == ssa.Field || v.Op == ssa.Outer) && !c.Has(summary.Steers):
			found |= c.Marks & options
		case v.Callee() != nil:
			found |= callOptions(v)
		}
	}
	return found
}

func callOptions(call *ssa.Value) summary.Mark {
	c := call.Callee()
	if c.Has(summary.Inferred) || len(call.Args) == 0 {
		return c.Marks & options
	}
	switch n := call.Args[0].Value(); {
	case n == nil || n.Kind() != constant.Int:
	case constant.Sign(n) == 0:
		return c.Marks & summary.LiftsLimit
	case c.Has(summary.Once) && constant.Compare(n, token.EQL, constant.MakeInt64(1)):
		return summary.Cautious
	}
	return 0
}

// isCondition says whether t is a function that asks a question about an error.
func (x *Index) isCondition(t types.Type) bool {
	signature, ok := t.Underlying().(*types.Signature)
	return ok && signature.Params().Len() == 1 && x.Kind(signature.Params().At(0).Type()) == Error &&
		signature.Results().Len() == 1 && IsBasic(signature.Results().At(0).Type(), types.IsBoolean)
}

func conditionOptions(fn *ssa.Value) summary.Mark {
	switch c := summaryOf(fn); {
	case c.Has(summary.HeedsStop):
		return 0
	case c != nil && len(c.Given) > 0 && !mayBeTrue(c, func(match summary.Verdict) bool { return match != summary.NotSent }):
		return summary.Cautious
	}
	return summary.Overrides
}

// acceptsAbstentions says whether a function of an error may be true for an abstention. One that cannot be read may.
func acceptsAbstentions(fn *ssa.Value) bool {
	c := summaryOf(fn)
	if c == nil {
		return fn.Op != ssa.Const
	}
	return c.Has(summary.Discerns) && mayBeTrue(c, func(match summary.Verdict) bool { return match == summary.Unmatched })
}

func summaryOf(fn *ssa.Value) *summary.Summary {
	if fn.Op == ssa.FuncRef || fn.Op == ssa.Closure {
		return fn.Site.Summary
	}
	return nil
}

// mayBeTrue says whether a function of an error may be true for one of which it has found out such a thing.
func mayBeTrue(c *summary.Summary, such func(summary.Verdict) bool) bool {
	return slices.ContainsFunc(c.Given, func(g summary.Given) bool {
		return g.Path == nil && slices.ContainsFunc(g.Cases, func(c summary.Case) bool {
			return such(c.Match) && c.Results.At(0).Says() != summary.False
		})
	})
}
