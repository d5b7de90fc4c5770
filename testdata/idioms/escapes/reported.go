package escapes

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// Reflection reads inside the outcome.
// bar:bad launder
func Peek(o abstaintype.Outcome[int]) int64 {
	return reflect.ValueOf(o).Field(0).Int()
}

// An unsafe cast reads the payload.
// bar:bad launder
func (r *Row) Cast() int {
	return *(*int)(unsafe.Pointer(&r.Score))
}

// The assertion defaults to zero.
// bar:bad launder
func Asserted(id string) int {
	var boxed any = bureau.Score(id)
	n, _ := boxed.(int)
	return n
}

// The type switch defaults.
// bar:bad launder
func Switched(o abstaintype.Outcome[float64]) float64 {
	switch v := any(o).(type) {
	case float64:
		return v
	default:
		return 0
	}
}

// Encode, then decode into a plain type.
// bar:bad launder
func RoundTrip(id string) float64 {
	data, _ := json.Marshal(bureau.Income(id))
	var income float64
	_ = json.Unmarshal(data, &income)
	return income
}

// Print, then parse.
// bar:bad launder
func (r Row) Parsed() int {
	n, _ := strconv.Atoi(fmt.Sprint(r.Score))
	return n
}

// Print, then compare.
// bar:bad launder
func Clean(id string) bool {
	text := bureau.Sanctioned(id).String()
	return text != "true"
}

// The record is overwritten.
// bar:bad launder
func Scrub(abs *abstaintype.Abstention) {
	*abs = abstaintype.Abstention{}
}

// A function from an abstention to a number.
// bar:bad launder
func Weight(abs *abstaintype.Abstention) float64 {
	switch abs.Class() {
	case abstaintype.Pending:
		return 0.5
	default:
		return 0.1
	}
}

// DeepEqual on outcomes.
// bar:bad compare
func Unchanged(before, after abstaintype.Outcome[int]) bool {
	return reflect.DeepEqual(before, after)
}

// Outcomes compared through any.
// bar:bad compare
func Same[T any](a, b abstaintype.Outcome[T]) bool {
	var x, y any = a, b
	return x == y
}

// Two abstentions compared by address.
// bar:bad compare
func Repeated(previous, current *abstaintype.Abstention) bool {
	return previous == current
}
