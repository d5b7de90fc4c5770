// Package terraform_left_open reads the schema to tell which attributes are unknown in Create and Update.
package terraform_left_open

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type (
	locker struct {
		Floor   types.Int64  `tfsdk:"floor"`
		Width   types.Int64  `tfsdk:"width"`
		Depth   types.Int64  `tfsdk:"depth"`
		Height  types.Int64  `tfsdk:"height"`
		Owner   types.String `tfsdk:"owner"`
		Region  types.String `tfsdk:"region"`
		Keys    types.List   `tfsdk:"keys"`
		Lock    *lock        `tfsdk:"lock"`
		Comment types.String `tfsdk:"comment"`
	}
	lock struct {
		Digits types.Int64 `tfsdk:"digits"`
	}
	order struct {
		Size   *int64 `json:"size,omitempty"`
		Always int64  `json:"always"`
		Owner  string `json:"owner,omitempty"`
		Plain  int64
	}
	Locker struct{}
)

var (
	rent   func(context.Context, order) error
	post   func(body []byte) error
	choose func(context.Context, int64) error
)

func leftToServer() schema.Int64Attribute {
	return schema.Int64Attribute{Optional: true, Computed: true}
}

var lockerSchema = schema.Schema{Attributes: map[string]schema.Attribute{
	"floor":  leftToServer(),
	"width":  schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(3)},
	"depth":  schema.Int64Attribute{Optional: true},
	"height": schema.Int64Attribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.Int64{int64planmodifier.UseStateForUnknown()}},
	"owner":  schema.StringAttribute{Optional: true, Computed: true},
	"region": schema.StringAttribute{Optional: true, Computed: true},
	"keys":   schema.ListAttribute{Optional: true, Computed: true, ElementType: types.StringType},
	"lock": schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{
		"digits": leftToServer(),
	}},
	"comment": schema.StringAttribute{Required: true},
}}

func (Locker) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = lockerSchema
}

func (Locker) ModifyPlan(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	resp.Plan.SetAttribute(ctx, path.Root("region"), "north")
}

func pointerTo[T any](v T) *T { return &v }

func nilIfZero(n int64) *int64 {
	if n == 0 {
		return nil
	}
	return &n
}

func unlessNull(v types.Int64) *int64 {
	if v.IsNull() {
		return nil
	}
	return v.ValueInt64Pointer()
}

// bar:bad substitute
func (Locker) Pointer(ctx context.Context, req resource.CreateRequest) error {
	var plan *locker
	req.Plan.Get(ctx, &plan)
	return rent(ctx, order{Size: plan.Floor.ValueInt64Pointer()})
}

// The model tells which schema is meant.
// bar:bad substitute
func WithoutReceiver(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	return rent(ctx, order{Size: pointerTo(plan.Floor.ValueInt64())})
}

// bar:bad substitute
func (Locker) ByPath(ctx context.Context, req resource.UpdateRequest) error {
	var digits types.Int64
	req.Plan.GetAttribute(ctx, path.Root("lock").AtName("digits"), &digits)
	return rent(ctx, order{Size: unlessNull(digits)})
}

// bar:bad substitute
func (Locker) Nested(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	return rent(ctx, order{Size: plan.Lock.Digits.ValueInt64Pointer()})
}

// bar:bad substitute
func (Locker) InMap(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	fields := map[string]any{}
	if !plan.Floor.IsNull() {
		fields["floor"] = plan.Floor.ValueInt64()
	}
	body, _ := json.Marshal(fields)
	return post(body)
}

// bar:bad substitute
func (Locker) AsArgument(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	if plan.Floor.IsNull() {
		return nil
	}
	return choose(ctx, plan.Floor.ValueInt64())
}

// bar:bad substitute
func (l *locker) fill(o *order) {
	if !l.Floor.IsNull() {
		o.Size = l.Floor.ValueInt64Pointer()
	}
}

// bar:bad substitute
func (l locker) order() order {
	return order{Size: l.Height.ValueInt64Pointer(), Always: l.Depth.ValueInt64()}
}

// bar:good
func (Locker) ThroughHelpers(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	o := plan.order()
	plan.fill(&o)
	return rent(ctx, o)
}

// bar:bad penalty
func (Locker) Unpacked(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan locker
	req.Plan.Get(ctx, &plan)
	var keys []string
	if !plan.Keys.IsNull() {
		resp.Diagnostics.Append(plan.Keys.ElementsAs(ctx, &keys, false)...)
	}
}

// bar:bad penalty
func (Locker) Decoded(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var floor *int64
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("floor"), &floor)...)
}

// These have a default, are not computed, or are filled in by ModifyPlan.
// bar:good
func (Locker) Known(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) error {
	var plan locker
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	return rent(ctx, order{Size: plan.Width.ValueInt64Pointer(), Always: plan.Depth.ValueInt64() + int64(len(*plan.Region.ValueStringPointer()))})
}

// bar:good
func (Locker) KeptFromState(ctx context.Context, req resource.UpdateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	return rent(ctx, order{Size: plan.Height.ValueInt64Pointer()})
}

// The configuration has null for what is left out.
// bar:good
func (Locker) FromConfig(ctx context.Context, req resource.CreateRequest) error {
	var config locker
	req.Config.Get(ctx, &config)
	return rent(ctx, order{Size: config.Floor.ValueInt64Pointer()})
}

// bar:good
func (Locker) NotEncoded(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	o := order{Size: nilIfZero(plan.Floor.ValueInt64()), Plain: plan.Height.ValueInt64()}
	if !plan.Owner.IsNull() {
		o.Owner = plan.Owner.ValueString()
	}
	return rent(ctx, o)
}

// bar:good
func (Locker) GivenADefault(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	if plan.Floor.IsUnknown() {
		plan.Floor = types.Int64Value(1)
	}
	return rent(ctx, order{Size: plan.Floor.ValueInt64Pointer()})
}

// bar:good
func (Locker) OnlyStored(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan locker
	req.Plan.Get(ctx, &plan)
	plan.Floor = types.Int64PointerValue(plan.Floor.ValueInt64Pointer())
	resp.Diagnostics.Append(resp.State.Set(ctx, &plan)...)
}

// The request has no way to leave these out, so a guard would change nothing.
// bar:good
func (Locker) ZeroEitherWay(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	o := &order{Always: plan.Lock.Digits.ValueInt64()}
	if !plan.Comment.IsNull() {
		o.Owner = plan.Comment.ValueString()
	}
	if !plan.Height.IsNull() {
		o.Plain = plan.Height.ValueInt64()
	}
	var floor int64
	if !plan.Floor.IsNull() {
		floor = plan.Floor.ValueInt64()
	}
	return errors.Join(rent(ctx, *o), choose(ctx, floor))
}

// bar:bad substitute
func (Locker) DefaultLost(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	o := order{Always: 1}
	if !plan.Floor.IsNull() {
		o.Always = plan.Floor.ValueInt64()
	}
	return rent(ctx, o)
}

// Null would be sent as "" too, so that is how this server is told of no owner.
// bar:good
func (Locker) EmptyMeansNotSet(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	body, _ := json.Marshal(map[string]any{"owner": plan.Owner.ValueString()})
	return post(body)
}

// bar:bad substitute
func (Locker) NilMeansNotSet(ctx context.Context, req resource.CreateRequest) error {
	var plan locker
	req.Plan.Get(ctx, &plan)
	body, _ := json.Marshal(map[string]*string{"owner": plan.Owner.ValueStringPointer()})
	return post(body)
}
