package reply

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A modelText is the set of values that are empty if a model said nothing: its text, also trimmed, recased or gathered from parts.
type modelText struct{ *valueSet }

func (w *watcher) textFrom(reads []*ssa.Value) *modelText {
	candidates := w.forward(reads, func(from, use *ssa.Value) bool {
		// "b.WriteString(text)" shows as a new version of b.
		return use.Callee().Plays(summary.Emit) || slices.Contains(emptyWith(use), from) || use.Op == ssa.Mutated && use.Args[1] == from
	})
	// A candidate that has a part from elsewhere is not empty, and nor is what is made of it.
	var mixed []*ssa.Value
	for _, v := range candidates.list[len(reads):] {
		if slices.ContainsFunc(emptyWith(v), func(part *ssa.Value) bool { return !candidates.has(part) && !isBlank(part) }) {
			mixed = append(mixed, v)
		}
	}
	spoilt := w.forward(mixed, func(from, use *ssa.Value) bool { return slices.Contains(emptyWith(use), from) })
	text := &modelText{&valueSet{}}
	for _, v := range candidates.list {
		if !spoilt.has(v) && !v.Callee().Plays(summary.Emit) {
			text.add(v)
		}
	}
	return text
}

// emptyWith returns the operands whose being empty makes v empty.
func emptyWith(v *ssa.Value) []*ssa.Value {
	switch {
	case v.Op == ssa.Phi, v.Op == ssa.Concat, v.Op == ssa.Binary && v.Token == token.ADD:
		return v.Args
	case v.Op == ssa.Insert:
		return v.Args[:2]
	case v.Op == ssa.Slice, v.Op == ssa.Ref, v.Op == ssa.Convert && isText(v):
		return v.Args[:1]
	case v.Op == ssa.Mutated && v.Args[1].Callee().Plays(summary.Emit):
		return append([]*ssa.Value{v.Args[0]}, v.Args[1].Written()[1:]...)
	case v.Op == ssa.Field && isText(v) && isTuple(v.Args[0]), v.Op == ssa.Elem && isText(v) && v.Args[1].Op == ssa.Const:
		return v.Args[:1] // a piece that strings.Cut or strings.Split gave
	case v.Op != ssa.Call:
	case v.Site.Callee != nil && preset.KeepsEmpty.Of(v.Site.Callee):
		return v.Args[:1]
	default:
		for i := range v.Written() {
			if param, _ := v.Site.Param(i); v.Callee().OfReplies().Tidies == summary.Param(param) {
				return v.Args[i : i+1]
			}
		}
	}
	return nil
}

// isBlank says whether v is white space, or an empty list or builder.
func isBlank(v *ssa.Value) bool {
	if k := v.Value(); k != nil && k.Kind() == constant.String {
		return strings.TrimSpace(constant.StringVal(k)) == ""
	}
	return v.Op == ssa.Const || v.Op == ssa.Make || v.Op == ssa.Ref && isBlank(v.Args[0])
}

// isTested says whether the function asks if the text is empty, or how many pieces it has.
func (t *modelText) isTested() bool {
	return slices.ContainsFunc(t.list, func(v *ssa.Value) bool {
		return slices.ContainsFunc(v.Uses, func(use *ssa.Value) bool {
			measures := use.Op == ssa.Len || use.Op == ssa.Call && use.Site.Method && index.IsBasic(use.Type, types.IsInteger)
			if measures {
				return slices.ContainsFunc(use.Uses, comparesWithZero) || !isText(v) && slices.ContainsFunc(use.Uses, (*ssa.Value).IsComparison) && !isLoopBound(use)
			}
			return comparesWithZero(use)
		})
	})
}

func comparesWithZero(v *ssa.Value) bool {
	return v.IsComparison() && slices.ContainsFunc(v.Args, func(arg *ssa.Value) bool { return arg.IsZero() || arg.IsConstant("1") })
}

// matches returns the answer that a test of the text gives if that is empty, and nil for any other value.
func (t *modelText) matches(v *ssa.Value) constant.Value {
	switch {
	case v.Op == ssa.Binary && v.Token == token.EQL && isText(v.Args[0]) && t.has(v.Args[0]) != t.has(v.Args[1]):
		return no
	case v.Op != ssa.Call || !isBoolean(v):
		return nil
	}
	for i, arg := range v.Written() {
		param, _ := v.Site.Param(i)
		switch helper := v.Callee().OfReplies(); {
		case !t.has(arg):
		case helper.Judges&summary.Param(param) != 0:
			return constantOf(helper.Verdict)
		case v.Site.Callee != nil && (i == 0 && preset.ZeroForFirst.Of(v.Site.Callee) || i == 1 && preset.ZeroForSecond.Of(v.Site.Callee)):
			return no
		}
	}
	return nil
}

// isEmpty is the supposition that the model said nothing. Decoding or parsing that fails.
func (t *modelText) isEmpty(v *ssa.Value) constant.Value {
	call, i := v.ResultOf()
	parses := call != nil && !isTuple(v) && (call.Callee().Plays(summary.Decode) || call.Callee().Plays(summary.Parse)) && slices.ContainsFunc(call.Args, t.has)
	switch {
	case t.has(v) && isText(v):
		return constant.MakeString("")
	case v.Op == ssa.Field && isBoolean(v) && isTuple(v.Args[0]) && t.has(v.Args[0]):
		return no // strings.Cut finds nothing
	case v.Op == ssa.Call && v.Site.Callee != nil && preset.Searches.Of(v.Site.Callee) && t.has(v.Args[0]):
		return constant.MakeInt64(-1)
	case parses && types.Identical(call.Site.Signature.Results().At(i).Type(), errorType):
		return yes
	}
	return t.matches(v)
}

var errorType = types.Universe.Lookup("error").Type()
