// Package terraform_guards tests for an unknown value through an interface of its own.
package terraform_guards

import (
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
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
