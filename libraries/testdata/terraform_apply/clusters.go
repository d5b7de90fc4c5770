// Package terraform_apply creates and updates database clusters.
package terraform_apply

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type (
	spec struct {
		Engine   string
		Replicas *int64
		Public   *bool
	}
	control interface {
		Apply(ctx context.Context, s spec) error
		Resize(ctx context.Context, replicas int64) error
	}
	aurora   struct{ api control }
	borealis struct{ api control }
	comet    struct{ api control }
	draco    struct{ api control }
	eclipse  struct{ api control }
	fornax   struct{ api control }
	gemini   struct{ api control }
	hydra    struct{ api control }

	auroraModel struct {
		Engine types.String `tfsdk:"engine"`
	}
	sized struct {
		Replicas types.Int64 `tfsdk:"replicas"`
	}
	cometModel struct {
		Public types.Bool `tfsdk:"public"`
	}
)

func report(diags *diag.Diagnostics, err error) {
	if err != nil {
		diags.AddError("The API refused", err.Error())
	}
}

func (*aurora) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"engine": schema.StringAttribute{Computed: true, Optional: true, Description: "The server picks one."},
	}}
}

// bar:bad substitute,penalty
func (r *aurora) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data auroraModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	body := spec{Engine: "postgres"}
	if !data.Engine.IsNull() {
		body.Engine = data.Engine.ValueString()
	}
	report(&resp.Diagnostics, r.api.Apply(ctx, body))
}

func sizedSchema() schema.Schema {
	return schema.Schema{Attributes: map[string]schema.Attribute{
		"replicas": schema.Int64Attribute{Optional: true, Computed: true},
	}}
}

func (*borealis) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = sizedSchema()
}

// A plain zero is also what null gives, and nothing here tries to keep null out.
// bar:good
func (r *borealis) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan sized
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	report(&resp.Diagnostics, r.api.Resize(ctx, plan.Replicas.ValueInt64()))
}

func (*comet) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"public": schema.BoolAttribute{Optional: true, Computed: true},
	}
}

// The pointer of an unknown value points at false.
// bar:bad substitute,penalty
func (r *comet) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan *cometModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if err := r.api.Apply(ctx, spec{Public: plan.Public.ValueBoolPointer()}); err != nil {
		resp.Diagnostics.AddError("The API refused", err.Error())
	}
}

func (*draco) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = sizedSchema()
}

// A Go integer cannot hold the unknown that the plan has.
// bar:bad substitute,penalty
func (r *draco) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var replicas *int64
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("replicas"), &replicas)...)
	if resp.Diagnostics.HasError() {
		return
	}
	report(&resp.Diagnostics, r.api.Apply(ctx, spec{Replicas: replicas}))
}

func (*eclipse) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"replicas": schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(3)},
	}}
}

// It has a default. The model is shared with resources that have none.
// bar:good
func (r *eclipse) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan sized
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	report(&resp.Diagnostics, r.api.Apply(ctx, spec{Replicas: plan.Replicas.ValueInt64Pointer()}))
}

func (*fornax) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"public": schema.BoolAttribute{Optional: true},
	}}
}

// It is not computed.
// bar:good
func (r *fornax) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan cometModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	report(&resp.Diagnostics, r.api.Apply(ctx, spec{Public: plan.Public.ValueBoolPointer()}))
}

func (*gemini) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = sizedSchema()
}

func chosen(v types.Int64) *int64 {
	if v.IsUnknown() {
		return nil
	}
	return v.ValueInt64Pointer()
}

// bar:good
func (r *gemini) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan sized
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	report(&resp.Diagnostics, r.api.Apply(ctx, spec{Replicas: chosen(plan.Replicas)}))
}

func (*hydra) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = sizedSchema()
}

// In the configuration, what is left out is null.
// bar:good
func (r *hydra) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var cfg sized
	resp.Diagnostics.Append(req.Config.Get(ctx, &cfg)...)
	report(&resp.Diagnostics, r.api.Apply(ctx, spec{Replicas: cfg.Replicas.ValueInt64Pointer()}))
}
