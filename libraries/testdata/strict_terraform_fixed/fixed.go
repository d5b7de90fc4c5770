// Package strict_terraform_fixed refuses a change to an attribute, under the whole bar.
package strict_terraform_fixed

import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

// bar:bad compare
func ByPayload(req planmodifier.StringRequest, resp *planmodifier.StringResponse, stored string) {
	if req.PlanValue.ValueString() != stored {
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
	if req.PlanValue.IsUnknown() {
		resp.PlanValue = req.PlanValue
		return
	}
	if !req.PlanValue.Equal(req.StateValue) {
		resp.Diagnostics.AddError("Cannot change", "")
	}
}
