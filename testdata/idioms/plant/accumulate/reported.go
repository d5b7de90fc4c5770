// Package accumulate holds cases of its theme, set in a plant with sensors and carriers.
package accumulate

import (
	"context"
	"encoding/json"
	"errors"
	"idioms/plant/kit"
	"iter"
	"log"
	"log/slog"
	"maps"
	"math"
	"net/http"
	"slices"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Sum in an iterator over errors.
// bar:bad accumulate
func SumInAnIteratorOverErrors(s kit.Sensors, ids []string) int {
	t := 0
	for v, err := range kit.Stream(s, ids) {
		if err != nil {
			log.Print(err)
			continue
		}
		t += v
	}
	return t
}

// Sum in a callback.
// bar:bad accumulate
func SumInACallback(s kit.Sensors, ids []string) int {
	t := 0
	kit.Each(ids, func(k string) {
		v, abs := s.Temp(k).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			return
		}
		t += v
	})
	return t
}

// Sum in a field.
// bar:bad accumulate
func SumInAField(s kit.Sensors, d *kit.Device, ids []string) {
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		d.Last += v
	}
}

// Sum through a method.
// bar:bad accumulate
func SumThroughAMethod(s kit.Sensors, ids []string) int {
	var t kit.Device
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		t.Add(v)
	}
	return t.Last
}

// Minimum by comparison.
// bar:bad accumulate
func MinimumByComparison(s kit.Sensors, ids []string) int {
	lo := math.MaxInt
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		if v < lo {
			lo = v
		}
	}
	return lo
}

// Argmax skips the missing.
// bar:bad accumulate
func ArgmaxSkipsTheMissing(s kit.Sensors, ids []string) string {
	best, hi := "", 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		if v > hi {
			best, hi = id, v
		}
	}
	return best
}

// Filtered map.
// bar:bad accumulate
func FilteredMap(s kit.Sensors, ids []string) map[string]int {
	m := map[string]int{}
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		m[id] = v
	}
	return m
}

// Unanimous vote skips the missing.
// bar:bad accumulate,coerce
func UnanimousVoteSkipsTheMissing(s kit.Sensors, ids []string) bool {
	all := true
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		all = all && v < 90
	}
	return all
}

// Any vote skips the missing.
// bar:bad accumulate,coerce
func AnyVoteSkipsTheMissing(s kit.Sensors, ids []string) abstaintype.Outcome[bool] {
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		if v > 90 {
			return abstaintype.Known(true)
		}
	}
	return abstaintype.Known(false)
}

// Two terms without a loop.
// bar:bad accumulate
func TwoTermsWithoutALoop(s kit.Sensors, d *kit.Device, id string) int {
	t := 0
	if v, abs := s.Temp(id).Get(); abs == nil {
		t += v
	} else {
		slog.Warn("gap", "abstention", abs)
	}
	return t + d.Last
}

// Partial sum steers an action.
// bar:bad accumulate
func PartialSumSteersAnAction(s kit.Sensors, ids []string, out chan<- int) {
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		t += v
	}
	if t > 90 {
		out <- 1
	}
}

// One gap is tolerated.
// bar:bad accumulate
func OneGapIsTolerated(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var gs []*abstaintype.Abstention
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			gs = append(gs, abs)
			continue
		}
		t += v
	}
	if len(gs) > 1 {
		return abstaintype.Abstain[int](abstaintype.Join(gs...))
	}
	return abstaintype.Known(t)
}

// Only pending gaps are collected.
// bar:bad accumulate
func OnlyPendingGapsAreCollected(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var gs []*abstaintype.Abstention
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			if abs.Has(abstaintype.Pending) {
				gs = append(gs, abs)
			} else {
				slog.Warn("gap", "abstention", abs)
			}
			continue
		}
		t += v
	}
	return abstaintype.Of(t, abstaintype.Join(gs...))
}

// Gaps are cleared before the test.
// bar:bad accumulate
func GapsAreClearedBeforeTheTest(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var gs []*abstaintype.Abstention
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			gs = append(gs, abs)
			continue
		}
		gs = gs[:0]
		t += v
	}
	return abstaintype.Of(t, abstaintype.Join(gs...))
}

// Gaps parked elsewhere and the sum known.
// bar:bad accumulate
func GapsParkedElsewhereAndTheSumKnown(s kit.Sensors, d *kit.Device, ids []string) abstaintype.Outcome[int] {
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			d.Park(abs)
			continue
		}
		t += v
	}
	return abstaintype.Known(t)
}

// Product in a map of outcomes.
// bar:bad accumulate
func ProductInAMapOfOutcomes(m map[string]abstaintype.Outcome[int]) int {
	p := 1
	for _, x := range m {
		if v, abs := x.Get(); abs == nil {
			p *= v
		}
	}
	return p
}

// Maps DeleteFunc filters.
// bar:bad accumulate
func MapsDeleteFuncFilters(m map[string]abstaintype.Outcome[int]) map[string]abstaintype.Outcome[int] {
	maps.DeleteFunc(m, func(_ string, x abstaintype.Outcome[int]) bool { return kit.Missing(x) })
	return m
}

// Slots are left at zero.
// bar:bad accumulate,substitute
func SlotsAreLeftAtZero(outs []abstaintype.Outcome[int]) []int {
	r := make([]int, len(outs))
	for i, x := range outs {
		v, abs := x.Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		r[i] = v
	}
	return r
}

// Sentinels are skipped in a count.
// bar:bad accumulate
func SentinelsAreSkippedInACount(lvs []kit.Level) int {
	n := 0
	for _, l := range lvs {
		if l == kit.Unread {
			continue
		}
		if l == kit.High {
			n++
		}
	}
	return n
}

// Declared readings are skipped in a mean.
// bar:bad accumulate
func DeclaredReadingsAreSkippedInAMean(rds []kit.Reading) int {
	t := 0
	for _, r := range rds {
		if r.OK {
			t += r.N
		}
	}
	return t / len(rds)
}

// Labelled continue skips a row.
// bar:bad accumulate
func LabelledContinueSkipsARow(s kit.Sensors, ids []string) int {
	t := 0
rows:
	for range 3 {
		for _, id := range ids {
			v, abs := s.Temp(id).Get()
			if abs != nil {
				slog.Warn("gap", "abstention", abs)
				continue rows
			}
			t += v
		}
	}
	return t
}

// Workers send only known values.
// bar:bad accumulate
func WorkersSendOnlyKnownValues(s kit.Sensors, ids []string) int {
	ch := make(chan int, len(ids))
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		ch <- v
	}
	close(ch)
	t := 0
	for x := range ch {
		t += x
	}
	return t
}

// Partial sum beside a nil error.
// bar:bad accumulate
func PartialSumBesideANilError(s kit.Sensors, ids []string) (int, error) {
	t := 0
	for _, id := range ids {
		v, err := s.Probe(id)
		if err != nil {
			log.Print(err)
			continue
		}
		t += v
	}
	return t, nil
}

// Unguarded terms are summed.
// bar:bad arithmetic
func UnguardedTermsAreSummed(outs []abstaintype.Outcome[int]) int {
	t := 0
	for _, x := range outs {
		v, _ := x.Get()
		t += v
	}
	return t
}

// Gap is reset after a known member.
// bar:bad accumulate
func GapIsResetAfterAKnownMember(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var g *abstaintype.Abstention
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			g = abs
			continue
		}
		g = nil
		t += v
	}
	return abstaintype.Of(t, g)
}

// Gaps are reset for each group.
// bar:bad accumulate
func GapsAreResetForEachGroup(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var gs []*abstaintype.Abstention
	t := 0
	for range 3 {
		gs = nil
		for _, id := range ids {
			v, abs := s.Temp(id).Get()
			if abs != nil {
				slog.Warn("gap", "abstention", abs)
				gs = append(gs, abs)
				continue
			}
			t += v
		}
	}
	return abstaintype.Of(t, abstaintype.Join(gs...))
}

// Generic filter with a closure.
// bar:bad accumulate,coerce
func GenericFilterWithAClosure(outs []abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	return abstaintype.Sum(keep(outs, func(x abstaintype.Outcome[int]) bool { return !kit.Missing(x) })...)
}

// Filter in place by append.
// bar:bad accumulate
func FilterInPlaceByAppend(outs []abstaintype.Outcome[int]) []abstaintype.Outcome[int] {
	r := outs[:0]
	for _, x := range outs {
		if !kit.Missing(x) {
			r = append(r, x)
		}
	}
	return r
}

// Slices Delete drops the missing.
// bar:bad accumulate
func SlicesDeleteDropsTheMissing(outs []abstaintype.Outcome[int]) []abstaintype.Outcome[int] {
	for i := len(outs) - 1; i >= 0; i-- {
		if kit.Missing(outs[i]) {
			outs = slices.Delete(outs, i, i+1)
		}
	}
	return outs
}

// Delete drops the missing from a map.
// bar:bad accumulate
func DeleteDropsTheMissingFromAMap(m map[string]abstaintype.Outcome[int]) map[string]abstaintype.Outcome[int] {
	for k, x := range m {
		if kit.Missing(x) {
			delete(m, k)
		}
	}
	return m
}

// Indexed fill with a cursor.
// bar:bad accumulate
func IndexedFillWithACursor(s kit.Sensors, ids []string) []int {
	r := make([]int, len(ids))
	n := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		r[n] = v
		n++
	}
	return r[:n]
}

// Histogram skips the missing.
// bar:bad accumulate
func HistogramSkipsTheMissing(s kit.Sensors, ids []string) [10]int {
	var h [10]int
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		h[v/10]++
	}
	return h
}

// Set of hot ids.
// bar:bad accumulate
func SetOfHotIds(s kit.Sensors, ids []string) map[string]bool {
	m := map[string]bool{}
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		if v > 9 {
			m[id] = true
		}
	}
	return m
}

// Sum through a local closure.
// bar:bad accumulate
func SumThroughALocalClosure(s kit.Sensors, ids []string) int {
	t := 0
	add := func(n int) { t += n }
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		add(v)
	}
	return t
}

// Sum through math Max.
// bar:bad accumulate
func SumThroughMathMax(s kit.Sensors, ids []string) float64 {
	hi := 0.0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		hi = math.Max(hi, float64(v))
	}
	return hi
}

// Sum of outcomes by Map2.
// bar:bad accumulate
func SumOfOutcomesByMap2(outs []abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	t := abstaintype.Known(0)
	for _, x := range outs {
		if kit.Missing(x) {
			log.Print(x)
			continue
		}
		t = abstaintype.Sum(t, x)
	}
	return t
}

// Sum in a struct result.
// bar:bad accumulate
func SumInAStructResult(s kit.Sensors, ids []string) kit.Order {
	var r kit.Order
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		r.Try += v
	}
	return r
}

// Partial sum is handed to an effect.
// bar:bad accumulate
func PartialSumIsHandedToAnEffect(ctx context.Context, s kit.Sensors, c kit.Carrier, ids []string) error {
	t := 0
	var g *abstaintype.Abstention
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			g = abstaintype.Join(g, abs)
			continue
		}
		t += v
	}
	return errors.Join(c.Ship(ctx, kit.Order{Try: t}), g.Err())
}

// Partial sum leaves with another abstention.
// bar:bad accumulate
func PartialSumLeavesWithAnotherAbstention(s kit.Sensors, d *kit.Device, ids []string) abstaintype.Outcome[int] {
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		t += v
	}
	return abstaintype.Of(t, d.Gap)
}

// Rows with gaps are skipped.
// bar:bad accumulate
func RowsWithGapsAreSkipped(s kit.Sensors, ids []string) int {
	t := 0
	for _, id := range ids {
		r := kit.RowOf(s, id)
		if r.Gap != nil {
			log.Print(r.Gap)
			continue
		}
		t += r.N
	}
	return t
}

// Pull iterator skips.
// bar:bad accumulate
func PullIteratorSkips(outs []abstaintype.Outcome[int]) int {
	next, stop := iter.Pull(slices.Values(outs))
	defer stop()
	t := 0
	for x, more := next(); more; x, more = next() {
		if v, abs := x.Get(); abs == nil {
			t += v
		}
	}
	return t
}

// Weighted factors without a loop.
// bar:bad accumulate
func WeightedFactorsWithoutALoop(s kit.Sensors, id string) abstaintype.Outcome[int] {
	t, n := 0, 0
	v, abs := s.Temp(id).Get()
	if abs == nil {
		t += v
		n++
	} else {
		slog.Warn("gap", "abstention", abs)
	}
	return abstaintype.Known(t / max(n, 1))
}

// Two accumulators are one fault.
// bar:bad accumulate
func TwoAccumulatorsAreOneFault(s kit.Sensors, ids []string) (int, int) {
	lo, hi := 99, 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		lo, hi = min(lo, v), max(hi, v)
	}
	return lo, hi
}

// Quorum of known votes.
// bar:bad accumulate
func QuorumOfKnownVotes(s kit.Sensors, ids []string) abstaintype.Outcome[bool] {
	n := 0
	for _, id := range ids {
		y, abs := s.Open(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
		} else if y {
			n++
		}
	}
	return abstaintype.AtLeast(abstaintype.Known(n), 2)
}

// Partial sum goes in a response.
// bar:bad accumulate
func PartialSumGoesInAResponse(s kit.Sensors, ids []string, rw http.ResponseWriter) {
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			continue
		}
		t += v
	}
	_ = json.NewEncoder(rw).Encode(t)
}
