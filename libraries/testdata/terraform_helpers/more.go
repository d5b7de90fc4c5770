package terraform_helpers

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

var (
	reserved  = []string{"admin", "root"}
	forbidden = regexp.MustCompile(`[<>]`)
)

func settled(v interface{ IsUnknown() bool }) bool { return !v.IsUnknown() }

func usable(v attr.Value) bool { return settledAndSet(v) }

func settledAndSet(v attr.Value) bool {
	switch {
	case v.IsUnknown(), v.IsNull():
		return false
	}
	return true
}

func load(ctx context.Context, req resource.ValidateConfigRequest) (h hive, diags diag.Diagnostics) {
	diags = req.Config.Get(ctx, &h)
	return h, diags
}

func requireText(text string, diags *diag.Diagnostics) {
	if text == "" {
		diags.AddError("Required", "")
	}
}

type (
	apiary interface {
		Allows(ctx context.Context, queen string) (bool, error)
	}
	breed int
)

const (
	anyBreed breed = iota
	carniolan
)

var parseBreed func(string) breed

// The server is asked about the empty name.
// bar:bad penalty
func ServerRefuses(ctx context.Context, server apiary, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if ok, err := server.Allows(ctx, req.PlanValue.ValueString()); err != nil || !ok {
		resp.Diagnostics.AddError("Not allowed", "")
	}
}

// bar:good
func ServerAskedOnlyForNew(ctx context.Context, server apiary, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if req.PlanValue.ValueString() != "" {
		return
	}
	if ok, _ := server.Allows(ctx, "new"); !ok {
		resp.Diagnostics.AddError("Not allowed", "")
	}
}

// bar:good
func ParsedToOneConstant(req validator.StringRequest, resp *validator.StringResponse) {
	if parseBreed(req.ConfigValue.ValueString()) == carniolan {
		resp.Diagnostics.AddError("Not kept here", "")
	}
}

// bar:bad
func ParsedToZeroConstant(req validator.StringRequest, resp *validator.StringResponse) {
	if parseBreed(req.ConfigValue.ValueString()) == anyBreed {
		resp.Diagnostics.AddError("Name a breed", "")
	}
}

// bar:bad
func CountedUpInLoop(req validator.Int64Request, resp *validator.Int64Response, more func() bool) {
	var state struct{ frames int64 }
	state.frames = req.ConfigValue.ValueInt64()
	for more() {
		state.frames += 2
	}
	if state.frames < 5 {
		resp.Diagnostics.AddError("Too few", "")
	}
}

// bar:good
func OwnInterfaceGuard(req validator.StringRequest, resp *validator.StringResponse) {
	if settled(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func GuardTwoCallsAway(req validator.StringRequest, resp *validator.StringResponse) {
	if usable(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func LibraryLoopGuard(req validator.StringRequest, resp *validator.StringResponse) {
	if slices.ContainsFunc([]attr.Value{req.ConfigValue}, attr.Value.IsUnknown) {
		return
	}
	if req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func GuardInFlag(req validator.StringRequest, resp *validator.StringResponse) {
	value := req.ConfigValue
	name, pending := value.ValueString(), value.IsUnknown()
	if name == "" && !pending {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func GuardBeforeConversion(ctx context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	for _, value := range req.ConfigValue.Attributes() {
		valuable, ok := value.(basetypes.StringValuable)
		if value.IsUnknown() || !ok {
			continue
		}
		s, diags := valuable.ToStringValue(ctx)
		resp.Diagnostics.Append(diags...)
		if s.ValueString() == "" {
			resp.Diagnostics.AddError("Empty", "")
		}
	}
}

// bar:bad
func TypeSwitch(req validator.ListRequest, resp *validator.ListResponse) {
	for _, value := range req.ConfigValue.Elements() {
		switch v := value.(type) {
		case types.String:
			if v.ValueString() == "" {
				resp.Diagnostics.AddError("Empty", "")
			}
		default:
			resp.Diagnostics.AddError("Not a string", "")
		}
	}
}

// bar:good
func GuardBeforeTypeSwitch(req validator.ListRequest, resp *validator.ListResponse) {
	for i := range len(req.ConfigValue.Elements()) {
		value := req.ConfigValue.Elements()[i]
		if !usable(value) {
			continue
		}
		switch v := value.(type) {
		case types.String:
			if v.ValueString() == "" {
				resp.Diagnostics.AddError("Empty", "")
			}
		}
	}
}

// bar:good
func GuardBeforeAssertionOfAttribute(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	var other attr.Value
	req.Config.GetAttribute(ctx, path.Root("other"), &other)
	if other.IsUnknown() {
		return
	}
	if n, ok := other.(types.Int64); ok && n.ValueInt64() < 1 {
		resp.Diagnostics.AddError("Too few", "")
	}
}

// A limit: nothing shows from which part of the request the helper reads.
// bar:good
func LoadedByHelper(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	h, _ := load(ctx, req)
	if h.Frames.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No frames", "")
	}
}

// bar:bad
func ConfigInLocal(ctx context.Context, req *resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	config, diags := req.Config, &resp.Diagnostics
	var h hive
	if d := config.Get(ctx, &h); d.HasError() {
		return
	}
	if frames := h.Frames; frames.ValueInt64() < 1 {
		diags.AddError("No frames", "")
	}
}

// bar:bad
func ProblemInLocal(req validator.StringRequest, resp *validator.StringResponse) {
	problem := ""
	if len(req.ConfigValue.ValueString()) < 3 {
		problem = "too short"
	}
	if problem != "" {
		resp.Diagnostics.AddError("Bad name", problem)
	}
}

// bar:bad
func ErrorInLocal(req validator.StringRequest, resp *validator.StringResponse) {
	var err error
	if name := req.ConfigValue.ValueString(); len(name) < 3 {
		err = fmt.Errorf("%q is too short", name)
	}
	if err != nil {
		resp.Diagnostics.AddError("Bad name", err.Error())
	}
}

// bar:bad
func ProblemsInList(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	var missing []string
	if h.Queen.ValueString() == "" {
		missing = append(missing, "queen")
	}
	for _, name := range missing {
		resp.Diagnostics.AddError("Missing", name)
	}
}

// bar:bad
func NotCounted(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	set := 0
	if h.Queen.ValueString() != "" {
		set++
	}
	if !h.Frames.IsNull() {
		set++
	}
	if set == 0 {
		resp.Diagnostics.AddError("Set one of them", "")
	}
}

// bar:good
func NotCountedAsConflict(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	set := 0
	if h.Queen.ValueString() != "" {
		set++
	}
	if known(h.Frames) {
		set++
	}
	if set > 1 {
		resp.Diagnostics.AddError("Set only one of them", "")
	}
}

// bar:bad
func ClosureAddsError(req validator.StringRequest, resp *validator.StringResponse) {
	fail := func(why string) { resp.Diagnostics.AddAttributeError(req.Path, "Bad address", why) }
	u, err := url.Parse(req.ConfigValue.ValueString())
	if err == nil && u.Scheme != "https" {
		fail("not HTTPS")
	}
}

// bar:bad
func SplitIntoParts(req validator.StringRequest, resp *validator.StringResponse) {
	if parts := strings.Split(req.ConfigValue.ValueString(), "/"); len(parts) != 2 {
		resp.Diagnostics.AddError("Not owner/name", "")
	}
}

// A limit: a plain string is followed into a helper only as far as the helper's results.
// bar:good
func PayloadCheckedByHelper(req validator.StringRequest, resp *validator.StringResponse) {
	requireText(req.ConfigValue.ValueString(), &resp.Diagnostics)
}

// bar:bad
func DuplicatesOfEachOther(req validator.ListRequest, resp *validator.ListResponse) {
	seen := map[string]bool{}
	for _, value := range req.ConfigValue.Elements() {
		name := value.(types.String).ValueString()
		if seen[name] {
			resp.Diagnostics.AddError("Duplicate", name)
		}
		seen[name] = true
	}
}

// bar:good
func Reserved(req validator.StringRequest, resp *validator.StringResponse) {
	name := req.ConfigValue.ValueString()
	if slices.Contains(reserved, name) || forbidden.MatchString(name) || strings.EqualFold(name, "nobody") || strings.Index(name, "..") >= 0 {
		resp.Diagnostics.AddError("Reserved", "")
	}
	for _, word := range reserved {
		if name == word {
			resp.Diagnostics.AddError("Reserved", "")
		}
	}
}

// bar:good
func OnlyQuotedInMessage(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	if h.Frames.IsNull() {
		resp.Diagnostics.AddError("No frames", fmt.Sprintf("%s needs frames", h.Queen.ValueString()))
	}
}

// bar:good
func DecodingFails(ctx context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	var h hive
	if diags := req.ConfigValue.As(ctx, &h, basetypes.ObjectAsOptions{}); diags.HasError() {
		return
	}
	if known(h.Frames) && h.Frames.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No frames", "")
	}
}

// A planned value is known only if the configured one is.
// bar:good
func PlanGuardsConfig(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.PlanValue.IsUnknown() && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func GuardedThenSaved(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var h hive
	req.Plan.Get(ctx, &h)
	if h.Frames.IsUnknown() {
		return
	}
	if h.Queen.IsNull() {
		resp.Plan.Set(ctx, &h)
	}
	if h.Frames.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No frames", "")
	}
}

// bar:good
func StateStandsIn(req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	frames := req.PlanValue
	if frames.IsUnknown() {
		frames = req.StateValue
	}
	if frames.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No frames", "")
	}
}

// bar:bad
func GuardComesLate(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
	if req.ConfigValue.IsUnknown() {
		return
	}
}

// bar:bad
func GuardWithAnd(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.IsNull() && req.ConfigValue.IsUnknown() {
		return
	}
	if len(req.ConfigValue.ValueString()) < 3 {
		resp.Diagnostics.AddError("Too short", "")
	}
}

// bar:bad
func UnknownCaseRefuses(req validator.StringRequest, resp *validator.StringResponse) {
	switch v := req.ConfigValue; {
	case v.IsNull():
	case v.IsUnknown():
		resp.Diagnostics.AddError("Must be a literal", "")
	case v.ValueString() == "":
		resp.Diagnostics.AddError("Empty", "")
	}
}

// The unknown mode only skips its own check; the other is for every mode.
// bar:good
func ElseChecksAnotherValue(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	if known(h.Queen) && len(h.Queen.ValueString()) > 9 {
		resp.Diagnostics.AddError("Too long", "")
	} else if h.Frames.IsNull() {
		resp.Diagnostics.AddError("No frames", "")
	}
}
