package escapes

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// A duration is not a number here.
// bar:good
func Backoff(abs *abstaintype.Abstention) time.Duration {
	if abs.Has(abstaintype.Pending) {
		return time.Second
	}
	return time.Minute
}

// A comparator of two abstentions.
// bar:good
func ByTime(a, b *abstaintype.Abstention) int { return a.Time().Compare(b.Time()) }

// It decodes into an outcome again.
// bar:good
func (r Row) Clone() (Row, error) {
	data, err := json.Marshal(r)
	if err != nil {
		return Row{}, err
	}
	var out Row
	err = json.Unmarshal(data, &out)
	return out, err
}

// The assertion gives an outcome back, and abstains otherwise.
// bar:good
func FromContext(ctx context.Context, key any) abstaintype.Outcome[int] {
	if o, ok := ctx.Value(key).(abstaintype.Outcome[int]); ok {
		return o
	}
	return abstaintype.Abstain[int](abstaintype.New(abstaintype.NotDeterminable, "context", "score"))
}

// Reflection and DeepEqual see only a guarded payload.
// bar:good
func SameFile(id string, want *bureau.File) abstaintype.Outcome[bool] {
	file, abs := bureau.Report(id).Get()
	if abs != nil {
		return abstaintype.Abstain[bool](abs)
	}
	return abstaintype.Known(reflect.DeepEqual(file, want))
}

// Rendered outcomes are joined and printed.
// bar:good
func Print(rows []Row) {
	var cells []string
	for _, r := range rows {
		cells = append(cells, r.ID+"="+r.Score.String())
	}
	fmt.Println(strings.Join(cells, ", "))
}

// Printing and parsing a guarded payload is ordinary code.
// bar:good
func Rounded(id string) abstaintype.Outcome[float64] {
	v, abs := bureau.Income(id).Get()
	if abs != nil {
		return abstaintype.Abstain[float64](abs)
	}
	f, err := strconv.ParseFloat(fmt.Sprintf("%.2f", v), 64)
	if err != nil {
		return abstaintype.Abstain[float64](abstaintype.Wrap(err, abstaintype.NotDeterminable, "round", "income"))
	}
	return abstaintype.Known(f)
}

// Branching on stage, subject and time chooses how to carry it.
// bar:good
func Aged(id string) abstaintype.Outcome[int] {
	v, abs := bureau.Raw(id)
	if abs == nil {
		return abstaintype.Known(v)
	}
	if abs.Stage() == "bureau" && abs.Subject() == id && time.Since(abs.Time()) > time.Hour {
		return abstaintype.Abstain[int](abs.Through("stale"))
	}
	return abstaintype.Abstain[int](abs)
}

// The pointer variable is reassigned, not the record.
// bar:good
func Stamp(slot **abstaintype.Abstention, stage string) {
	*slot = (*slot).Through(stage)
}
