package reply

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/index"
	"github.com/abstainvet/abstainvet/internal/engine/ssa"
	"github.com/abstainvet/abstainvet/internal/spec/library"
	"github.com/abstainvet/abstainvet/internal/spec/preset"
)

// A reason is a string that a function compares with a vendor's stop word, or looks up in a table of them.
type reason struct {
	subject *ssa.Value
	first   *ssa.Value // the first comparison or look-up
	named   []string   // the constants that it is compared with
	folded  bool       // their letter case does not matter

	// vendors are those that fit best. Of the named words, each has this many.
	vendors []*preset.Vendor
	fitting int

	// typed is set if an SDK's type or field shows what it is.
	typed bool
}

// reasons finds the strings that may say why a model stopped.
func (w *watcher) reasons() []*reason {
	isStopWord := func(v *ssa.Value) bool {
		_, words := w.compared(v)
		return slices.ContainsFunc(words, preset.IsStopWord)
	}
	if w.Vendors == nil || !slices.ContainsFunc(w.Func.Values, isStopWord) {
		return nil
	}
	var all []*reason
	for _, v := range w.Func.Values {
		operand, words := w.compared(v)
		if operand == nil {
			continue
		}
		subject, recased := unconverted(operand)
		w.Budget -= len(all) / stepsPerUnit
		i := slices.IndexFunc(all, func(r *reason) bool { return ssa.Equal(r.subject, subject) })
		if i < 0 {
			i, all = len(all), append(all, &reason{subject: subject, first: v})
		}
		all[i].named, all[i].folded = append(all[i].named, words...), all[i].folded || recased || v.Op == ssa.Call
	}
	for _, r := range all {
		r.named = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(r.named))), func(word string) bool { return word == "" })
		w.findVendors(r)
	}
	return slices.DeleteFunc(all, func(r *reason) bool { return r.vendors == nil })
}

// compared returns the value that v tests for equality with constant strings, and those strings; or nil.
func (w *watcher) compared(v *ssa.Value) (*ssa.Value, []string) {
	switch {
	case v.Op == ssa.Elem && index.IsBasic(v.Args[1].Type, types.IsString) && v.Args[1].Op != ssa.Const:
		if table := w.Index.StopTable(v.Args[0]); table != nil {
			return v.Args[1], slices.Collect(maps.Keys(table))
		}
	case v.Op == ssa.Binary && v.Token == token.EQL, v.Op == ssa.Call && v.Site.Callee != nil && preset.ComparesText.Of(v.Site.Callee):
		for i, arg := range v.Args {
			if k := arg.Value(); k != nil && k.Kind() == constant.String {
				return v.Args[1-i], []string{constant.StringVal(k)}
			}
		}
	}
	return nil, nil
}

// unconverted strips what keeps a word the same word: strings.ToLower(string(why)) is why, in another letter case.
func unconverted(v *ssa.Value) (subject *ssa.Value, recased bool) {
	for len(v.Args) == 1 && isText(v.Args[0]) && (v.Op == ssa.Convert || v.Op == ssa.Call && library.OnStrings(v.Site.Callee) != nil) {
		v, recased = v.Args[0], recased || v.Op == ssa.Call
	}
	return v, recased
}

func (w *watcher) findVendors(r *reason) {
	for _, vendor := range w.Vendors {
		if w.isNamedAfter(vendor, r) {
			r.vendors, r.fitting = []*preset.Vendor{vendor}, len(r.among(vendor.Words()))
			return
		}
		if vendor.SDK.Is(r.subject.Type) || reads(r.subject, w.Reasons) && vendor.SDK.Is(r.subject.Args[0].Type) {
			r.vendors, r.fitting, r.typed = []*preset.Vendor{vendor}, len(r.among(vendor.Words())), true
			return
		}
		switch n := len(r.among(vendor.Words())); {
		case vendor.Typed || n == 0 || n < r.fitting:
		case n > r.fitting:
			r.vendors, r.fitting = []*preset.Vendor{vendor}, n
		default:
			r.vendors = append(r.vendors, vendor)
		}
	}
	r.typed = reads(r.subject, w.Reasons)
}

// isNamedAfter says whether the reason, or its function or package, has a name that only this vendor uses, and is compared with no other's words.
func (w *watcher) isNamedAfter(vendor *preset.Vendor, r *reason) bool {
	if vendor.Name == nil || slices.ContainsFunc(r.named, func(word string) bool { return preset.IsStopWord(word) && !slices.Contains(vendor.Words(), word) }) {
		return false
	}
	return hasName(r.subject, vendor.Name) || w.Self != nil && vendor.Name.MatchString(w.Self.Pkg().Name()+"."+w.Self.Name())
}

// among returns those of the words that the function names.
func (r *reason) among(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !r.names(word) })
}

func (r *reason) names(word string) bool {
	return slices.ContainsFunc(r.named, func(named string) bool { return named == word || r.folded && strings.EqualFold(named, word) })
}

// canBe says whether the word is among the constants of the reason's type, if that has any.
func (r *reason) canBe(word string) bool {
	constants := index.Constants(r.subject.Type)
	return constants == nil || slices.ContainsFunc(constants, func(c *types.Const) bool { return strings.EqualFold(constant.StringVal(c.Val()), word) })
}

// isEvident says whether a string is sure to be a stop reason: by its type, by its name, or by the words that it is compared with.
// One word shows nothing, since "length" may be a key to sort by. Two of one vendor do, unless most of the words are something else.
func (w *watcher) isEvident(r *reason) bool {
	vendor := r.vendors[0]
	telling := len(r.among(slices.Concat(vendor.Finished, vendor.Unfinished))) > 0
	return r.typed || hasName(r.subject, w.ReasonName) || telling && r.fitting >= 2 && 2*r.fitting > len(r.named)
}

func hasName(v *ssa.Value, name preset.Pattern) bool {
	if v.Object != nil && name.MatchString(v.Object.Name()) {
		return true
	}
	written, _ := v.Node.(ast.Expr)
	return slices.ContainsFunc([]ast.Expr{v.Name, written}, func(e ast.Expr) bool { return e != nil && name.MatchString(types.ExprString(e)) })
}

func (w *watcher) stopsWith(r *reason, word string) *scenario {
	return w.supposeFromEntry(is(r.subject, constant.MakeString(word)))
}
