package library

import (
	"cmp"
	"go/constant"
	"go/types"
	"strings"
)

func recasing(fn func(string) string) func([]string) constant.Value {
	return func(args []string) constant.Value { return constant.MakeString(fn(args[0])) }
}

func matching(fn func(s, t string) bool) func([]string) constant.Value {
	return func(args []string) constant.Value { return constant.MakeBool(fn(args[0], args[1])) }
}

var onStrings = map[string]func([]string) constant.Value{
	"strings.ToLower": recasing(strings.ToLower), "strings.ToUpper": recasing(strings.ToUpper), "strings.TrimSpace": recasing(strings.TrimSpace),

	"strings.EqualFold": matching(strings.EqualFold), "strings.Contains": matching(strings.Contains),
	"strings.HasPrefix": matching(strings.HasPrefix), "strings.HasSuffix": matching(strings.HasSuffix),

	"cmp.Or": func(args []string) constant.Value { return constant.MakeString(cmp.Or(args...)) },
}

// OnStrings returns what evaluates a call of the function, which may be nil, on constant strings; or nil.
func OnStrings(fn *types.Func) func(args []string) constant.Value {
	if fn == nil || fn.Pkg() == nil || fn.Signature().Recv() != nil {
		return nil
	}
	return onStrings[fn.Pkg().Path()+"."+fn.Name()]
}
