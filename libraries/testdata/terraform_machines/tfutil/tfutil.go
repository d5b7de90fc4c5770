// Package tfutil has tests of values.
package tfutil

import "github.com/hashicorp/terraform-plugin-framework/attr"

func Settled(values ...attr.Value) bool {
	for _, v := range values {
		if v.IsUnknown() {
			return false
		}
	}
	return true
}
