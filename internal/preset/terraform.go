package preset

import (
	"regexp"

	"github.com/abstainvet/abstainvet/internal/contract"
)

const framework = `^github\.com/hashicorp/terraform-plugin-framework`

var (
	validating = `(schema/validator\.\w+Request|\w+\.ValidateConfigRequest)`
	planning   = `(resource/schema/planmodifier\.\w+Request|resource\.ModifyPlanRequest)`

	// What comes from state is never unknown.
	notFromState = []string{"Config", "ConfigValue", "Plan", "PlanValue"}

	addsError = regexp.MustCompile(framework + `(/diag\.(Diagnostics\.Add|New)(Attribute)?Error(Diagnostic)?|-validators/helpers/validatordiag\.Invalid\w+)$`)
)

var terraform = preset{
	name: "terraform", byDefault: true,
	packages: regexp.MustCompile(framework + `/(types/basetypes|attr)$`),
	hint:     hint{words: []string{"validator.", "ValidateConfigRequest", "planmodifier.", "ModifyPlanRequest"}},
	types: []abstainer{{
		matches: named(`(Bool|Dynamic|Float32|Float64|Int32|Int64|List|Map|Number|Object|Set|String|Tuple)?Valu(e|able)`),
		model: contract.Model{
			Remedy: "test IsUnknown first", ZeroAbsent: true,
			Neutral: []string{"Type", "ElementType", "ElementTypes", "AttributeTypes", "ToTerraformValue"},
			States: []contract.State{
				{Name: "known", Answers: replies(false, false)},
				{Name: "null", Answers: replies(true, false)},
				{Name: "unknown", Abstains: true, Answers: replies(false, true)},
			},
		},
		watches: []Watch{{
			Within: regexp.MustCompile(framework + `/(` + validating + `|` + planning + `)$`), From: notFromState,
			Opens:   addsError,
			Message: "%s reads an unknown value as an empty one, and that adds an error, so a valid configuration is refused; test IsUnknown first, since IsNull is false for an unknown value",
			Guard:   "IsUnknown", GuardFields: []string{"ConfigValue", "PlanValue"},
		}, {
			Within: regexp.MustCompile(framework + `/` + validating + `$`), From: notFromState,
			Opens: addsError, ByTest: true,
			Message: "%s adds an error for an unknown value, so a value that another resource supplies is refused; skip the check, which runs again once the value is known",
		}},
	}},
}

func replies(null, unknown bool) []contract.Reply {
	return []contract.Reply{{Member: "IsNull", Value: null}, {Member: "IsUnknown", Value: unknown}}
}
