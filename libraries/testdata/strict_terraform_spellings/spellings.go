// Package strict_terraform_spellings holds Terraform values to the whole bar.
package strict_terraform_spellings

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// bar:bad arithmetic
func NullOnly(n types.Int64) (int64, error) {
	if n.IsNull() {
		return 0, errors.New("not set")
	}
	return n.ValueInt64() * 2, nil
}

// bar:bad coerce
func Flag(on types.Bool, start func()) {
	if on.ValueBool() {
		start()
	}
}

// bar:bad substitute
func Defaulted(n types.Int64) types.Int64 {
	if n.IsUnknown() {
		return types.Int64Value(3)
	}
	return n
}

// bar:good
func Doubled(n types.Int64) types.Int64 {
	if n.IsUnknown() {
		return types.Int64Unknown()
	}
	if n.IsNull() {
		return types.Int64Null()
	}
	return types.Int64Value(n.ValueInt64() * 2)
}

// bar:good
func NullFirst(name types.String) types.Int64 {
	switch {
	case name.IsNull():
		return types.Int64Null()
	case name.IsUnknown():
		return types.Int64Unknown()
	}
	return types.Int64Value(int64(len(name.ValueString())))
}

// bar:good
func JustMade() int64 { return types.Int64Value(3).ValueInt64() + 1 }

// bar:good
func OnlyNullTested(name types.String) error {
	if name.IsNull() {
		return errors.New("not set")
	}
	return nil
}

// bar:bad substitute
func PayloadReturned(name types.String) string { return name.ValueString() }

// bar:bad compare
func Compared(name types.String) error {
	if name.ValueString() == "root" {
		return errors.New("reserved")
	}
	return nil
}

// bar:bad substitute
func Pointer(n types.Int64) *int64 { return n.ValueInt64Pointer() }

// bar:bad substitute
func PlainDefault(name types.String) string {
	if name.IsNull() || name.IsUnknown() {
		return "default"
	}
	return name.ValueString()
}

// bar:bad accumulate
func Total(sizes []types.Int64) int64 {
	var total int64
	for _, size := range sizes {
		if !size.IsUnknown() {
			total += size.ValueInt64()
		}
	}
	return total
}

// bar:good
func TotalOnceKnown(sizes []types.Int64) types.Int64 {
	var total int64
	for _, size := range sizes {
		if size.IsUnknown() {
			return types.Int64Unknown()
		}
		total += size.ValueInt64()
	}
	return types.Int64Value(total)
}

func known(v attr.Value) bool { return !v.IsNull() && !v.IsUnknown() }

// bar:good
func GuardedByHelper(name types.String) types.String {
	if !known(name) {
		return types.StringUnknown()
	}
	return types.StringValue(name.ValueString() + "!")
}

// bar:good
func ListOnceKnown(items types.List) types.Int64 {
	if items.IsUnknown() {
		return types.Int64Unknown()
	}
	return types.Int64Value(int64(len(items.Elements())))
}

// bar:good
func StoredUnknown(req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if req.ConfigValue.IsUnknown() {
		resp.PlanValue = types.StringUnknown()
		return
	}
	resp.PlanValue = types.StringValue(req.ConfigValue.ValueString() + "!")
}

// bar:good
func DefaultForNullOnly(n types.Int64) types.Int64 {
	if n.IsNull() {
		return types.Int64Value(3)
	}
	return n
}
