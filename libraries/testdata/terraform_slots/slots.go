// Package terraform_slots reaches its checks through constructors, lists and unexported functions.
package terraform_slots

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type (
	check     func(validator.StringRequest, *validator.StringResponse)
	onceKnown struct{ checks []check }
	byValue   struct {
		judge func(types.String) diag.Diagnostics
	}
	Named struct{}
)

func all(checks ...check) onceKnown { return onceKnown{checks} }

func (r onceKnown) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.IsUnknown() {
		return
	}
	for _, c := range r.checks {
		c(req, resp)
	}
}

// bar:good
func notEmpty(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func Short() onceKnown {
	return all(notEmpty, func(req validator.StringRequest, resp *validator.StringResponse) {
		if len(req.ConfigValue.ValueString()) < 3 {
			resp.Diagnostics.AddError("Too short", "")
		}
	})
}

func guarded(next check) check {
	return func(req validator.StringRequest, resp *validator.StringResponse) {
		if !req.ConfigValue.IsUnknown() {
			next(req, resp)
		}
	}
}

// bar:good
func Wrapped() check {
	return guarded(func(req validator.StringRequest, resp *validator.StringResponse) {
		if req.ConfigValue.ValueString() == "" {
			resp.Diagnostics.AddError("Empty", "")
		}
	})
}

// Nothing in this package calls it, so the framework may.
// bar:bad penalty
func Returned() check {
	return func(req validator.StringRequest, resp *validator.StringResponse) {
		if req.ConfigValue.ValueString() == "" {
			resp.Diagnostics.AddError("Empty", "")
		}
	}
}

func (n Named) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	n.early(req, resp)
	if !req.ConfigValue.IsUnknown() {
		n.late(req, resp)
	}
}

// bar:bad penalty
func (Named) early(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func (Named) late(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
	notEmpty(req, resp)
}

func (r byValue) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if !req.ConfigValue.IsUnknown() {
		resp.Diagnostics.Append(r.judge(req.ConfigValue)...)
	}
}

// The value has been tested before the callback gets it.
// bar:good
func Filled() byValue {
	return byValue{judge: func(v types.String) (diags diag.Diagnostics) {
		if v.ValueString() == "" {
			diags.AddError("Empty", "")
		}
		return diags
	}}
}
