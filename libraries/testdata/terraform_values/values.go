// Package terraform_values reads each type of value, in each way, inside a validator.
package terraform_values

import (
	"context"
	"encoding/json"
	"math/big"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

var word = regexp.MustCompile(`^\w+$`)

// bar:bad
func BoolRequired(req validator.BoolRequest, resp *validator.BoolResponse) {
	if !req.ConfigValue.ValueBool() {
		resp.Diagnostics.AddError("Terms not accepted", "")
	}
}

// bar:good
func BoolForbidden(req validator.BoolRequest, resp *validator.BoolResponse) {
	if req.ConfigValue.ValueBool() {
		resp.Diagnostics.AddError("Not supported", "")
	}
}

// bar:bad
func Int32Range(req validator.Int32Request, resp *validator.Int32Response) {
	if port := req.ConfigValue.ValueInt32(); port < 1 || port > 65535 {
		resp.Diagnostics.AddError("Bad port", "")
	}
}

// bar:good
func Int32RangeWithZero(req validator.Int32Request, resp *validator.Int32Response) {
	if port := req.ConfigValue.ValueInt32(); port < 0 || port > 65535 {
		resp.Diagnostics.AddError("Bad port", "")
	}
}

// bar:good
func Int64Multiple(req validator.Int64Request, resp *validator.Int64Response) {
	if req.ConfigValue.ValueInt64()%8 != 0 {
		resp.Diagnostics.AddError("Not a multiple of 8", "")
	}
}

// bar:good
func Int64Scaled(req validator.Int64Request, resp *validator.Int64Response) {
	if time.Duration(req.ConfigValue.ValueInt64())*time.Second > time.Hour {
		resp.Diagnostics.AddError("Too long", "")
	}
}

// bar:bad
func Int64Offset(req validator.Int64Request, resp *validator.Int64Response) {
	if int(req.ConfigValue.ValueInt64())-1 < 0 {
		resp.Diagnostics.AddError("Too few", "")
	}
}

// bar:bad
func Float64Undecided(floor float64, req validator.Float64Request, resp *validator.Float64Response) {
	if req.ConfigValue.ValueFloat64() < floor {
		resp.Diagnostics.AddError("Too low", "")
	}
}

// bar:good
func Float32Ceiling(req validator.Float32Request, resp *validator.Float32Response) {
	if req.ConfigValue.ValueFloat32() > 0.5 {
		resp.Diagnostics.AddError("Too high", "")
	}
}

// bar:bad
func NumberCompared(req validator.NumberRequest, resp *validator.NumberResponse) {
	if n := req.ConfigValue.ValueBigFloat(); n == nil || n.Cmp(big.NewFloat(1)) < 0 {
		resp.Diagnostics.AddError("Too low", "")
	}
}

// bar:good
func NumberNilTested(req validator.NumberRequest, resp *validator.NumberResponse) {
	if n := req.ConfigValue.ValueBigFloat(); n != nil && n.Sign() <= 0 {
		resp.Diagnostics.AddError("Too low", "")
	}
}

// The pointer of an unknown value is not nil: it points to 0.
// bar:bad
func PointerToZero(req validator.Int64Request, resp *validator.Int64Response) {
	if n := req.ConfigValue.ValueInt64Pointer(); n != nil && *n < 1 {
		resp.Diagnostics.AddError("Too few", "")
	}
}

// bar:good
func PointerNil(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueStringPointer() == nil {
		resp.Diagnostics.AddError("Required", "")
	}
}

// bar:good
func PointerCeiling(req validator.Int64Request, resp *validator.Int64Response) {
	if n := req.ConfigValue.ValueInt64Pointer(); n != nil && *n > 9 {
		resp.Diagnostics.AddError("Too many", "")
	}
}

// bar:bad
func ListEmpty(req validator.ListRequest, resp *validator.ListResponse) {
	if items := req.ConfigValue.Elements(); len(items) < 2 {
		resp.Diagnostics.AddError("Too few", "")
	}
}

// bar:good
func SetTooLarge(req validator.SetRequest, resp *validator.SetResponse) {
	if len(req.ConfigValue.Elements()) > 5 {
		resp.Diagnostics.AddError("Too many", "")
	}
}

// bar:bad
func MapLacksKey(req validator.MapRequest, resp *validator.MapResponse) {
	if _, ok := req.ConfigValue.Elements()["owner"]; !ok {
		resp.Diagnostics.AddError("No owner", "")
	}
}

// bar:good
func MapHasKey(req validator.MapRequest, resp *validator.MapResponse) {
	if _, ok := req.ConfigValue.Elements()["reserved"]; ok {
		resp.Diagnostics.AddError("Reserved key", "")
	}
}

// bar:good
func MapKeys(req validator.MapRequest, resp *validator.MapResponse) {
	for key := range req.ConfigValue.Elements() {
		if !word.MatchString(key) {
			resp.Diagnostics.AddError("Bad key", "")
		}
	}
}

// The list is known, but one of its elements may not be.
// bar:bad
func ElementUnknown(req validator.ListRequest, resp *validator.ListResponse) {
	if req.ConfigValue.IsUnknown() {
		return
	}
	for _, element := range req.ConfigValue.Elements() {
		if s, ok := element.(types.String); ok && s.ValueString() == "" {
			resp.Diagnostics.AddError("Empty element", "")
		}
	}
}

// bar:good
func ElementGuardedBeforeAssertion(req validator.ListRequest, resp *validator.ListResponse) {
	for _, element := range req.ConfigValue.Elements() {
		if element.IsUnknown() {
			continue
		}
		if element.(types.String).ValueString() == "" {
			resp.Diagnostics.AddError("Empty element", "")
		}
	}
}

// bar:good
func ElementGuardedAfterAssertion(req validator.ListRequest, resp *validator.ListResponse) {
	for _, element := range req.ConfigValue.Elements() {
		s, ok := element.(types.String)
		if !ok {
			resp.Diagnostics.AddError("Not a string", "")
			return
		}
		if !s.IsUnknown() && s.ValueString() == "" {
			resp.Diagnostics.AddError("Empty element", "")
		}
	}
}

// bar:bad
func ElementsDecoded(ctx context.Context, req validator.SetRequest, resp *validator.SetResponse) {
	if req.ConfigValue.IsUnknown() {
		return
	}
	var hosts []types.String
	resp.Diagnostics.Append(req.ConfigValue.ElementsAs(ctx, &hosts, false)...)
	for _, host := range hosts {
		if net.ParseIP(host.ValueString()) == nil {
			resp.Diagnostics.AddError("Bad address", "")
		}
	}
}

// bar:bad
func AttributeUnknown(req validator.ObjectRequest, resp *validator.ObjectResponse) {
	if req.ConfigValue.IsNull() || req.ConfigValue.IsUnknown() {
		return
	}
	size := req.ConfigValue.Attributes()["size"].(types.Int64)
	if size.ValueInt64() <= 0 {
		resp.Diagnostics.AddError("No size", "")
	}
}

// bar:good
func AttributeGuardedByAnotherLookup(req validator.ObjectRequest, resp *validator.ObjectResponse) {
	if req.ConfigValue.IsNull() || req.ConfigValue.IsUnknown() {
		return
	}
	attributes := req.ConfigValue.Attributes()
	if attributes["size"].IsUnknown() {
		return
	}
	if attributes["size"].(types.Int64).ValueInt64() <= 0 {
		resp.Diagnostics.AddError("No size", "")
	}
}

// bar:bad
func NotEqual(req validator.StringRequest, resp *validator.StringResponse) {
	if !req.ConfigValue.Equal(types.StringValue("v2")) {
		resp.Diagnostics.AddError("Only v2", "")
	}
}

// bar:good
func Equal(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.Equal(types.StringValue("v1")) {
		resp.Diagnostics.AddError("Retired", "")
	}
}

// bar:bad
func SwitchDefault(req validator.StringRequest, resp *validator.StringResponse) {
	switch req.ConfigValue.ValueString() {
	case "tcp", "udp":
	default:
		resp.Diagnostics.Append(diag.NewAttributeErrorDiagnostic(req.Path, "Bad protocol", ""))
	}
}

// bar:good
func SwitchCase(req validator.StringRequest, resp *validator.StringResponse) {
	switch strings.ToLower(req.ConfigValue.ValueString()) {
	case "ftp", "telnet":
		resp.Diagnostics.AddError("Insecure", "")
	}
}

// bar:bad
func NotListed(req validator.StringRequest, resp *validator.StringResponse) {
	if !slices.Contains([]string{"a", "b"}, req.ConfigValue.ValueString()) {
		resp.Diagnostics.AddError("Not listed", "")
	}
}

// bar:bad
func NotFoundByLoop(allowed []string, req validator.StringRequest, resp *validator.StringResponse) {
	for _, name := range allowed {
		if req.ConfigValue.ValueString() == name {
			return
		}
	}
	resp.Diagnostics.AddError("Not listed", "")
}

// bar:bad
func NotFoundByFlag(allowed []string, req validator.StringRequest, resp *validator.StringResponse) {
	found := false
	for _, name := range allowed {
		if req.ConfigValue.ValueString() == name {
			found = true
			break
		}
	}
	if !found {
		resp.Diagnostics.AddError("Not listed", "")
	}
}

// bar:bad
func NotInMap(allowed map[string]bool, req validator.StringRequest, resp *validator.StringResponse) {
	if !allowed[req.ConfigValue.ValueString()] {
		resp.Diagnostics.AddError("Not listed", "")
	}
}

// bar:bad
func LacksPrefix(req validator.StringRequest, resp *validator.StringResponse) {
	if !strings.HasPrefix(req.ConfigValue.ValueString(), "https://") {
		resp.Diagnostics.AddError("Not HTTPS", "")
	}
}

// bar:good
func HasSpace(req validator.StringRequest, resp *validator.StringResponse) {
	name := strings.TrimSpace(req.ConfigValue.ValueString())
	if strings.Contains(name, " ") || utf8.RuneCountInString(name) > 40 || len([]rune(name)) > 40 {
		resp.Diagnostics.AddError("Bad name", "")
	}
}

// bar:good
func NotLowerCase(req validator.StringRequest, resp *validator.StringResponse) {
	if name := req.ConfigValue.ValueString(); name != strings.ToLower(name) {
		resp.Diagnostics.AddError("Bad name", "")
	}
}

// bar:good
func EachRune(req validator.StringRequest, resp *validator.StringResponse) {
	for _, r := range req.ConfigValue.ValueString() {
		if r > 127 {
			resp.Diagnostics.AddError("Not ASCII", "")
		}
	}
}

// bar:bad
func NoMatch(req validator.StringRequest, resp *validator.StringResponse) {
	if !word.MatchString(req.ConfigValue.ValueString()) {
		resp.Diagnostics.AddError("Not a word", "")
	}
}

// bar:bad
func ParsedAsJSON(req validator.StringRequest, resp *validator.StringResponse) {
	var document map[string]any
	if err := json.Unmarshal([]byte(req.ConfigValue.ValueString()), &document); err != nil {
		resp.Diagnostics.AddError("Not JSON", err.Error())
	}
}

// One guard mends both errors, so they are one fault.
// bar:bad
func ParsedThenBounded(req validator.StringRequest, resp *validator.StringResponse) {
	n, err := strconv.Atoi(req.ConfigValue.ValueString())
	if err != nil {
		resp.Diagnostics.AddError("Not a number", err.Error())
		return
	}
	if n < 1 {
		resp.Diagnostics.AddError("Too few", "")
	}
}

// bar:good
func EmptySkipsParser(req validator.StringRequest, resp *validator.StringResponse) {
	text := req.ConfigValue.ValueString()
	if text == "" {
		return
	}
	if _, err := strconv.Atoi(text); err != nil {
		resp.Diagnostics.AddError("Not a number", err.Error())
	}
}

// bar:bad
func DynamicEmpty(req validator.DynamicRequest, resp *validator.DynamicResponse) {
	if req.ConfigValue.UnderlyingValue() == nil {
		resp.Diagnostics.AddError("No value", "")
	}
}

// bar:good
func DynamicGuarded(req validator.DynamicRequest, resp *validator.DynamicResponse) {
	if req.ConfigValue.IsUnknown() || req.ConfigValue.IsUnderlyingValueUnknown() {
		return
	}
	if s, ok := req.ConfigValue.UnderlyingValue().(types.String); ok && s.ValueString() == "" {
		resp.Diagnostics.AddError("Empty", "")
	}
}

// bar:good
func OnlyWarns(req validator.StringRequest, resp *validator.StringResponse) {
	if req.ConfigValue.ValueString() == "" {
		resp.Diagnostics.AddWarning("Empty", "")
	}
}
