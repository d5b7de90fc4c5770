// Package terraform_guards keeps an unknown value from a check in roundabout ways.
package terraform_guards

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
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
