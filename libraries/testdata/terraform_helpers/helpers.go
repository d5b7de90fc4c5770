// Package terraform_helpers moves the guard, the read or the error into another function.
package terraform_helpers

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type hive struct {
	Queen  types.String
	Frames types.Int64
}

func (h hive) pending() bool { return h.Queen.IsUnknown() || h.Frames.IsUnknown() }

func (h hive) queenless() bool { return h.Queen.ValueString() == "" }

func anyUnknown(values ...attr.Value) bool {
	for _, v := range values {
		if v.IsUnknown() {
			return true
		}
	}
	return false
}

func known[T attr.Value](v T) bool { return !v.IsNull() && !v.IsUnknown() }

func notNull(v attr.Value) bool { return !v.IsNull() }

func skip(req validator.StringRequest) bool {
	return req.ConfigValue.IsNull() || req.ConfigValue.IsUnknown()
}

func blank(v types.String) bool { return v.IsNull() || v.ValueString() == "" }

func filled(v types.String) bool { return !v.IsNull() && v.ValueString() != "" }

func text(v types.String) (string, bool) {
	if v.IsNull() || v.IsUnknown() {
		return "", false
	}
	return v.ValueString(), true
}

func plain(v types.String) string { return v.ValueString() }

func checkName(name string) error {
	if name == "" {
		return errors.New("empty")
	}
	return nil
}

func checkValue(v types.String) error {
	if v.ValueString() == "" {
		return errors.New("empty")
	}
	return nil
}

func checkKnownValue(v types.String) error {
	if v.IsUnknown() {
		return nil
	}
	return checkName(v.ValueString())
}

func refuse(diags *diag.Diagnostics, why string) { diags.AddError("Invalid hive", why) }

// The read and the error both stand here, so this is reported once, whoever calls it.
// bar:bad penalty
func require(v types.String, diags *diag.Diagnostics) {
	if v.ValueString() == "" {
		refuse(diags, "required")
	}
}

func requireOnceKnown(v types.String, diags *diag.Diagnostics) {
	if !v.IsUnknown() && v.ValueString() == "" {
		refuse(diags, "required")
	}
}

// bar:bad penalty
func inspect(h *hive) (diags diag.Diagnostics) {
	if h.Frames.ValueInt64() < 1 {
		diags.AddError("No frames", "")
	}
	return diags
}

// bar:good
func VariadicGuard(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	if anyUnknown(h.Queen, h.Frames) {
		return
	}
	if h.Queen.ValueString() == "" || h.Frames.ValueInt64() < 1 {
		resp.Diagnostics.AddError("Incomplete", "")
	}
}

// bar:good
func LoopGuard(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	for _, v := range []attr.Value{h.Queen, h.Frames} {
		if v.IsUnknown() {
			return
		}
	}
	if h.Queen.ValueString() == "" {
		resp.Diagnostics.AddError("Incomplete", "")
	}
}

// bar:good
func MethodGuard(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	if !h.pending() && h.Queen.ValueString() == "" {
		resp.Diagnostics.AddError("No queen", "")
	}
}

// bar:good
func WholeConfigKnown(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if !req.Config.Raw.IsFullyKnown() {
		return
	}
	var h hive
	req.Config.Get(ctx, &h)
	if h.Queen.ValueString() == "" {
		resp.Diagnostics.AddError("No queen", "")
	}
}

// bar:good
func GenericGuard(req validator.StringRequest, resp *validator.StringResponse) {
	if known(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func RequestGuard(req validator.StringRequest, resp *validator.StringResponse) {
	if !skip(req) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func ClosureGuard(req validator.StringRequest, resp *validator.StringResponse) {
	settled := func(v types.String) bool { return !v.IsUnknown() }
	if settled(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func CommaOKGuard(req validator.StringRequest, resp *validator.StringResponse) {
	if name, ok := text(req.ConfigValue); ok && name == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:bad
func NullOnlyGuard(req validator.StringRequest, resp *validator.StringResponse) {
	if notNull(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:bad
func GuardRefuses(req validator.StringRequest, resp *validator.StringResponse) {
	if !known(req.ConfigValue) {
		resp.Diagnostics.AddError("Required", "")
	}
}

// bar:bad
func ComparedInHelper(req validator.StringRequest, resp *validator.StringResponse) {
	if blank(req.ConfigValue) {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func HelperSkipsCheck(req validator.StringRequest, resp *validator.StringResponse) {
	if filled(req.ConfigValue) {
		resp.Diagnostics.AddError("Retired attribute", "")
	}
}

// bar:bad
func ComparedInMethod(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	if h.queenless() {
		resp.Diagnostics.AddError("No queen", "")
	}
}

// bar:bad
func ReadInHelper(req validator.StringRequest, resp *validator.StringResponse) {
	if plain(req.ConfigValue) == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func ReadInHelperSkips(req validator.StringRequest, resp *validator.StringResponse) {
	if plain(req.ConfigValue) == "drone" {
		resp.Diagnostics.AddError("Not a queen", "")
	}
}

// bar:bad
func ErrorFromPayload(req validator.StringRequest, resp *validator.StringResponse) {
	if err := checkName(req.ConfigValue.ValueString()); err != nil {
		resp.Diagnostics.AddError("Bad name", err.Error())
	}
}

// bar:bad
func ErrorFromValue(req validator.StringRequest, resp *validator.StringResponse) {
	if err := checkValue(req.ConfigValue); err != nil {
		resp.Diagnostics.AddError("Bad name", err.Error())
	}
}

// bar:good
func ErrorFromKnownValue(req validator.StringRequest, resp *validator.StringResponse) {
	if err := checkKnownValue(req.ConfigValue); err != nil {
		resp.Diagnostics.AddError("Bad name", err.Error())
	}
}

// bar:bad
func ErrorAddedByHelper(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueString() == "" {
		refuse(&resp.Diagnostics, "empty")
	}
}

// bar:good
func CheckedByHelper(req validator.StringRequest, resp *validator.StringResponse) {
	require(req.ConfigValue, &resp.Diagnostics)
}

// bar:good
func CheckedByGuardedHelper(req validator.StringRequest, resp *validator.StringResponse) {
	requireOnceKnown(req.ConfigValue, &resp.Diagnostics)
}

// bar:good
func GuardedBeforeHelper(req validator.StringRequest, resp *validator.StringResponse) {
	if !req.ConfigValue.IsUnknown() {
		require(req.ConfigValue, &resp.Diagnostics)
	}
}

// bar:good
func AlsoCheckedByHelper(req validator.StringRequest, resp *validator.StringResponse) {
	require(req.ConfigValue, &resp.Diagnostics)
}

// bar:good
func ModelCheckedByHelper(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var h hive
	req.Config.Get(ctx, &h)
	resp.Diagnostics.Append(inspect(&h)...)
}

// bar:good
func Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var h hive
	req.Plan.Get(ctx, &h)
	resp.Diagnostics.Append(inspect(&h)...)
}
