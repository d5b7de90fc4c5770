// Package launder holds cases of its theme, set in a plant with sensors and carriers.
package launder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"idioms/plant/kit"
	"log"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Reflect IsZero on an outcome.
// bar:bad launder
func ReflectIsZeroOnAnOutcome(s kit.Sensors, id string) bool {
	return reflect.ValueOf(s.Temp(id)).IsZero()
}

// Assertion from a map of any.
// bar:bad launder
func AssertionFromAMapOfAny(s kit.Sensors, id string) int {
	m := map[string]any{"t": s.Temp(id)}
	v, _ := m["t"].(int)
	return v
}

// Helper asserts and defaults.
// bar:bad launder
func HelperAssertsAndDefaults(s kit.Sensors, id string) int {
	return asInt(s.Temp(id))
}

// Generic decode into a plain type.
// bar:bad launder
func GenericDecodeIntoAPlainType(s kit.Sensors, id string) int {
	b, _ := json.Marshal(s.Temp(id))
	return decode[int](b)
}

// MarshalJSON then Atoi.
// bar:bad launder
func MarshalJSONThenAtoi(s kit.Sensors, id string) int {
	b, _ := s.Temp(id).MarshalJSON()
	n, _ := strconv.Atoi(string(b))
	return n
}

// Slice round trip.
// bar:bad launder
func SliceRoundTrip(outs []abstaintype.Outcome[int]) []int {
	b, _ := json.Marshal(outs)
	var r []int
	_ = json.Unmarshal(b, &r)
	return r
}

// Switch on the text.
// bar:bad launder
func SwitchOnTheText(s kit.Sensors, id string, out chan<- int) {
	switch fmt.Sprint(s.Open(id)) {
	case "true":
		out <- 1
	}
}

// Regexp on the text.
// bar:bad launder
func RegexpOnTheText(s kit.Sensors, id string) bool {
	return regexp.MustCompile("^9").MatchString(s.Temp(id).String())
}

// Carrying error text is searched.
// bar:bad launder
func CarryingErrorTextIsSearched(s kit.Sensors, id string) error {
	err := kit.Check(s, id)
	if err != nil && strings.Contains(err.Error(), "pending") {
		log.Print(err)
	}
	return err
}

// Builder text is parsed.
// bar:bad launder
func BuilderTextIsParsed(s kit.Sensors, id string) int {
	var b strings.Builder
	fmt.Fprint(&b, s.Temp(id))
	n, _ := strconv.Atoi(b.String())
	return n
}

// Encoded outcomes are compared.
// bar:bad launder
func EncodedOutcomesAreCompared(outs []abstaintype.Outcome[int]) bool {
	a, _ := json.Marshal(outs[0])
	b, _ := json.Marshal(outs[1])
	return bytes.Equal(a, b)
}

// Text is trimmed then parsed.
// bar:bad launder
func TextIsTrimmedThenParsed(s kit.Sensors, id string) float64 {
	f, _ := strconv.ParseFloat(strings.TrimSpace(fmt.Sprintf("%v", s.Temp(id))), 64)
	return f
}

// Depth of causes.
// bar:bad launder
func DepthOfCauses(a *abstaintype.Abstention) int {
	return len(a.Causes())
}

// Status code without boundary.
// bar:bad launder
func StatusCodeWithoutBoundary(a *abstaintype.Abstention) int {
	if a.Has(abstaintype.Pending) {
		return 202
	}
	return 503
}

// Number beside a nil error.
// bar:bad launder
func NumberBesideANilError(a *abstaintype.Abstention) (int64, error) {
	return a.Time().Unix(), nil
}

// Closure from abstention to number.
// bar:bad launder
func ClosureFromAbstentionToNumber() func(*abstaintype.Abstention) int {
	return func(a *abstaintype.Abstention) int { return len(a.Stage()) }
}

// Record is copied over.
// bar:bad launder
func RecordIsCopiedOver(a, b *abstaintype.Abstention) {
	*a = *b
}

// Helper parses the text.
// bar:bad launder
func HelperParsesTheText(s kit.Sensors, id string) int {
	return parse(s.Temp(id).String())
}

// Plain helper decodes.
// bar:bad launder
func PlainHelperDecodes(s kit.Sensors, id string) int {
	b, _ := json.Marshal(s.Temp(id))
	return plain(b)
}

// Helper encodes and the caller decodes.
// bar:bad launder
func HelperEncodesAndTheCallerDecodes(s kit.Sensors, id string) (n int) {
	_ = json.Unmarshal(encode(s.Temp(id)), &n)
	return
}

// Helper reflects.
// bar:bad launder
func HelperReflects(s kit.Sensors, id string) int64 {
	return field(s.Temp(id))
}

// Helper switches on the type.
// bar:bad launder
func HelperSwitchesOnTheType(s kit.Sensors, id string) float64 {
	return weight(s.Temp(id))
}

// Decoder over a reader.
// bar:bad launder
func DecoderOverAReader(s kit.Sensors, id string) (n int) {
	b, _ := json.Marshal(s.Temp(id))
	_ = json.NewDecoder(bytes.NewReader(b)).Decode(&n)
	return
}

// Round trip into a map of numbers.
// bar:bad launder
func RoundTripIntoAMapOfNumbers(m map[string]abstaintype.Outcome[int]) (r map[string]int) {
	b, _ := json.Marshal(m)
	_ = json.Unmarshal(b, &r)
	return
}

// ParseBool of the text.
// bar:bad launder
func ParseBoolOfTheText(s kit.Sensors, id string) bool {
	y, _ := strconv.ParseBool(s.Open(id).String())
	return y
}

// Text is a map key.
// bar:bad launder
func TextIsAMapKey(s kit.Sensors, d *kit.Device, id string) int {
	return d.By[s.Zone(id).String()]
}

// EqualFold on the text.
// bar:bad launder
func EqualFoldOnTheText(s kit.Sensors, id string) bool {
	return strings.EqualFold(s.Zone(id).String(), "eu")
}

// Slices Contains on the text.
// bar:bad launder
func SlicesContainsOnTheText(s kit.Sensors, id string, ids []string) bool {
	return slices.Contains(ids, s.Zone(id).String())
}

// Texts of two outcomes are compared.
// bar:bad launder
func TextsOfTwoOutcomesAreCompared(outs []abstaintype.Outcome[int]) bool {
	return outs[0].String() == outs[1].String()
}

// Duration is parsed from the text.
// bar:bad launder
func DurationIsParsedFromTheText(s kit.Sensors, id string) time.Duration {
	p, _ := time.ParseDuration(s.Temp(id).String() + "s")
	return p
}

// Slice of any is asserted.
// bar:bad launder
func SliceOfAnyIsAsserted(s kit.Sensors, id string) int {
	t := 0
	for _, x := range []any{s.Temp(id), 3} {
		n, _ := x.(int)
		t += n
	}
	return t
}

// Reflect overwrites the record.
// bar:bad launder
func ReflectOverwritesTheRecord(a *abstaintype.Abstention) {
	reflect.ValueOf(a).Elem().SetZero()
}
