// Package terraform_schemas builds a schema in steps, and has verdicts that depend on it.
package terraform_schemas

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type (
	sailing struct {
		Crew []string `tfsdk:"crew"`
	}
	ferry struct {
		Fleet    types.String `tfsdk:"fleet"`
		Port     types.String `tfsdk:"port"`
		Decks    types.Int64  `tfsdk:"decks"`
		Sailings []sailing    `tfsdk:"sailings"`
	}
	engine struct {
		Fuel types.String `tfsdk:"fuel"`
	}
	timetable struct {
		Sailings []sailing `tfsdk:"sailings"`
	}
	order struct{ Decks *int64 }
	Ferry struct{}
)

var (
	lookUp func(ctx context.Context, id string) error
	build  func(context.Context, order) error
	crew   map[string]schema.Attribute
)

func common() map[string]schema.Attribute {
	attributes := map[string]schema.Attribute{
		"fleet": schema.StringAttribute{Optional: true},
		"port":  schema.StringAttribute{Optional: true},
	}
	attributes["decks"] = schema.Int64Attribute{Optional: true, Computed: true}
	return attributes
}

func (Ferry) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	attributes := common()
	attributes["port"] = schema.StringAttribute{Required: true}
	attributes["sailings"] = schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: crew}}
	attributes["engine"] = schema.SingleNestedAttribute{Optional: true}
	attributes["spare"] = schema.SingleNestedAttribute{Optional: true, Computed: true}
	resp.Schema = schema.Schema{Attributes: attributes}
}

// Only the server sets the sailings, so nothing in them is unknown in the configuration.
// bar:good
func (Ferry) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var f ferry
	resp.Diagnostics.Append(req.Config.Get(ctx, &f)...)
}

// bar:bad substitute
func (Ferry) AddedByHelper(ctx context.Context, req resource.CreateRequest) error {
	var decks types.Int64
	req.Plan.GetAttribute(ctx, path.Root("decks"), &decks)
	return build(ctx, order{decks.ValueInt64Pointer()})
}

// The server is asked about "" whenever the fleet is left out, so it has a meaning for that.
// bar:good
func (Ferry) OptionalLookedUp(ctx context.Context, req resource.ModifyPlanRequest) error {
	var f ferry
	req.Plan.Get(ctx, &f)
	return lookUp(ctx, f.Fleet.ValueString())
}

// bar:bad penalty
func (Ferry) OptionalLookedUpUnlessNull(ctx context.Context, req resource.ModifyPlanRequest) error {
	var f ferry
	req.Plan.Get(ctx, &f)
	if f.Fleet.IsNull() {
		return nil
	}
	return lookUp(ctx, f.Fleet.ValueString())
}

// The later entry makes the port required.
// bar:bad penalty
func (Ferry) RequiredLookedUp(ctx context.Context, req resource.ModifyPlanRequest) error {
	var f ferry
	req.Plan.Get(ctx, &f)
	return lookUp(ctx, f.Port.ValueString())
}

// Validation comes before the input variables are known, so this refuses engine = var.engine.
// bar:bad penalty
func (Ferry) ObjectValidated(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var e *engine
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("engine"), &e)...)
}

// bar:good
func (Ferry) ObjectPlanned(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var e *engine
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("engine"), &e)...)
}

// bar:bad penalty
func (Ferry) ComputedObjectPlanned(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var e *engine
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("spare"), &e)...)
}

// No schema is in sight, and a data source's lists are mostly its results.
// bar:good
func DataSource(ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	var t timetable
	resp.Diagnostics.Append(req.Config.Get(ctx, &t)...)
}

// An attribute that is read by name is one that the configuration sets.
// bar:bad penalty
func DataSourceByName(ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	var ports []string
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("ports"), &ports)...)
}
