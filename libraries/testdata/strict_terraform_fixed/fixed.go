// Package strict_terraform_fixed refuses a change to an attribute, under the whole bar.
package strict_terraform_fixed

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

// bar:bad compare
func ByPayload(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.StateValue.IsUnknown() && req.PlanValue.ValueString() != req.StateValue.ValueString() {
		resp.Diagnostics.AddError("Cannot change", "")
	}
}

// bar:bad
func ByEqual(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.PlanValue.Equal(req.StateValue) {
		resp.Diagnostics.AddError("Cannot change", "")
	}
}

// bar:good
func OnceKnown(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.PlanValue.IsUnknown() && !req.PlanValue.Equal(req.StateValue) {
		resp.Diagnostics.AddError("Cannot change", "")
	}
}
