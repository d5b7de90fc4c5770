package preset

import (
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
)

const (
	terraformModule = "github.com/hashicorp/terraform-plugin-framework"
	framework       = "^" + terraformModule

	valueKinds = "Bool|Dynamic|Float32|Float64|Int32|Int64|List|Map|Number|Object|Set|String|Tuple"
)

var (
	validating = `(schema/validator\.\w+Request|\w+\.ValidateConfigRequest)`
	planning   = `(resource/schema/planmodifier\.\w+Request|resource\.ModifyPlanRequest)`

	// What comes from state is never unknown.
	notFromState = []string{"Config", "ConfigValue", "Plan", "PlanValue"}

	requests = strings.Split(strings.ReplaceAll(valueKinds+"|ValidateConfig|ModifyPlan", "|", "Request|")+"Request", "|")
)

var terraform = preset{
	name: "terraform", byDefault: true,
	packages: pattern(framework + `/(types/basetypes|attr)$`),
	hint:     hint{names: [][]string{requests}},
	types: []abstainer{{
		matches: named(`(` + valueKinds + `)?Valu(e|able)`),
		// These fail for an unknown value with a diagnostic of their own, or only print it.
		unwatched: []string{"As", "ElementsAs", "String"},
		model: summary.Model{
			Remedy: "test IsUnknown first", ZeroAbsent: true,
			Neutral: []string{"Type", "ElementType", "ElementTypes", "AttributeTypes", "ToTerraformValue"},
			States: []summary.State{
				{Name: "known", Answers: replies(false, false)},
				{Name: "null", Answers: replies(true, false)},
				{Name: "unknown", Abstains: true, Answers: replies(false, true)},
			},
		},
		watches: []*Watch{{
			Source: &Source{
				Request: pattern(framework + `/(` + validating + `|` + planning + `)$`), Fields: notFromState,
				Implies: map[string]string{"ConfigValue": "PlanValue"}, Tests: []string{"IsFullyKnown"},
			},
			Sink: Sink{Opens: summary.Refuses}, Rule: rule.Penalty,
			Message: "%s takes an unknown value for a known one, and that adds an error, so a valid configuration is refused; test IsUnknown first, since IsNull is false for an unknown value",
			Guard:   "IsUnknown", GuardFields: []string{"ConfigValue", "PlanValue"},
		}, {
			Source: &Source{Request: pattern(framework + `/` + validating + `$`), Fields: notFromState, Tests: []string{"IsFullyKnown"}},
			Sink:   Sink{Opens: summary.Refuses, ByTest: true}, Rule: rule.Penalty,
			Message: "%s adds an error for an unknown value, so a value that another resource supplies is refused; skip the check, which runs again once the value is known",
		}},
	}},
}

func replies(null, unknown bool) []summary.Reply {
	return []summary.Reply{{Member: "IsNull", Value: null}, {Member: "IsUnknown", Value: unknown}}
}
