// Package terraform_unpacking decodes and unpacks values into Go types, and deals with the failure in several ways.
package terraform_unpacking

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type (
	stop struct {
		Name types.String `tfsdk:"name"`
	}
	plainStop struct {
		Name string `tfsdk:"name"`
	}
	line struct {
		Depot   *stop    `tfsdk:"depot"`
		Served  []string `tfsdk:"served"`
		Scratch []string `tfsdk:"-"`
	}
	Line struct{}
)

func (Line) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{"served": schema.ListAttribute{Computed: true, ElementType: types.StringType}},
		Blocks: map[string]schema.Block{
			"depot": schema.SingleNestedBlock{Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Optional: true}}},
		},
	}
}

// A single block is written out, and a computed attribute is null in the configuration.
// bar:good
func (Line) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var l line
	resp.Diagnostics.Append(req.Config.Get(ctx, &l)...)
}

// bar:bad penalty
func Sibling(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	var zone string
	if diags := req.Config.GetAttribute(ctx, path.Root("zone"), &zone); diags.HasError() {
		resp.Diagnostics.AddError("No zone", "")
	}
}

// bar:good
func GivesUpQuietly(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	var zone string
	var diags diag.Diagnostics
	diags.Append(req.Config.GetAttribute(ctx, path.Root("zone"), &zone)...)
	if diags.HasError() {
		return
	}
	resp.Diagnostics.AddWarning("Zone", zone)
}

// bar:good
func Probed(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	var probe types.String
	req.Config.GetAttribute(ctx, path.Root("zone"), &probe)
	if probe.IsUnknown() {
		return
	}
	var zone *string
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("zone"), &zone)...)
}

// bar:good
func FromState(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var s plainStop
	resp.Diagnostics.Append(req.State.Get(ctx, &s)...)
}

func settled(v tftypes.Value) bool {
	var parts []tftypes.Value
	return v.IsKnown() && (v.As(&parts) != nil || !slices.ContainsFunc(parts, func(part tftypes.Value) bool { return !settled(part) }))
}

// bar:good
func SearchedByHand(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if !settled(req.Plan.Raw) {
		return
	}
	var s plainStop
	resp.Diagnostics.Append(req.Plan.Get(ctx, &s)...)
}

// bar:bad penalty
func WholeObject(ctx context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	var s stop
	resp.Diagnostics.Append(req.ConfigValue.As(ctx, &s, basetypes.ObjectAsOptions{UnhandledNullAsEmpty: true})...)
}

// bar:good
func LenientObject(ctx context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	var s plainStop
	resp.Diagnostics.Append(req.ConfigValue.As(ctx, &s, basetypes.ObjectAsOptions{UnhandledUnknownAsEmpty: true})...)
}

// bar:bad penalty
func PlainAttribute(ctx context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	if req.ConfigValue.IsUnknown() {
		return
	}
	var s plainStop
	resp.Diagnostics.Append(req.ConfigValue.As(ctx, &s, basetypes.ObjectAsOptions{})...)
}

// One guard mends the unpacking and the count.
// bar:bad penalty
func UnpackedThenCounted(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	var stops []stop
	resp.Diagnostics.Append(req.ConfigValue.ElementsAs(ctx, &stops, false)...)
	if len(req.ConfigValue.Elements()) == 0 {
		resp.Diagnostics.AddError("No stops", "")
	}
}

// bar:good
func ElementsTested(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	pending := req.ConfigValue.IsUnknown()
	for _, element := range req.ConfigValue.Elements() {
		if element.IsUnknown() {
			pending = true
		}
	}
	if !pending {
		var names []string
		resp.Diagnostics.Append(req.ConfigValue.ElementsAs(ctx, &names, false)...)
	}
}

func allKnown(list types.List) bool {
	return !list.IsUnknown() && !slices.ContainsFunc(list.Elements(), attr.Value.IsUnknown)
}

// bar:good
func ElementsTestedByHelper(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	if !req.ConfigValue.IsUnknown() && allKnown(req.ConfigValue) {
		var names []string
		resp.Diagnostics.Append(req.ConfigValue.ElementsAs(ctx, &names, false)...)
	}
}

func known(v attr.Value) bool { return !v.IsNull() && !v.IsUnknown() }

// The helper tests only the list itself.
// bar:bad penalty
func OutsideTestedByHelper(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	if known(req.ConfigValue) {
		var names []string
		resp.Diagnostics.Append(req.ConfigValue.ElementsAs(ctx, &names, false)...)
	}
}

// bar:bad penalty
func names(ctx context.Context, set types.Set) (all []string, diags diag.Diagnostics) {
	if set.IsUnknown() {
		return nil, nil
	}
	diags.Append(set.ElementsAs(ctx, &all, false)...)
	return all, diags
}

// bar:good
func UnpackedByHelper(ctx context.Context, req validator.SetRequest, resp *validator.SetResponse) {
	_, diags := names(ctx, req.ConfigValue)
	resp.Diagnostics.Append(diags...)
}

// Its only caller drops the failure.
// bar:good
func labels(ctx context.Context, m types.Map) (all map[string]string, diags diag.Diagnostics) {
	diags = m.ElementsAs(ctx, &all, false)
	return all, diags
}

// bar:good
func HelperFailsQuietly(ctx context.Context, req validator.MapRequest, resp *validator.MapResponse) {
	if all, diags := labels(ctx, req.ConfigValue); !diags.HasError() && all["owner"] == "root" {
		resp.Diagnostics.AddWarning("Owned by root", "")
	}
}

// Two unknown names are both unpacked as "".
// bar:bad penalty
func LenientDuplicates(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	var all []string
	req.ConfigValue.ElementsAs(ctx, &all, true)
	seen := map[string]bool{}
	for _, name := range all {
		if seen[name] {
			resp.Diagnostics.AddError("Duplicate", name)
		}
		seen[name] = true
	}
}

// bar:good
func LenientReserved(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	var all []string
	req.ConfigValue.ElementsAs(ctx, &all, true)
	if slices.Contains(all, "root") {
		resp.Diagnostics.AddError("Reserved", "")
	}
}

// bar:bad penalty
func LenientEmpty(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	var all []string
	req.ConfigValue.ElementsAs(ctx, &all, true)
	if len(all) == 0 {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:bad penalty
func checkZone(ctx context.Context, config tfsdk.Config, diags *diag.Diagnostics) {
	var zone string
	diags.Append(config.GetAttribute(ctx, path.Root("zone"), &zone)...)
}

// bar:good
func DecodedByHelper(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	checkZone(ctx, req.Config, &resp.Diagnostics)
}

// Its only caller runs once everything is known.
// bar:good
func loadZone(ctx context.Context, config tfsdk.Config, diags *diag.Diagnostics) (zone string) {
	diags.Append(config.GetAttribute(ctx, path.Root("zone"), &zone)...)
	return zone
}

// bar:good
func Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	loadZone(ctx, req.Config, &resp.Diagnostics)
}

// No schema shows whether the depot is a block, which cannot be unknown.
// bar:good
func ObjectInElement(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	if !req.ConfigValue.IsUnknown() {
		var lines []struct {
			Depot *stop `tfsdk:"depot"`
		}
		resp.Diagnostics.Append(req.ConfigValue.ElementsAs(ctx, &lines, false)...)
	}
}
