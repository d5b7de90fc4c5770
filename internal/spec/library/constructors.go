package library

import (
	"strings"

	"github.com/abstainvet/abstainvet/internal/engine/summary"
)

var (
	makesKnown  = &summary.Summary{Role: summary.Compute, Results: []summary.Result{summary.Known}}
	makesAbsent = &summary.Summary{Role: summary.Compute, Results: []summary.Result{summary.Absent}}
)

// constructors says which functions make a preset's types with a value, and which without.
var constructors = map[string]description{
	"github.com/hashicorp/terraform-plugin-framework/types":           terraformConstructors(""),
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes": terraformConstructors("New"),

	"google.golang.org/protobuf/types/known/timestamppb": {members: members{"New Now": makesKnown}},
}

func terraformConstructors(prefix string) description {
	const (
		pointed     = "Bool Float32 Float64 Int32 Int64 String"
		collections = "List Map Object Set Tuple"
		all         = pointed + " " + collections + " Dynamic Number"
	)
	each := func(kinds, suffix string) string {
		return prefix + strings.ReplaceAll(kinds, " ", suffix+" "+prefix) + suffix
	}
	return description{members: members{
		each(all, "Null"):              makesAbsent,
		each(all, "Unknown"):           makesAbsent,
		each(all, "Value"):             makesKnown,
		each(pointed, "PointerValue"):  makesKnown,
		each(collections, "ValueMust"): makesKnown,
	}}
}
