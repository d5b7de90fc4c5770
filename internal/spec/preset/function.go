package preset

import (
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

// Consequence says what calling the function does that a watch may name as Opens.
func Consequence(fn *types.Func) summary.Mark {
	switch name := fn.Name(); {
	case inTerraform(fn) && addsError.MatchString(fn.Pkg().Name()+"."+name):
		return summary.Refuses
	case slices.Contains(deletions, name) && asksServer(fn.Signature()):
		return summary.Deletes
	}
	return 0
}

// ShowsFailure says whether the function is true once something has gone wrong.
func ShowsFailure(fn *types.Func) bool { return fn.Name() == "HasError" && inTerraform(fn) }

// OnlyReads says whether the function leaves alone what its arguments point to.
func OnlyReads(fn *types.Func) bool { return strings.HasPrefix(fn.Name(), "Set") && inTerraform(fn) }

// TestsOneSide says whether the function finds a value in a list, and compares it with the constant that a watch names as Against.
func TestsOneSide(fn *types.Func) bool {
	return fn.Name() == "IsStatusConditionFalse" && fn.FullName() == "k8s.io/apimachinery/pkg/api/meta.IsStatusConditionFalse"
}

// KeepsZero says whether the function gives zero, false or nothing if this argument is zero, as far as users call it. A receiver is argument 0.
func KeepsZero(fn *types.Func, arg int) bool {
	return arg < len(zeroKeepers) && zeroKeepers[arg].MatchString(fn.Origin().FullName())
}

// Searches says whether the function gives -1 if its first argument is empty.
func Searches(fn *types.Func) bool { return searchers.MatchString(fn.Origin().FullName()) }

var searchers = pattern(`^(strings|bytes|slices)\.(Last)?Index\w*$`)

var zeroKeepers = []Pattern{
	pattern(`^((strings|bytes)\.(To(Lower|Upper|Title)|Trim\w*|Contains\w*|Has(Pre|Suf)fix|Count|Fields|Replace(All)?|Repeat|Clone|EqualFold)|` +
		`unicode/utf8\.RuneCount\w*|math\.(Abs|Floor|Ceil|Round|Trunc|Mod|Sqrt|IsNaN|IsInf)|slices\.(Contains\w*|Clone))$`),
	pattern(`^(strings\.EqualFold|slices\.Contains|\(\*regexp\.Regexp\)\.Match(String)?)$`),
}
