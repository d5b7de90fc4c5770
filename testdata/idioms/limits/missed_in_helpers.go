package limits

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
	"idioms/support/legacy"
)

// The search tries each bank with the same payment.
// bar:good
func FailOverBySearch(ctx context.Context, banks []desk.Bank, p desk.Payment) bool {
	return slices.ContainsFunc(banks, func(b desk.Bank) bool { return b.Send(ctx, p) == nil })
}

// A payment whose outcome is unknown stays in the map for the next sweep.
// bar:good
func SweptUntilEmpty(ctx context.Context, b desk.Bank, open map[string]desk.Payment) {
	for len(open) > 0 {
		for id, p := range open {
			if b.Send(ctx, p) == nil {
				delete(open, id)
			}
		}
	}
}

// The sentinel is the zero value, so Or replaces it.
// bar:good
func SentinelInGenericCode(grade, fallback legacy.Grade) legacy.Grade {
	return cmp.Or(grade, fallback)
}

// Unwrapping leaves an error that carries nothing.
// bar:good
func UnwrappedAway(b desk.Bureau, id string) error {
	_, abs := b.Score(id).Get()
	return errors.Unwrap(abs.Err())
}

func recode[T any](from any) (to T) {
	raw, _ := json.Marshal(from)
	_ = json.Unmarshal(raw, &to)
	return to
}

// The helper cannot tell that T is a plain type.
// bar:good
func GenericRoundTrip(b desk.Bureau, id string) int {
	return recode[int](b.Score(id))
}

type scoreRow struct {
	score int
	gap   *abstaintype.Abstention
}

// Each score goes with the other one's abstention.
// bar:good
func SwappedInOneReturn(b desk.Bureau, first, second string) (scoreRow, scoreRow) {
	x, xGap := b.Score(first).Get()
	y, yGap := b.Score(second).Get()
	return scoreRow{x, yGap}, scoreRow{y, xGap}
}
