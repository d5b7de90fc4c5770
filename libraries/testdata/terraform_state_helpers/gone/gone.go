// Package gone deals with the errors of a refresh.
package gone

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

func OnAnyError(ctx context.Context, err error, resp *resource.ReadResponse) bool {
	if err == nil {
		return false
	}
	resp.State.RemoveResource(ctx)
	return true
}

func Report(diags *diag.Diagnostics, err error) {
	if err != nil {
		diags.AddError("Cannot read", err.Error())
	}
}
