// Package terraform_planning compares, looks up and plans values while they are unknown.
package terraform_planning

import (
	"context"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type trip struct {
	From  types.String `tfsdk:"from"`
	To    types.String `tfsdk:"to"`
	Slug  types.String `tfsdk:"slug"`
	Seats types.Int64  `tfsdk:"seats"`
}

var (
	station    func(ctx context.Context, id string) error
	isNotFound func(error) bool
)

// bar:good
func unchanged(plan, state trip, diags *diag.Diagnostics) {
	if !plan.From.Equal(state.From) || !strings.EqualFold(plan.To.ValueString(), state.To.ValueString()) {
		diags.AddError("A trip cannot move", "")
	}
}

// bar:good
func CannotChange(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var plan, state trip
	req.Plan.Get(ctx, &plan)
	req.State.Get(ctx, &state)
	unchanged(plan, state, &resp.Diagnostics)
}

// bar:bad penalty
func ChangedThenShrunk(req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	if !req.PlanValue.Equal(req.StateValue) && req.PlanValue.ValueInt64() < req.StateValue.ValueInt64() {
		resp.Diagnostics.AddError("Cannot shrink", "")
	}
}

// Two unknown values are equal.
// bar:bad penalty
func MustDiffer(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var t trip
	req.Config.Get(ctx, &t)
	if t.From.Equal(t.To) {
		resp.Diagnostics.AddError("Going nowhere", "")
	}
}

// bar:good
func MustDifferOnceKnown(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var t trip
	req.Config.Get(ctx, &t)
	if !t.To.IsUnknown() && t.From.Equal(t.To) {
		resp.Diagnostics.AddError("Going nowhere", "")
	}
}

// bar:bad penalty
func LookedUpByPath(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if err := station(ctx, fmt.Sprintf("stations/%s", req.PlanValue.ValueString())); err != nil {
		resp.Diagnostics.AddError("No such station", err.Error())
	}
}

// bar:good
func LookupOnlyWarns(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if err := station(ctx, req.PlanValue.ValueString()); err != nil {
		resp.Diagnostics.AddWarning("No such station", err.Error())
	}
}

// bar:good
func LookupMayFindNothing(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if err := station(ctx, req.PlanValue.ValueString()); err != nil && !isNotFound(err) {
		resp.Diagnostics.AddError("Cannot read the station", err.Error())
	}
}

// bar:bad substitute
func SlugByPath(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var t trip
	req.Plan.Get(ctx, &t)
	resp.Plan.SetAttribute(ctx, path.Root("slug"), strings.ToLower(t.To.ValueString()))
}

// bar:bad substitute
func SlugInModel(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var t trip
	req.Plan.Get(ctx, &t)
	t.Slug = types.StringValue("to-" + t.To.ValueString())
	resp.Plan.Set(ctx, &t)
}

// bar:good
func UnknownCopied(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var t trip
	req.Plan.Get(ctx, &t)
	t.Slug = t.To
	resp.Plan.Set(ctx, &t)
}

// bar:bad substitute
func SeatsChosenByZero(ctx context.Context, req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	var to types.String
	req.Plan.GetAttribute(ctx, path.Root("to"), &to)
	if to.ValueString() != "airport" {
		resp.PlanValue = types.Int64Value(4)
	}
}

// bar:good
func OwnDefault(req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	if req.ConfigValue.IsNull() && req.PlanValue.ValueInt64() == 0 {
		resp.PlanValue = types.Int64Value(4)
	}
}
