package preset

import (
	"go/types"
	"slices"
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
	"github.com/abstainvet/abstainvet/internal/rule"
	"github.com/abstainvet/abstainvet/internal/spec/schema"
)

const (
	terraformModule = "github.com/hashicorp/terraform-plugin-framework"
	terraformValues = terraformModule + "/types/basetypes"
	terraformRaw    = "github.com/hashicorp/terraform-plugin-go/tftypes"
	framework       = "^" + terraformModule

	valueKinds = "Bool|Dynamic|Float32|Float64|Int32|Int64|List|Map|Number|Object|Set|String|Tuple"

	validateAttribute = `attr/xattr\.ValidateAttributeRequest`
	validateRequests  = `schema/validator\.\w+Request|\w+\.ValidateConfigRequest|` + validateAttribute
	planRequests      = `resource/schema/planmodifier\.\w+Request|(resource|action)\.ModifyPlanRequest`
)

var requests = strings.Split(strings.ReplaceAll(valueKinds+"|ValidateConfig|ValidateAttribute|ModifyPlan|Create|Update", "|", "Request|")+"Request", "|")

// The times at which a value can be unknown.
var (
	validating  = beforeApply(validateRequests)
	planning    = whilePlanning()
	unapplied   = beforeApply(validateRequests + "|" + planRequests)
	creating    = duringApply(`resource\.CreateRequest`, func(a *schema.Attribute) bool { return a.LeftOpenOnCreate })
	updating    = duringApply(`resource\.UpdateRequest`, func(a *schema.Attribute) bool { return a.LeftOpenOnUpdate })
	storedState = []string{"State", "StateValue"}
)

// beforeApply describes the values that another resource may supply.
func beforeApply(requests string) *Source {
	return &Source{
		Request: pattern(framework + `/(` + requests + `)$`), Receiver: pattern(framework + `/` + validateAttribute + `$`),
		Fields: []string{"Config", "ConfigValue", "Plan", "PlanValue"}, Stored: storedState,
		MostlyResults: pattern(framework + `/(datasource|ephemeral)\.`),
		Implies:       map[string]string{"ConfigValue": "PlanValue"},
	}
}

// whilePlanning describes those values once the input variables are known, as they are not during validation.
func whilePlanning() *Source {
	s := beforeApply(planRequests)
	s.ObjectsWrittenOut = true
	return s
}

// duringApply describes the values that the configuration leaves to the server. All others are known by then.
func duringApply(request string, leftOpen func(*schema.Attribute) bool) *Source {
	return &Source{Request: pattern(framework + `/` + request + `$`), Fields: []string{"Plan"}, Stored: storedState, LeftOpen: leftOpen}
}

const (
	sendsZero = "%s is the zero value when this optional, computed attribute is left out, and that is sent to the server; " +
		"test IsUnknown first, since the plan has the attribute unknown, not null"
	unpacksLeftOpen = "%s fails when this optional, computed attribute is left out; test IsUnknown first, since the plan has the attribute unknown, not null"
	decodesUnknown  = "%s fails for an unknown value, because %s cannot hold one, so a valid configuration is refused; use a type from the framework's types package"
	decodesLeftOpen = "%s fails when an optional, computed attribute is left out, because %s cannot hold an unknown value; use a type from the framework's types package"
)

var ownValue = []string{"ConfigValue", "PlanValue"}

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
			Source: unapplied, Sink: Sink{Opens: summary.Refuses}, Rule: rule.Penalty,
			Message: "%s takes an unknown value for a known one, and that adds an error, so a valid configuration is refused; test IsUnknown first, since IsNull is false for an unknown value",
			Guard:   "IsUnknown", GuardFields: ownValue,
		}, {
			Source: unapplied, Sink: Sink{Handed: Unpacked}, Rule: rule.Penalty,
			Message: "%s fails for an unknown value, and its error is passed on, so a valid configuration is refused; test IsUnknown first",
			Guard:   "IsUnknown", GuardFields: ownValue,
		}, {
			Source: unapplied, Sink: Sink{Handed: UnpackedInside}, Rule: rule.Penalty,
			Message: "%s fails if a value inside is unknown, because %s cannot hold one, so a valid configuration is refused; use a type from the framework's types package",
		}, {
			Source: unapplied, Sink: Sink{Handed: Asked}, Rule: rule.Penalty,
			Message: "%s is empty while the value is unknown, but the server is asked about it, and its refusal fails the plan; test IsUnknown first",
			Guard:   "IsUnknown", GuardFields: ownValue,
		}, {
			Source: validating, Sink: Sink{Opens: summary.Refuses, ByTest: true}, Rule: rule.Penalty,
			Message: "%s adds an error for an unknown value, so a value that another resource supplies is refused; skip the check, which runs again once the value is known",
		}, {
			Source: planning, Sink: Sink{Handed: Planned}, Rule: rule.Substitute,
			Message: "%s takes an unknown value for a known one, and a known value is planned from it, which apply may contradict; test IsUnknown first, and plan an unknown value",
		},
			{Source: creating, Sink: Sink{Handed: Sent}, Rule: rule.Substitute, Message: sendsZero},
			{Source: creating, Sink: Sink{Handed: Unpacked}, Rule: rule.Penalty, Message: unpacksLeftOpen},
			{Source: updating, Sink: Sink{Handed: Sent}, Rule: rule.Substitute, Message: sendsZero},
			{Source: updating, Sink: Sink{Handed: Unpacked}, Rule: rule.Penalty, Message: unpacksLeftOpen},
		},
	}},
	decodings: []*Watch{
		{Source: validating, Rule: rule.Penalty, Message: decodesUnknown},
		{Source: planning, Rule: rule.Penalty, Message: decodesUnknown},
		{Source: creating, Rule: rule.Penalty, Message: decodesLeftOpen},
		{Source: updating, Rule: rule.Penalty, Message: decodesLeftOpen},
	},
}

func replies(null, unknown bool) []summary.Reply {
	return []summary.Reply{{Member: "IsNull", Value: null}, {Member: "IsUnknown", Value: unknown}}
}

// Fields of the framework's structs.
const (
	// PlannedField is where a plan modifier's response has the planned value.
	PlannedField = "PlanValue"

	// OwnPathField is where a request has the path of the attribute that it is about.
	OwnPathField = "Path"

	// LenientOption makes [Unpacks] give a zero for an unknown value, and no error.
	LenientOption = "UnhandledUnknownAsEmpty"
)

// HoldsStoredState says whether a field is the one in which a request has what an earlier apply stored.
func HoldsStoredState(field types.Object) bool {
	return slices.Contains(storedState, field.Name()) && strings.HasPrefix(field.Pkg().Path(), terraformModule)
}

// CanHoldUnknown says whether the framework can decode an unknown value into the type.
func CanHoldUnknown(t types.Type) bool {
	return types.IsInterface(t) || hasMethod(t, "IsUnknown", "SetUnknown", "FromTerraform5Value")
}

// IsDiagnostics says whether the type is a list of problems, which a function returns in place of an error.
func IsDiagnostics(t types.Type) bool { return hasMethod(t, "HasError") }

// HasInside says whether a value of the type has elements or attributes that [Unpacks] can copy out.
func HasInside(t types.Type) bool { return hasMethod(t, "As", "ElementsAs") }

func hasMethod(t types.Type, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		member, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		_, isMethod := member.(*types.Func)
		return isMethod
	})
}
