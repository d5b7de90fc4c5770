package index

import (
	"go/types"
	"slices"

	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// isCondition says whether t is a function that asks a question about an error.
func (x *Index) isCondition(t types.Type) bool {
	signature, ok := t.Underlying().(*types.Signature)
	return ok && signature.Params().Len() == 1 && x.Kind(signature.Params().At(0).Type()) == Error &&
		signature.Results().Len() == 1 && IsBasic(signature.Results().At(0).Type(), types.IsBoolean)
}

// retryWhen classifies a function that says which errors to retry.
func retryWhen(fn *ssa.Value) summary.Choice {
	switch {
	case onlyUnsent(fn):
		return summary.OnlyUnsent
	case HeedsStop(summaryOf(fn)):
		return summary.HeedsStop
	}
	return summary.IgnoresStop
}

// HeedsStop says whether a function of an error, whose summary may be nil, is false for one that is wrapped to stop the retries.
func HeedsStop(c *summary.Summary) bool {
	return c != nil && c.Options != nil && c.Options.Always(summary.HeedsStop)
}

// onlyUnsent says whether a function of an error is true only for one that is marked unsent.
func onlyUnsent(fn *ssa.Value) bool {
	return answer(fn, func(match summary.Verdict) bool { return match != summary.NotSent }) == summary.False
}

// abortsUnlessUnsent says whether a function of an error is false only for one that is marked unsent.
func abortsUnlessUnsent(fn *ssa.Value) bool {
	return answer(fn, func(match summary.Verdict) bool { return match != summary.NotSent }) == summary.True
}

// acceptsAbstentions says whether a function of an error may be true for an abstention. One that cannot be read may.
func acceptsAbstentions(fn *ssa.Value) bool {
	c := summaryOf(fn)
	if c == nil {
		return fn.Op != ssa.Const
	}
	return c.Has(summary.Discerns) && !rejectsAbstentions(fn)
}

// rejectsAbstentions says whether a function of an error is false for an abstention.
func rejectsAbstentions(fn *ssa.Value) bool {
	return answer(fn, func(match summary.Verdict) bool { return match == summary.Unmatched }) == summary.False
}

func summaryOf(fn *ssa.Value) *summary.Summary {
	switch {
	case fn.Op == ssa.FuncRef, fn.Op == ssa.Closure:
		return fn.Site.Summary
	case fn.Callee() != nil:
		return fn.Callee().Closure
	}
	return nil
}

// answer returns what a function whose last parameter is an error says of one about which it has found out such a thing.
func answer(fn *ssa.Value, such func(summary.Verdict) bool) summary.Truth {
	c := summaryOf(fn)
	if c == nil {
		return summary.Unsure
	}
	param := fn.Type.Underlying().(*types.Signature).Params().Len() - 1
	if fn.Op == ssa.Closure && fn.Object != nil {
		param++ // a method value has its receiver bound
	}
	return answerFor(c, param, such)
}

// answerFor is answer for any parameter. It is False if the function never finds out such a thing.
func answerFor(c *summary.Summary, param int, such func(summary.Verdict) bool) summary.Truth {
	i := slices.IndexFunc(c.Given, func(g summary.Given) bool { return g.Param == param && g.Path == nil })
	if i < 0 {
		return summary.Unsure
	}
	cases := slices.DeleteFunc(slices.Clone(c.Given[i].Cases), func(c summary.Case) bool { return !such(c.Match) })
	for _, truth := range []summary.Truth{summary.False, summary.True} {
		if !slices.ContainsFunc(cases, func(c summary.Case) bool { return c.Results.At(0).Says() != truth }) {
			return truth
		}
	}
	return summary.Unsure
}
