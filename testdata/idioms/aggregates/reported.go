package aggregates

import (
	"log"
	"log/slog"
	"math"
	"slices"

	at "github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/bureau"
)

// The total skips an abstaining member.
// bar:bad accumulate
func (b *Book) Revalue() {
	var total float64
	for name, o := range b.Positions {
		v, abs := o.Get()
		if abs != nil {
			slog.Warn("unpriced", "position", name, "why", abs)
			continue
		}
		total += v
	}
	b.Total = total
}

// The maximum is over the known members only.
// bar:bad accumulate
func Best(ids []string) at.Outcome[int] {
	best := math.MinInt
	for v, abs := range bureau.Stream(ids) {
		if abs != nil {
			log.Print(abs)
		} else if v > best {
			best = v
		}
	}
	return at.Known(best)
}

// A generic filter keeps the known members.
// bar:bad accumulate
func knownOnly[T any](all []at.Outcome[T]) []T {
	out := make([]T, 0, len(all))
	for _, o := range all {
		if v, abs := o.Get(); abs == nil {
			out = append(out, v)
		}
	}
	return out
}

// The vote leaves out abstaining voters.
// bar:bad accumulate
func Majority(votes []at.Outcome[bool]) bool {
	yes := 0
	for i := range votes {
		v, abs := votes[i].Get()
		if abs != nil {
			log.Println(abs)
			continue
		}
		if v {
			yes++
		}
	}
	return yes*2 > len(votes)
}

// The gaps are collected, but the sum is returned without them.
// bar:bad accumulate
func Lenient(ids []string) at.Outcome[int] {
	var gaps []*at.Abstention
	sum := 0
	for _, id := range ids {
		v, abs := bureau.Raw(id)
		if abs != nil {
			gaps = append(gaps, abs)
			continue
		}
		sum += v
	}
	slog.Info("summed", "gaps", gaps)
	return at.Known(sum)
}

// Breaking out leaves a partial sum.
// bar:bad accumulate
func Prefix(rows [][]at.Outcome[int]) int {
	sum := 0
rows:
	for _, row := range rows {
		for _, cell := range row {
			v, abs := cell.Get()
			if abs != nil {
				log.Print(abs)
				break rows
			}
			sum += v
		}
	}
	return sum
}

// The mean skips carrying errors.
// bar:bad accumulate
func MeanLimit(ids []string) float64 {
	var sum, n float64
	for _, id := range ids {
		v, err := bureau.Limit(id)
		if err != nil {
			log.Print(err)
			continue
		}
		sum += float64(v)
		n++
	}
	return sum / n
}

// The results beside a slice of abstentions are used without it.
// bar:bad accumulate,compare,substitute
func Lowest(ids []string) int {
	scores, _ := bureau.Batch(ids)
	return slices.Min(scores)
}

// The number of abstentions is a magnitude.
// bar:bad penalty
func Surcharge(ids []string) (int, []*at.Abstention) {
	_, gaps := bureau.Batch(ids)
	return 25 * len(gaps), gaps
}

// An optional part is left out of the collection that is summed.
// bar:bad accumulate
func WithBonus(base float64, id string) float64 {
	parts := []float64{base}
	if v, abs := bureau.Income(id).Get(); abs == nil {
		parts = append(parts, v)
	} else {
		log.Print(abs)
	}
	total := 0.0
	for _, p := range parts {
		total += p
	}
	return total
}
