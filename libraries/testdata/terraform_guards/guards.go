// Package terraform_guards keeps an unknown value from a check in roundabout ways.
package terraform_guards

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

type pending interface{ IsUnknown() bool }

func settled[T pending](v T) bool { return !v.IsUnknown() }

func allSettled[T pending](all ...T) bool {
	for _, v := range all {
		if v.IsUnknown() {
			return false
		}
	}
	return true
}

func isSettled(v pending) bool { return !v.IsUnknown() }

func isSet(v types.String) bool { return !v.IsNull() }

// bar:good
func Generic(req validator.StringRequest, resp *validator.StringResponse) {
	if settled(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func Variadic(req validator.StringRequest, resp *validator.StringResponse) {
	if allSettled(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func ByInterface(req validator.StringRequest, resp *validator.StringResponse) {
	if isSettled(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

func isReady(v types.String) bool { return settled(v) }

// bar:good
func ThroughHelper(req validator.StringRequest, resp *validator.StringResponse) {
	if isReady(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:bad penalty
func OnlyNull(req validator.StringRequest, resp *validator.StringResponse) {
	if isSet(req.ConfigValue) && req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

var names = struct{ Reserved string }{"root"}

// bar:good
func EqualsGlobal(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueString() == names.Reserved {
		resp.Diagnostics.AddError("Reserved", "")
	}
}

// bar:bad penalty
func DiffersFromGlobal(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueString() != names.Reserved {
		resp.Diagnostics.AddError("Not the administrator", "")
	}
}

// An empty text does not parse, so the check is skipped.
// bar:good
func SkipsWhatDoesNotParse(req validator.StringRequest, resp *validator.StringResponse) {
	n, err := strconv.Atoi(req.ConfigValue.ValueString())
	if err != nil {
		return
	}
	if n < 7 {
		resp.Diagnostics.AddError("Too old", "")
	}
}

// bar:bad penalty
func IgnoresTheError(req validator.StringRequest, resp *validator.StringResponse) {
	if n, _ := strconv.Atoi(req.ConfigValue.ValueString()); n < 7 {
		resp.Diagnostics.AddError("Too old", "")
	}
}

// bar:good
func TestedThenConverted(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	var sibling attr.Value
	req.Config.GetAttribute(ctx, path.Root("seats"), &sibling)
	if sibling.IsUnknown() {
		return
	}
	var seats types.Int64
	tfsdk.ValueAs(ctx, sibling, &seats)
	if seats.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No seats", "")
	}
}

// bar:bad penalty
func OnlyConverted(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	var sibling attr.Value
	req.Config.GetAttribute(ctx, path.Root("seats"), &sibling)
	var seats types.Int64
	tfsdk.ValueAs(ctx, sibling, &seats)
	if seats.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No seats", "")
	}
}

// bar:good
func ZeroIsUnderTheLimit(req validator.Int64Request, resp *validator.Int64Response, limit int64) {
	if req.ConfigValue.ValueInt64() > limit {
		resp.Diagnostics.AddError("Too many", "")
	}
}

// bar:bad penalty
func ZeroIsTooFew(req validator.Int64Request, resp *validator.Int64Response, least int64) {
	if least > req.ConfigValue.ValueInt64() {
		resp.Diagnostics.AddError("Too few", "")
	}
}

type cabin struct {
	Seats types.Int64 `tfsdk:"seats"`
}

func cabinOf(ctx context.Context, diags *diag.Diagnostics, object types.Object) (c cabin) {
	diags.Append(object.As(ctx, &c, basetypes.ObjectAsOptions{UnhandledUnknownAsEmpty: true})...)
	return c
}

// The stored cabin shares only the diagnostics with the planned one.
// bar:good
func StoredIsKnown(ctx context.Context, req planmodifier.ObjectRequest, resp *planmodifier.ObjectResponse) {
	var planned, stored types.Object
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("cabin"), &planned)...)
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("cabin"), &stored)...)
	before := cabinOf(ctx, &resp.Diagnostics, stored)
	if before.Seats.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No seats", "")
	}
}

// The value that it guards is its own, so its callers learn nothing of that.
// bar:good
func checkCabin(ctx context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	var c cabin
	req.Config.Get(ctx, &c)
	if settled(c.Seats) && c.Seats.ValueInt64() < 1 {
		resp.Diagnostics.AddError("No seats", "")
	}
}

// bar:good
func GuardedInHelper(ctx context.Context, req validator.ObjectRequest, resp *validator.ObjectResponse) {
	checkCabin(ctx, req, resp)
}
