package preset

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

var kubernetes = preset{
	name: "kubernetes",
	// Many projects declare a status type of their own, so types are matched by their constants, in any package.
	// No word need stand where one is used, so there is no hint.
	packages: pattern(`^k8s\.io/apiserver/pkg/authorization/authorizer$|(^|/)apis?(/|$)|/v\d+(alpha|beta)\d+$`),
	anywhere: true,
	types: []abstainer{{
		matches: hasConstants(`"True"`, `"False"`, `"Unknown"`),
		model: summary.Model{
			Remedy: "handle Unknown apart", Others: 2,
			States: []summary.State{{Name: "known"}, {Name: "Unknown", Abstains: true, Constant: `"Unknown"`}},
		},
		watches: []Watch{{
			ByTest: true, Against: `"False"`, Yields: `"True"`,
			Message: "%s tests only for False, so a status that is Unknown comes out as True; give ConditionUnknown a case of its own",
		}, {
			ByTest: true, Opens: summary.Deletes,
			Message: "%s lets a status that is Unknown lead to a deletion; delete only on a definite ConditionTrue or ConditionFalse",
		}},
	}, {
		matches: func(t *types.TypeName) bool {
			return t.Name() == "Decision" && t.Pkg().Scope().Lookup("DecisionNoOpinion") != nil
		},
		model: summary.Model{
			Remedy: "handle DecisionNoOpinion apart", Others: 2,
			States: []summary.State{{Name: "known"}, {Name: "DecisionNoOpinion", Abstains: true, Constant: "2"}},
		},
		// There is no fix, since it would widen access.
		watches: []Watch{{
			ByTest: true, Delegated: true, Yields: "0",
			Message: "%s turns a delegate's DecisionNoOpinion into DecisionDeny, so no later authorizer is asked; return the delegate's decision",
		}},
	}},
}

var deletions = []string{"Delete", "DeleteCollection", "DeleteAllOf", "Evict", "EvictV1", "EvictV1beta1"}

// asksServer tells a client's method from that of a map or set, which takes no context and cannot fail.
func asksServer(signature *types.Signature) bool {
	params, results := signature.Params(), signature.Results()
	return params.Len() > 0 && params.At(0).Type().String() == "context.Context" ||
		results.Len() > 0 && results.At(results.Len()-1).Type().String() == "error"
}

func hasConstants(values ...string) func(*types.TypeName) bool {
	return func(t *types.TypeName) bool {
		if !types.Identical(t.Type().Underlying(), types.Typ[types.String]) {
			return false
		}
		missing := map[string]bool{}
		for _, value := range values {
			missing[value] = true
		}
		for _, name := range t.Pkg().Scope().Names() {
			if c, ok := t.Pkg().Scope().Lookup(name).(*types.Const); ok && types.Identical(c.Type(), t.Type()) {
				delete(missing, c.Val().ExactString())
			}
		}
		return len(missing) == 0
	}
}
