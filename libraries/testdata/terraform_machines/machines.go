// Package terraform_machines plans virtual machines.
package terraform_machines

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"fieldcases/terraform_machines/tfutil"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type (
	catalog interface {
		Image(ctx context.Context, id string) (minDisk int64, err error)
	}
	vm struct {
		Image   types.String `tfsdk:"image"`
		Name    types.String `tfsdk:"name"`
		Disk    types.Int64  `tfsdk:"disk"`
		Subnet  types.String `tfsdk:"subnet"`
		Standby types.String `tfsdk:"standby_subnet"`
	}
	imaged     struct{ images catalog }
	fetched    struct{ web *http.Client }
	waiting    struct{ images catalog }
	advisory   struct{ images catalog }
	named      struct{}
	namedLater struct{}
	hostname   struct{}
	billed     struct{}
	billedLate struct{}
	paired     struct{}
	pairedLate struct{}
	distinct   struct{}
	distinctOK struct{}
	shrinking  struct{}
	replaced   struct{}
	fixedImage struct{}
	fixedDisk  struct{}
	sameImage  struct{}
	walked     struct{}
	shallow    struct{}
	otherRaw   struct{}
)

// bar:bad penalty
func (r *imaged) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var image types.String
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("image"), &image)...)
	if image.IsNull() {
		return
	}
	id := strings.TrimSpace(image.ValueString())
	switch _, err := r.images.Image(ctx, id); {
	case err != nil:
		resp.Diagnostics.AddAttributeError(path.Root("image"), "No such image", err.Error())
	}
}

func (r *fetched) probe(ctx context.Context, target string) error {
	q, err := http.NewRequestWithContext(ctx, http.MethodHead, target, nil)
	if err != nil {
		return err
	}
	res, err := r.web.Do(q)
	if err != nil {
		return err
	}
	return res.Body.Close()
}

// bar:bad penalty
func (r *fetched) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var plan vm
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if err := r.probe(ctx, plan.Image.ValueString()); err != nil {
		resp.Diagnostics.AddError("Image out of reach", err.Error())
	}
}

// A variadic helper of another package has found it known.
// bar:good
func (r *waiting) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var plan vm
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if !tfutil.Settled(plan.Image, plan.Disk) {
		return
	}
	least, err := r.images.Image(ctx, plan.Image.ValueString())
	if err != nil || plan.Disk.ValueInt64() < least {
		resp.Diagnostics.AddError("The image does not fit", fmt.Sprint(least, err))
	}
}

// An empty identifier is not looked up.
// bar:good
func (r *advisory) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var plan vm
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if id := plan.Image.ValueString(); id != "" {
		if _, err := r.images.Image(ctx, id); err != nil {
			resp.Diagnostics.AddError("No such image", err.Error())
		}
	}
}

// bar:bad substitute
func (named) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var name types.String
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("name"), &name)...)
	fqdn := types.StringValue(fmt.Sprintf("%s.vm.example", name.ValueString()))
	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("fqdn"), fqdn)...)
}

// bar:good
func (namedLater) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var name types.String
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("name"), &name)...)
	fqdn := types.StringUnknown()
	if !name.IsUnknown() {
		fqdn = types.StringValue(name.ValueString() + ".vm.example")
	}
	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("fqdn"), fqdn)...)
}

// bar:bad substitute
func (hostname) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.PlanValue.IsNull() {
		resp.PlanValue = basetypes.NewStringValue(strings.ToLower(req.PlanValue.ValueString()))
	}
}

// The model is written back whole.
// bar:bad substitute
func (billed) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var plan struct {
		Disk  types.Int64 `tfsdk:"disk"`
		Bytes types.Int64 `tfsdk:"bytes"`
	}
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	plan.Bytes = types.Int64Value(plan.Disk.ValueInt64() << 30)
	resp.Diagnostics.Append(resp.Plan.Set(ctx, &plan)...)
}

// The planned value comes from state.
// bar:good
func (billedLate) PlanModifyInt64(_ context.Context, req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	if req.ConfigValue.IsNull() && !req.StateValue.IsNull() {
		resp.PlanValue = types.Int64Value(req.StateValue.ValueInt64())
	}
}

// bar:bad penalty
func (paired) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var cfg vm
	resp.Diagnostics.Append(req.Config.Get(ctx, &cfg)...)
	if cfg.Subnet.IsNull() || cfg.Standby.IsNull() {
		return
	}
	if a, b := cfg.Subnet.ValueString(), cfg.Standby.ValueString(); a == b {
		resp.Diagnostics.AddError("Same subnet", "The standby needs another subnet.")
	}
}

// One side is known and not empty, so an unknown one differs from it.
// bar:good
func (pairedLate) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var cfg vm
	resp.Diagnostics.Append(req.Config.Get(ctx, &cfg)...)
	if a := cfg.Subnet.ValueString(); a != "" && a == cfg.Standby.ValueString() {
		resp.Diagnostics.AddError("Same subnet", "The standby needs another subnet.")
	}
}

// bar:bad penalty
func (distinct) ValidateList(_ context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	if req.ConfigValue.IsUnknown() {
		return
	}
	first := make(map[int64]int)
	for i, e := range req.ConfigValue.Elements() {
		slot := e.(types.Int64).ValueInt64()
		if at, dup := first[slot]; dup {
			resp.Diagnostics.AddAttributeError(req.Path.AtListIndex(i), "Slot taken", fmt.Sprint("See entry ", at))
			continue
		}
		first[slot] = i
	}
}

// bar:good
func (distinctOK) ValidateMap(_ context.Context, req validator.MapRequest, resp *validator.MapResponse) {
	var macs []string
	for nic, e := range req.ConfigValue.Elements() {
		if e.IsUnknown() || e.IsNull() {
			continue
		}
		mac := e.(types.String).ValueString()
		if slices.Contains(macs, mac) {
			resp.Diagnostics.AddAttributeError(req.Path.AtMapKey(nic), "Address taken", mac)
		}
		macs = append(macs, mac)
	}
}

// bar:bad penalty
func (shrinking) PlanModifyFloat64(_ context.Context, req planmodifier.Float64Request, resp *planmodifier.Float64Response) {
	if req.StateValue.IsNull() || req.PlanValue.IsNull() {
		return
	}
	if was, will := req.StateValue.ValueFloat64(), req.PlanValue.ValueFloat64(); was > will {
		resp.Diagnostics.AddAttributeError(req.Path, "Disks only grow", "Make a new machine.")
	}
}

// bar:good
func (replaced) PlanModifyInt64(_ context.Context, req planmodifier.Int64Request, resp *planmodifier.Int64Response) {
	resp.RequiresReplace = req.PlanValue.ValueInt64() < req.StateValue.ValueInt64()
}

// "This attribute cannot change", with Equal.
// bar:good
func (fixedImage) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if req.StateValue.IsNull() || req.PlanValue.Equal(req.StateValue) {
		return
	}
	resp.Diagnostics.AddAttributeError(req.Path, "The image cannot change", "Make a new machine.")
}

// "This attribute cannot change", through locals and a switch.
// bar:good
func (fixedDisk) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return
	}
	var before, after types.Int64
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("disk"), &before)...)
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("disk"), &after)...)
	switch after.ValueInt64() {
	case before.ValueInt64():
	default:
		resp.Diagnostics.AddError("The disk cannot change", "Make a new machine.")
	}
}

// An unknown image differs from the stored one, which skips the check.
// bar:good
func (sameImage) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return
	}
	var plan, state vm
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if state.Image.ValueString() != plan.Image.ValueString() {
		return
	}
	if strings.HasPrefix(state.Image.ValueString(), "eol-") {
		resp.Diagnostics.AddError("The image is withdrawn", "Pick another.")
	}
}

var errPending = errors.New("pending")

func pending(v tftypes.Value) bool {
	return tftypes.Walk(v, func(_ *tftypes.AttributePath, part tftypes.Value) (bool, error) {
		if !part.IsKnown() {
			return false, errPending
		}
		return true, nil
	}) != nil
}

// bar:good
func (walked) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if pending(req.Config.Raw) {
		return
	}
	var cfg vm
	resp.Diagnostics.Append(req.Config.Get(ctx, &cfg)...)
	if _, err := netip.ParsePrefix(cfg.Subnet.ValueString()); err != nil {
		resp.Diagnostics.AddError("Bad subnet", err.Error())
	}
}

func present(v tftypes.Value) bool { return v.IsKnown() && !v.IsNull() }

// The helper looks at the outer object only.
// bar:bad penalty
func (shallow) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if !present(req.Config.Raw) {
		return
	}
	var cfg vm
	resp.Diagnostics.Append(req.Config.Get(ctx, &cfg)...)
	if _, _, err := net.ParseCIDR(cfg.Subnet.ValueString()); err != nil {
		resp.Diagnostics.AddError("Bad subnet", err.Error())
	}
}

// What was found known is the state, not the plan.
// bar:bad penalty
func (otherRaw) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() || !req.State.Raw.IsFullyKnown() {
		return
	}
	var plan vm
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if plan.Disk.ValueInt64() < 10 {
		resp.Diagnostics.AddError("Small disk", "At least 10 GB.")
	}
}
