package replies

import (
	"context"
	"encoding/json"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Archive interface {
	Document(ctx context.Context) (map[string]any, error)
}

func getJSON(address string, into any) error {
	resp, err := http.Get(address)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(into)
}

// bar:bad fabricate
func HelperFillsNothing(address string) abstaintype.Outcome[int] {
	var knots int
	_ = getJSON(address, &knots)
	return abstaintype.Known(knots)
}

// bar:bad fabricate
func HelperLeavesTheMemberNil(address string) abstaintype.Outcome[int] {
	var r report
	if err := getJSON(address, &r); err != nil {
		return absent()
	}
	if r.Knots == nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(*r.Knots)
}

// bar:bad fabricate
func PeerGivesAMap(ctx context.Context, a Archive) abstaintype.Outcome[float64] {
	document, err := a.Document(ctx)
	if err != nil {
		return abstaintype.Abstain[float64](gap(err))
	}
	knots, _ := document["knots"].(float64)
	return abstaintype.Known(knots)
}

// bar:bad fabricate
func StoredByItsAddress(ctx context.Context, m Mast, latest *atomic.Pointer[abstaintype.Outcome[int]]) {
	knots, err := m.Gusts(ctx)
	if err != nil {
		calm := abstaintype.Known(0)
		latest.Store(&calm)
		return
	}
	gusts := abstaintype.Known(knots)
	latest.Store(&gusts)
}

// bar:bad fabricate
func SumUntilCancelled(ctx context.Context, masts []string, read func(string) abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	var all []abstaintype.Outcome[int]
	for _, mast := range masts {
		if ctx.Err() != nil {
			break
		}
		all = append(all, read(mast))
	}
	return abstaintype.Sum(all...)
}

// bar:good
func SumUnlessCancelled(ctx context.Context, masts []string, read func(string) abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	var all []abstaintype.Outcome[int]
	for _, mast := range masts {
		if err := ctx.Err(); err != nil {
			return abstaintype.Abstain[int](gap(err))
		}
		all = append(all, read(mast))
	}
	return abstaintype.Sum(all...)
}

// bar:bad fabricate
func SumWithoutTheSlow(masts int, readings <-chan abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	var all []abstaintype.Outcome[int]
	for i := 0; i < masts; i++ {
		select {
		case knots := <-readings:
			all = append(all, knots)
		case <-time.After(time.Second):
		}
	}
	return abstaintype.Sum(all...)
}

// bar:good
func SumWithAGapForTheSlow(ctx context.Context, masts int, readings <-chan abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	var all []abstaintype.Outcome[int]
	for range masts {
		select {
		case knots := <-readings:
			all = append(all, knots)
		case <-ctx.Done():
			all = append(all, abstaintype.Abstain[int](gap(ctx.Err())))
		}
	}
	return abstaintype.Sum(all...)
}

// bar:good
func SumThatKeepsWaiting(masts int, readings <-chan abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	var all []abstaintype.Outcome[int]
	for arrived := 0; arrived < masts; {
		select {
		case knots := <-readings:
			all = append(all, knots)
			arrived++
		case <-time.After(time.Second):
		}
	}
	return abstaintype.Sum(all...)
}
