package preset

import (
	"go/types"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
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
		watches: []*Watch{{
			Source: &Source{Against: `"False"`}, Sink: Sink{ByTest: true, Yields: `"True"`}, Rule: rule.Substitute,
			Message: "%s tests only for False, so a status that is Unknown comes out as True; give ConditionUnknown a case of its own",
		}, {
			Source: &Source{}, Sink: Sink{ByTest: true, Opens: summary.Deletes}, Rule: rule.Penalty,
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
		watches: []*Watch{{
			Source: &Source{Delegated: true}, Sink: Sink{ByTest: true, Yields: "0"}, Rule: rule.Substitute,
			Message: "%s turns a delegate's DecisionNoOpinion into DecisionDeny, so no later authorizer is asked; return the delegate's decision",
		}},
	}},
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
