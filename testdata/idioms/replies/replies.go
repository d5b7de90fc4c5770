// Package replies reads and decodes what peers send.
package replies

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Mast interface {
	Report(ctx context.Context) ([]byte, error)
	Gusts(ctx context.Context) (int, error)
	Remember(ctx context.Context, knots *int) error
}

type report struct {
	Knots   *int
	Retired *string
	Masts   []struct{ Knots *int }
}

func gap(err error) *abstaintype.Abstention {
	return abstaintype.Wrap(err, abstaintype.NotDeterminable, "wind", "report")
}

func absent() abstaintype.Outcome[int] {
	return abstaintype.Abstain[int](abstaintype.New(abstaintype.NotDeterminable, "wind", "knots"))
}

func parse(text []byte) (report, error) {
	var r report
	err := json.Unmarshal(text, &r)
	return r, err
}

func fetch[T any](ctx context.Context, m Mast) (T, error) {
	var decoded T
	text, err := m.Report(ctx)
	if err != nil {
		return decoded, err
	}
	err = json.Unmarshal(text, &decoded)
	return decoded, err
}

// bar:bad fabricate
func DecoderFails(resp *http.Response) abstaintype.Outcome[int] {
	var knots int
	if err := json.NewDecoder(resp.Body).Decode(&knots); err != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(knots)
}

// bar:bad fabricate
func BodyIsNoNumber(resp *http.Response) abstaintype.Outcome[int] {
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return abstaintype.Abstain[int](gap(err))
	}
	knots, _ := strconv.Atoi(string(body))
	return abstaintype.Known(knots)
}

// bar:bad fabricate
func HelperFailsToDecode(ctx context.Context, m Mast) abstaintype.Outcome[int] {
	text, err := m.Report(ctx)
	if err != nil {
		return abstaintype.Abstain[int](gap(err))
	}
	r, err := parse(text)
	if err != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(len(r.Masts))
}

// bar:good
func ArgumentIsNoReport(text []byte) abstaintype.Outcome[bool] {
	_, err := parse(text)
	return abstaintype.Known(err == nil)
}

// bar:good
func LocalFileIsNoReport(path string) abstaintype.Outcome[bool] {
	text, err := os.ReadFile(path)
	if err != nil {
		return abstaintype.Abstain[bool](gap(err))
	}
	if _, err := parse(text); err != nil {
		return abstaintype.Known(false)
	}
	return abstaintype.Known(true)
}

// bar:bad fabricate
func ErrorOnlyLogged(ctx context.Context, m Mast) abstaintype.Outcome[int] {
	knots, err := m.Gusts(ctx)
	log.Print(err)
	return abstaintype.Known(knots)
}

// bar:bad fabricate
func IgnoredErrorChoosesTheBranch(ctx context.Context, m Mast) abstaintype.Outcome[string] {
	if knots, _ := m.Gusts(ctx); knots > 30 {
		return abstaintype.Known("gale")
	}
	return abstaintype.Known("calm")
}

// The call that may fail only reads the value.
// bar:good
func IgnoredErrorOfAWrite(ctx context.Context, m Mast) abstaintype.Outcome[int] {
	knots, err := m.Gusts(ctx)
	if err != nil {
		return abstaintype.Abstain[int](gap(err))
	}
	_ = m.Remember(ctx, &knots)
	return abstaintype.Known(knots)
}

// bar:bad fabricate
func SentOnAChannel(ctx context.Context, m Mast, out chan<- abstaintype.Outcome[int]) {
	knots, err := m.Gusts(ctx)
	if err != nil {
		out <- abstaintype.Known(0)
		return
	}
	out <- abstaintype.Known(knots)
}

// bar:bad fabricate
func PutInAList(ctx context.Context, masts []Mast) []abstaintype.Outcome[int] {
	var all []abstaintype.Outcome[int]
	for _, m := range masts {
		knots, err := m.Gusts(ctx)
		if err != nil {
			all = append(all, abstaintype.Known(0))
			continue
		}
		all = append(all, abstaintype.Known(knots))
	}
	return all
}

// bar:good
func AbstentionPutInAList(ctx context.Context, masts []Mast) []abstaintype.Outcome[int] {
	all := make([]abstaintype.Outcome[int], len(masts))
	for i, m := range masts {
		knots, err := m.Gusts(ctx)
		if err != nil {
			all[i] = abstaintype.Abstain[int](gap(err))
			continue
		}
		all[i] = abstaintype.Known(knots)
	}
	return all
}

// bar:bad fabricate
func MemberIsNil(ctx context.Context, m Mast) abstaintype.Outcome[int] {
	r, err := fetch[report](ctx, m)
	if err != nil {
		return abstaintype.Abstain[int](gap(err))
	}
	if r.Knots == nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(*r.Knots)
}

// bar:good
func NilMemberAbstains(ctx context.Context, m Mast) abstaintype.Outcome[int] {
	r, err := fetch[report](ctx, m)
	if err != nil {
		return abstaintype.Abstain[int](gap(err))
	}
	if r.Knots == nil {
		return absent()
	}
	return abstaintype.Known(*r.Knots)
}

// The question is whether the member is there.
// bar:good
func AbsenceIsTheAnswer(ctx context.Context, m Mast) abstaintype.Outcome[bool] {
	r, err := fetch[report](ctx, m)
	if err != nil {
		return abstaintype.Abstain[bool](gap(err))
	}
	return abstaintype.Known(r.Retired != nil)
}

// bar:bad fabricate
func AssertionUnchecked(resp *http.Response) abstaintype.Outcome[float64] {
	var fields map[string]any
	if err := json.NewDecoder(resp.Body).Decode(&fields); err != nil {
		return abstaintype.Abstain[float64](gap(err))
	}
	knots, _ := fields["knots"].(float64)
	return abstaintype.Known(knots)
}

// bar:bad fabricate
func KeyIsAbsent(ctx context.Context, m Mast) abstaintype.Outcome[int] {
	fields, err := fetch[map[string]int](ctx, m)
	if err != nil {
		return abstaintype.Abstain[int](gap(err))
	}
	if knots, ok := fields["knots"]; ok {
		return abstaintype.Known(knots)
	}
	return abstaintype.Known(0)
}

// bar:good
func EitherTypeOrAbstain(ctx context.Context, m Mast) abstaintype.Outcome[int] {
	fields, err := fetch[map[string]any](ctx, m)
	if err != nil {
		return abstaintype.Abstain[int](gap(err))
	}
	switch knots := fields["knots"].(type) {
	case float64:
		return abstaintype.Known(int(knots))
	case []any:
		return abstaintype.Known(len(knots))
	}
	return absent()
}

// bar:good
func ArgumentLacksTheMember(fields map[string]any) abstaintype.Outcome[bool] {
	verbose, _ := fields["verbose"].(bool)
	return abstaintype.Known(verbose)
}

// bar:bad fabricate
func SumAfterBreak(ctx context.Context, arriving <-chan abstaintype.Outcome[int], masts int) abstaintype.Outcome[int] {
	var all []abstaintype.Outcome[int]
gather:
	for range masts {
		select {
		case o := <-arriving:
			all = append(all, o)
		case <-ctx.Done():
			break gather
		}
	}
	return abstaintype.Sum(all...)
}

// bar:good
func SumOnlyIfComplete(ctx context.Context, arriving <-chan abstaintype.Outcome[int], masts int) abstaintype.Outcome[int] {
	var all []abstaintype.Outcome[int]
gather:
	for range masts {
		select {
		case o := <-arriving:
			all = append(all, o)
		case <-ctx.Done():
			break gather
		}
	}
	if len(all) < masts {
		return absent()
	}
	return abstaintype.Sum(all...)
}

// bar:good
func SumWithTheGap(ctx context.Context, arriving <-chan abstaintype.Outcome[int], masts int) abstaintype.Outcome[int] {
	var all []abstaintype.Outcome[int]
	for range masts {
		select {
		case o := <-arriving:
			all = append(all, o)
		case <-ctx.Done():
			return abstaintype.Sum(append(all, absent())...)
		}
	}
	return abstaintype.Sum(all...)
}
