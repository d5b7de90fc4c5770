// Package terraform_requests takes values from each kind of request, and from each of its parts.
package terraform_requests

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

type (
	pond struct {
		Name     types.String
		Mode     types.String
		Depth    types.Int64
		Heated   types.Bool
		Filter   *filter
		Pumps    []filter
		Cover    types.Object
		Schedule cron
	}
	filter struct{ Mesh types.Int64 }
	cron   struct{ basetypes.StringValue }
)

// bar:bad
func DataSource(ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	if p.Name.ValueString() == "" {
		resp.Diagnostics.AddError("No name", "")
	}
}

// bar:bad
func Provider(ctx context.Context, req provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse) {
	var name types.String
	req.Config.GetAttribute(ctx, path.Root("name"), &name)
	if len(name.ValueString()) == 0 {
		resp.Diagnostics.AddError("No name", "")
	}
}

// bar:bad
func EphemeralThroughPointer(ctx context.Context, req ephemeral.ValidateConfigRequest, resp *ephemeral.ValidateConfigResponse) {
	var p *pond
	req.Config.Get(ctx, &p)
	if p.Depth.ValueInt64() == 0 {
		resp.Diagnostics.AddError("No depth", "")
	}
}

// bar:bad
func Sibling(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.IsNull() || req.ConfigValue.IsUnknown() {
		return
	}
	var heated types.Bool
	req.Config.GetAttribute(ctx, path.Root("heated"), &heated)
	if !heated.ValueBool() {
		resp.Diagnostics.AddError("Only for heated ponds", "")
	}
}

// bar:bad
func Nested(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	p := new(pond)
	req.Config.Get(ctx, p)
	if p.Filter != nil && p.Filter.Mesh.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No mesh", "")
	}
}

// bar:bad
func Blocks(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	for _, pump := range p.Pumps {
		if pump.Mesh.ValueInt64() < 1 {
			resp.Diagnostics.AddError("No mesh", "")
		}
	}
}

// bar:good
func BlocksByIndex(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	for i := range p.Pumps {
		if !p.Pumps[i].Mesh.IsUnknown() && p.Pumps[i].Mesh.ValueInt64() < 1 {
			resp.Diagnostics.AddError("No mesh", "")
		}
	}
}

// bar:bad
func DecodedObject(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	if p.Cover.IsNull() || p.Cover.IsUnknown() {
		return
	}
	var f filter
	resp.Diagnostics.Append(p.Cover.As(ctx, &f, basetypes.ObjectAsOptions{})...)
	if f.Mesh.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No mesh", "")
	}
}

// bar:bad
func CustomType(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	if p.Schedule.ValueString() == "" {
		resp.Diagnostics.AddError("No schedule", "")
	}
}

// bar:good
func CustomTypeGuarded(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	if !p.Schedule.IsUnknown() && p.Schedule.ValueString() == "" {
		resp.Diagnostics.AddError("No schedule", "")
	}
}

// bar:bad
func WrongValueGuarded(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	if !p.Mode.IsUnknown() && p.Name.ValueString() == "" {
		resp.Diagnostics.AddError("No name", "")
	}
}

// bar:bad
func FlagInLocal(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	named := !p.Name.IsNull() && p.Name.ValueString() != ""
	if p.Heated.ValueBool() && !named {
		resp.Diagnostics.AddError("No name", "")
	}
}

// bar:bad
func UnknownCountsAsUnset(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	named := !p.Name.IsNull() && !p.Name.IsUnknown()
	if p.Heated.ValueBool() && !named {
		resp.Diagnostics.AddError("No name", "")
	}
}

// bar:good
func UnknownCountsAsSet(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	named := p.Name.IsUnknown() || p.Name.ValueString() != ""
	if p.Heated.ValueBool() && !named {
		resp.Diagnostics.AddError("No name", "")
	}
}

// The error is about another value, and is added whatever the mode is.
// bar:good
func SkipThenAnotherCheck(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	if p.Mode.ValueString() == "dry" {
		resp.Diagnostics.AddError("Retired mode", "")
		return
	}
	if !p.Depth.IsUnknown() && p.Depth.ValueInt64() > 9 {
		resp.Diagnostics.AddError("Too deep", "")
	}
	if p.Name.IsNull() {
		resp.Diagnostics.AddError("No name", "")
	}
}

// An unknown mode passes for one that needs a name.
// bar:bad
func UnknownFallsIntoCheck(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	if p.Mode.ValueString() == "anonymous" {
		return
	}
	if p.Name.IsNull() {
		resp.Diagnostics.AddError("No name", "")
	}
}

// bar:good
func GuardedBlockThenAnotherCheck(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	if !p.Depth.IsUnknown() {
		if p.Depth.ValueInt64() < 1 {
			resp.Diagnostics.AddError("Too shallow", "")
			return
		}
	}
	if p.Name.IsNull() {
		resp.Diagnostics.AddError("No name", "")
	}
}

// bar:good
func DefaultIsValid(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	depth := int64(2)
	if !p.Depth.IsNull() && !p.Depth.IsUnknown() {
		depth = p.Depth.ValueInt64()
	}
	if depth < 1 {
		resp.Diagnostics.AddError("Too shallow", "")
	}
}

// bar:bad
func PlanValueShrinks(req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	if req.PlanValue.ValueInt64() < req.StateValue.ValueInt64() {
		resp.Diagnostics.AddError("Cannot shrink", "")
	}
}

// An attribute that cannot change is refused on purpose while it is unknown.
// bar:good
func PlanValueChanges(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.StateValue.IsNull() && req.StateValue.ValueString() != req.PlanValue.ValueString() {
		resp.Diagnostics.AddError("Cannot change", "")
	}
}

// bar:good
func StateNotEqualToPlan(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.StateValue.IsNull() && !req.StateValue.Equal(req.PlanValue) {
		resp.Diagnostics.AddError("Cannot change", "")
	}
}

// bar:good
func StateValueOnly(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if req.StateValue.ValueString() == "" {
		resp.Diagnostics.AddError("Import it again", "")
	}
}

// bar:good
func Replaces(req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	resp.RequiresReplace = req.PlanValue.ValueInt64() < req.StateValue.ValueInt64()
}

// A plan may be refused until a value is known; only validation may not.
// bar:good
func PlanRefusesUnknown(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if req.PlanValue.IsUnknown() {
		resp.Diagnostics.AddError("Must be known", "")
	}
}

// bar:bad
func PlanFromResponse(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var p pond
	resp.Plan.Get(ctx, &p)
	if p.Depth.ValueInt64() < 1 {
		resp.Diagnostics.AddError("Too shallow", "")
	}
}

// bar:good
func StateAttribute(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var depth types.Int64
	req.Plan.GetAttribute(ctx, path.Root("depth"), &depth)
	req.State.GetAttribute(ctx, path.Root("depth"), &depth)
	if depth.ValueInt64() < 1 {
		resp.Diagnostics.AddError("Import it again", "")
	}
}

// bar:good
func Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var p pond
	req.Plan.Get(ctx, &p)
	if p.Depth.IsUnknown() || p.Depth.ValueInt64() < 1 {
		resp.Diagnostics.AddError("Too shallow", "")
	}
}

// bar:good
func Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var p pond
	req.Config.Get(ctx, &p)
	if p.Name.ValueString() == "" {
		resp.Diagnostics.AddError("No name", "")
	}
}
