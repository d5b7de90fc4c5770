// Package terraform_hooks validates firewalls with callbacks, blocks and repeated reads.
package terraform_hooks

import (
	"context"
	"net/netip"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
)

type (
	knownPort  func(context.Context, validator.Int64Request, *validator.Int64Response)
	anyPort    func(context.Context, validator.Int64Request, *validator.Int64Response)
	everyCount struct {
		check func(path.Path, types.List, *diag.Diagnostics)
	}
	knownCount struct {
		checks []func(path.Path, types.List, *diag.Diagnostics)
	}
)

func (v everyCount) ValidateList(_ context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	v.check(req.Path, req.ConfigValue, &resp.Diagnostics)
}

// bar:bad penalty
func SomeSource() everyCount {
	return everyCount{check: func(at path.Path, sources types.List, diags *diag.Diagnostics) {
		if len(sources.Elements()) < 1 {
			diags.AddAttributeError(at, "No source", "Name one.")
		}
	}}
}

func (v knownCount) ValidateList(_ context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	if req.ConfigValue.IsUnknown() {
		return
	}
	for _, check := range v.checks {
		check(req.Path, req.ConfigValue, &resp.Diagnostics)
	}
}

// bar:good
func SomeTarget() (v knownCount) {
	v.checks = append(v.checks, func(at path.Path, targets types.List, diags *diag.Diagnostics) {
		if len(targets.Elements()) < 1 {
			diags.AddAttributeError(at, "No target", "Name one.")
		}
	})
	return v
}

func (f knownPort) ValidateInt64(ctx context.Context, req validator.Int64Request, resp *validator.Int64Response) {
	if !req.ConfigValue.IsUnknown() && !req.ConfigValue.IsNull() {
		f(ctx, req, resp)
	}
}

// A function type is the guard.
// bar:good
func Unprivileged() knownPort {
	return func(_ context.Context, req validator.Int64Request, resp *validator.Int64Response) {
		if req.ConfigValue.ValueInt64() < 1024 {
			resp.Diagnostics.AddAttributeError(req.Path, "Privileged port", "From 1024 up.")
		}
	}
}

func (f anyPort) ValidateInt64(ctx context.Context, req validator.Int64Request, resp *validator.Int64Response) {
	f(ctx, req, resp)
}

// bar:bad penalty
func Ephemeral() anyPort {
	return func(_ context.Context, req validator.Int64Request, resp *validator.Int64Response) {
		if !req.ConfigValue.IsNull() && req.ConfigValue.ValueInt64() < 49152 {
			resp.Diagnostics.AddAttributeError(req.Path, "Not ephemeral", "From 49152 up.")
		}
	}
}

type (
	ruleModel struct {
		Port     types.Int64  `tfsdk:"port"`
		Protocol types.String `tfsdk:"protocol"`
	}
	ingress struct{}
	egress  struct{}
	nat     struct{}
	tunnel  struct{}
	peering struct{}
	gateway struct{}
	proto   struct{}
	address struct{}
	owner   struct{}
	caution struct{}
	fwCloud struct{}
)

func ruleBlocks() map[string]schema.Block {
	return map[string]schema.Block{"rule": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
		"port":     schema.Int64Attribute{Optional: true},
		"protocol": schema.StringAttribute{Optional: true},
	}}}}
}

func (ingress) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Blocks: ruleBlocks()}
}

// A block's elements are never unknown, so they unpack into structs.
// bar:good
func (ingress) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var list types.List
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("rule"), &list)...)
	if list.IsUnknown() || list.IsNull() {
		return
	}
	for _, e := range list.Elements() {
		var rule ruleModel
		resp.Diagnostics.Append(e.(types.Object).As(ctx, &rule, basetypes.ObjectAsOptions{})...)
		if rule.Protocol.ValueString() == "icmp" && rule.Port.ValueInt64() > 0 {
			resp.Diagnostics.AddError("Port with ICMP", "Leave the port out.")
		}
	}
}

func (egress) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Blocks: ruleBlocks()}
}

// The attribute inside the block can be unknown.
// bar:bad penalty
func (egress) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var list types.List
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("rule"), &list)...)
	if list.IsUnknown() || list.IsNull() {
		return
	}
	var rules []ruleModel
	resp.Diagnostics.Append(list.ElementsAs(ctx, &rules, false)...)
	for _, rule := range rules {
		if rule.Protocol.ValueString() != "tcp" {
			continue
		}
		if rule.Port.ValueInt64() == 0 {
			resp.Diagnostics.AddError("No port", "TCP needs one.")
		}
	}
}

// The same path, spelt twice.
// bar:good
func (nat) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var raw attr.Value
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("pool").AtName("size"), &raw)...)
	if resp.Diagnostics.HasError() || raw.IsUnknown() {
		return
	}
	var size types.Int64
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("pool").AtName("size"), &size)...)
	if size.ValueInt64() < 1 {
		resp.Diagnostics.AddError("Empty pool", "One address at least.")
	}
}

func textAt(ctx context.Context, cfg tfsdk.Config, name string) (v types.String) {
	cfg.GetAttribute(ctx, path.Root(name), &v)
	return v
}

// A helper reads it both times.
// bar:good
func (tunnel) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if textAt(ctx, req.Config, "peer").IsUnknown() {
		return
	}
	if textAt(ctx, req.Config, "peer").ValueString() == "" {
		resp.Diagnostics.AddError("No peer", "Name one.")
	}
}

// The attribute that was tested is another.
// bar:bad penalty
func (peering) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	if textAt(ctx, req.Config, "local").IsUnknown() {
		return
	}
	if textAt(ctx, req.Config, "remote").ValueString() == "" {
		resp.Diagnostics.AddError("No remote network", "Name one.")
	}
}

// One attribute calls for another.
// bar:bad penalty
func (gateway) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var cfg struct {
		TLS  types.Bool   `tfsdk:"tls"`
		Cert types.String `tfsdk:"certificate"`
	}
	resp.Diagnostics.Append(req.Config.Get(ctx, &cfg)...)
	hasCert := len(cfg.Cert.ValueString()) > 0
	if cfg.TLS.ValueBool() && !hasCert {
		resp.Diagnostics.AddError("No certificate", "TLS needs one.")
	}
}

// bar:bad penalty
func (proto) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.IsNull() {
		return
	}
	switch req.ConfigValue.ValueString() {
	case "tcp", "udp", "icmp":
		return
	}
	resp.Diagnostics.AddAttributeError(req.Path, "Unknown protocol", "Use tcp, udp or icmp.")
}

// bar:bad penalty
func (address) ValidateString(_ context.Context, req validator.StringRequest, resp *validator.StringResponse) {
	if v := req.ConfigValue; !v.IsNull() {
		if _, err := netip.ParseAddr(v.ValueString()); err != nil {
			resp.Diagnostics.AddAttributeError(req.Path, "Bad address", err.Error())
		}
	}
}

// Unknown is refused as if left out.
// bar:bad penalty
func (owner) ValidateMap(_ context.Context, req validator.MapRequest, resp *validator.MapResponse) {
	given := !req.ConfigValue.IsNull() && !req.ConfigValue.IsUnknown()
	if given {
		return
	}
	resp.Diagnostics.AddAttributeError(req.Path, "No labels", "Label the firewall.")
}

// A warning refuses nothing.
// bar:good
func (caution) ValidateBool(_ context.Context, req validator.BoolRequest, resp *validator.BoolResponse) {
	if !req.ConfigValue.ValueBool() {
		resp.Diagnostics.AddAttributeWarning(req.Path, "Logging is off", "Dropped packets leave no trace.")
	}
}

// Configure may refuse an unknown value.
// bar:good
func (*fwCloud) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var cfg struct {
		Endpoint types.String `tfsdk:"endpoint"`
		Region   types.String `tfsdk:"region"`
	}
	resp.Diagnostics.Append(req.Config.Get(ctx, &cfg)...)
	for name, v := range map[string]types.String{"endpoint": cfg.Endpoint, "region": cfg.Region} {
		if v.IsUnknown() {
			resp.Diagnostics.AddAttributeError(path.Root(name), "Not known yet", "Apply its source first.")
		}
	}
}
