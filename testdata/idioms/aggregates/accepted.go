package aggregates

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sort"

	at "github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// The first abstention ends the sum.
// bar:good
func (b *Book) Strict() at.Outcome[float64] {
	var total float64
	for _, name := range slices.Sorted(maps.Keys(b.Positions)) {
		v, abs := b.Positions[name].Get()
		if abs != nil {
			return at.Abstain[float64](abs.About(name))
		}
		total += v
	}
	return at.Known(total)
}

// The sum is used only when the collection of gaps is empty.
// bar:good
func Collected(ids []string) at.Outcome[int] {
	var gaps []*at.Abstention
	sum := 0
	for v, abs := range bureau.Stream(ids) {
		if abs != nil {
			gaps = append(gaps, abs)
			continue
		}
		sum += v
	}
	if len(gaps) > 0 {
		return at.Abstain[int](at.Join(gaps...))
	}
	return at.Known(sum)
}

// The partial sum travels with its gaps.
// bar:good
func Summarise(ids []string) Summary {
	var s Summary
	for _, id := range ids {
		v, abs := bureau.Raw(id)
		if abs != nil {
			s.Gaps = append(s.Gaps, abs)
			continue
		}
		s.Sum += v
	}
	return s
}

// A running Join goes out with the sum.
// bar:good
func Running(all []at.Outcome[int]) at.Outcome[int] {
	var gap *at.Abstention
	sum := 0
	for _, o := range all {
		if v, abs := o.Get(); abs != nil {
			gap = at.Join(gap, abs)
		} else {
			sum += v
		}
	}
	return at.Of(sum, gap)
}

// Independent items: each is acted on or recorded, and the count is only logged.
// bar:good
func Mail(ids []string, post func(string, int)) {
	skipped := 0
	for _, id := range ids {
		v, abs := bureau.Raw(id)
		if abs != nil {
			skipped++
			slog.Warn("not mailed", "why", abs)
			continue
		}
		post(id, v)
	}
	slog.Info("mailing done", "skipped", skipped)
}

// The count steers a branch that only abstains.
// bar:good
func Drain(ids []string, act func(int)) error {
	var open []*at.Abstention
	for _, id := range ids {
		if len(open) >= 20 {
			return at.New(at.Pending, "drain", "backlog", open...).Err()
		}
		v, abs := bureau.Raw(id)
		if abs != nil {
			open = append(open, abs)
			continue
		}
		act(v)
	}
	return at.Join(open...).Err()
}

// An empty collection guards the results beside it.
// bar:good
func Highest(ids []string) at.Outcome[int] {
	scores, gaps := bureau.Batch(ids)
	if len(gaps) != 0 {
		return at.Abstain[int](at.Join(gaps...))
	}
	return at.Known(slices.Max(scores))
}

// All makes the whole slice known or not.
// bar:good
func Median(ids []string) at.Outcome[int] {
	all := make([]at.Outcome[int], len(ids))
	for i, id := range ids {
		all[i] = bureau.Score(id)
	}
	scores, abs := at.All(all...).Get()
	if abs != nil {
		return at.Abstain[int](abs)
	}
	sort.Slice(scores, func(i, j int) bool { return scores[i] < scores[j] })
	return at.Known(scores[len(scores)/2])
}

// Carrying errors are collected, and their number is compared with zero.
// bar:good
func TotalLimit(ids []string) (int, error) {
	var failed []error
	total := 0
	for _, id := range ids {
		v, err := bureau.Limit(id)
		if err != nil {
			failed = append(failed, fmt.Errorf("%s: %w", id, err))
			continue
		}
		total += v
	}
	if len(failed) == 0 {
		return total, nil
	}
	return 0, errors.Join(failed...)
}

// The filter is on known values only; any abstention goes out.
// bar:good
func CountAbove(all map[string]at.Outcome[int], limit int) (int, *at.Abstention) {
	n := 0
	for o := range maps.Values(all) {
		v, abs := o.Get()
		if abs != nil {
			return 0, abs
		}
		if v <= limit {
			continue
		}
		n++
	}
	return n, nil
}
