// Package terraform_state_helpers refreshes resources through the helpers of other packages.
package terraform_state_helpers

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"fieldcases/terraform_state_helpers/client"
	"fieldcases/terraform_state_helpers/gone"
)

func read(c *client.Client, id string) (m *client.Mooring, diags diag.Diagnostics) {
	m, err := c.Optional(id)
	if err != nil {
		diags.Append(diag.NewErrorDiagnostic("Cannot read", err.Error()))
	}
	return m, diags
}

// bar:bad penalty
func everyErrorIsNotFound(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	if _, err := c.Find(id); client.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
	} else if err != nil {
		resp.Diagnostics.AddError("Cannot read", err.Error())
	}
}

// bar:bad penalty
func commaOK(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	if _, ok := c.Lookup(id); !ok {
		resp.State.RemoveResource(ctx)
	}
}

// bar:bad penalty
func helperRemoves(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	m, err := c.Get(id)
	if gone.OnAnyError(ctx, err, resp) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

// bar:bad penalty
func throughAValue(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	get := c.Get
	if m, _ := get(id); m == nil {
		resp.State.RemoveResource(ctx)
	}
}

// bar:good
func sentinel(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	if _, err := c.Get(id); client.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
	} else if err != nil {
		resp.Diagnostics.AddError("Cannot read", err.Error())
	}
}

// bar:good
func helperReports(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	m, err := c.Optional(id)
	if gone.Report(&resp.Diagnostics, err); resp.Diagnostics.HasError() {
		return
	}
	if m == nil {
		resp.State.RemoveResource(ctx)
	}
}

// bar:good
func helperGivesDiagnostics(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	m, diags := read(c, id)
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	if m == nil {
		resp.State.RemoveResource(ctx)
	}
}

// bar:good
func onlyInTheText(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	if client.IsNotFound(c.Describe(id)) {
		resp.State.RemoveResource(ctx)
	}
}

// bar:good
func anotherKindOfNotFound(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	if client.IsStatusNotFound(c.Annotate(id)) {
		resp.State.RemoveResource(ctx)
	}
}

// bar:bad penalty
func wrappedBesideTheCause(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	if client.IsNotFound(c.Annotate(id)) {
		resp.State.RemoveResource(ctx)
	}
}

// bar:good
func aLibrarysNotFound(ctx context.Context, c *client.Client, id string, resp *resource.ReadResponse) {
	if _, err := c.Find(id); apierrors.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
	}
}
