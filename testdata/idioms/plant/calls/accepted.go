package calls

import (
	"context"
	"errors"
	"idioms/plant/kit"
	"log"
	"log/slog"
	"slices"
	"sync"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Closure wraps an outcome in a struct.
// bar:good
func ClosureWrapsAnOutcomeInAStruct(s kit.Sensors, ids []string) []line {
	return pmap(ids, func(k string) line { return line{k, s.Temp(k)} })
}

// Closure wraps an outcome by key.
// bar:good
func ClosureWrapsAnOutcomeByKey(s kit.Sensors, ids []string) []line {
	return pmap(ids, func(k string) line { return line{ID: k, T: s.Temp(k)} })
}

// Wrapped lines are saved then returned.
// bar:good
func WrappedLinesAreSavedThenReturned(s kit.Sensors, ids []string) []line {
	r := pmap(ids, func(k string) line { return line{k, s.Temp(k)} })
	return r
}

// Closure returns the outcome to a mapper.
// bar:good
func ClosureReturnsTheOutcomeToAMapper(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	return abstaintype.Sum(pmap(ids, func(k string) abstaintype.Outcome[int] { return s.Temp(k) })...)
}

// Pool returns outcomes.
// bar:good
func PoolReturnsOutcomes(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	return abstaintype.Sum(pool(ids, func(k string) abstaintype.Outcome[int] { return s.Temp(k) })...)
}

// Pool returns structs around outcomes.
// bar:good
func PoolReturnsStructsAroundOutcomes(s kit.Sensors, ids []string) []line {
	return pool(ids, func(k string) line { return line{k, s.Temp(k)} })
}

// Pool returns carrying errors.
// bar:good
func PoolReturnsCarryingErrors(s kit.Sensors, ids []string) error {
	return errors.Join(pool(ids, func(k string) error { return kit.Check(s, k) })...)
}

// Error group carries.
// bar:good
func ErrorGroupCarries(s kit.Sensors, ids []string) error {
	var g group
	for _, id := range ids {
		g.Go(func() error { return kit.Check(s, id) })
	}
	return g.Wait()
}

// Captured payload is guarded by the helper error.
// bar:good
func CapturedPayloadIsGuardedByTheHelperError(s kit.Sensors, id string) (int, error) {
	var v int
	if err := withTx(func() (e error) { v, e = kit.Temp(s, id); return }); err != nil {
		return 0, err
	}
	return v * 2, nil
}

// Error helper guards.
// bar:good
func ErrorHelperGuards(s kit.Sensors, id string) (int, error) {
	v, err := kit.Temp(s, id)
	if !okay(err) {
		return 0, err
	}
	return v * 2, nil
}

// NotFound helper excuses.
// bar:good
func NotFoundHelperExcuses(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		if notFound(err) {
			return abstaintype.Known(0)
		}
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	return abstaintype.Known(v)
}

// First error is kept in a parallel sum.
// bar:good
func FirstErrorIsKeptInAParallelSum(s kit.Sensors, ids []string) (int, error) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	var e1 error
	t := 0
	for _, id := range ids {
		wg.Go(func() {
			v, err := kit.Temp(s, id)
			mu.Lock()
			defer mu.Unlock()
			if err != nil {
				log.Print(err)
				if e1 == nil {
					e1 = err
				}
				return
			}
			t += v
		})
	}
	wg.Wait()
	if e1 != nil {
		return 0, e1
	}
	return t, nil
}

// Last gap is kept and guards.
// bar:good
func LastGapIsKeptAndGuards(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var g *abstaintype.Abstention
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			g = abs
			continue
		}
		t += v
	}
	if g != nil {
		return abstaintype.Abstain[int](g)
	}
	return abstaintype.Known(t)
}

// A flag and the joined gap guard.
// bar:good
func AFlagAndTheJoinedGapGuard(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var g *abstaintype.Abstention
	bad := false
	t := 0
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			bad = true
			g = abstaintype.Join(g, abs)
			continue
		}
		t += v
	}
	if bad {
		return abstaintype.Abstain[int](g)
	}
	return abstaintype.Known(t)
}

// Stage of a parameter only steers.
// bar:good
func StageOfAParameterOnlySteers(a *abstaintype.Abstention) {
	if a.Stage() == "x" {
		log.Print(a)
	}
}

// Parameter stage picks how another is carried.
// bar:good
func ParameterStagePicksHowAnotherIsCarried(s kit.Sensors, id string, a *abstaintype.Abstention) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs != nil && abs.Stage() == a.Stage() {
		return abstaintype.Abstain[int](abs.Through("same"))
	}
	return abstaintype.Of(v, abs)
}

// Mapper appends.
// bar:good
func MapperAppends(s kit.Sensors, ids []string) []abstaintype.Outcome[int] {
	return mapAppend(ids, func(k string) abstaintype.Outcome[int] { return s.Temp(k) })
}

// Mapper is given a method value.
// bar:good
func MapperIsGivenAMethodValue(s kit.Sensors, ids []string) []abstaintype.Outcome[int] {
	return pmap(ids, s.Temp)
}

// Plain mapper indexes.
// bar:good
func PlainMapperIndexes(s kit.Sensors, ids []string) []abstaintype.Outcome[int] {
	return mapPlain(ids, func(k string) abstaintype.Outcome[int] { return s.Temp(k) })
}

// Mapper fills a map.
// bar:good
func MapperFillsAMap(s kit.Sensors, ids []string) map[string]abstaintype.Outcome[int] {
	return byKey(ids, func(k string) abstaintype.Outcome[int] { return s.Temp(k) })
}

// Future sends the outcome.
// bar:good
func FutureSendsTheOutcome(s kit.Sensors, id string) abstaintype.Outcome[int] {
	return <-async(func() abstaintype.Outcome[int] { return s.Temp(id) })
}

// Timer returns the outcome.
// bar:good
func TimerReturnsTheOutcome(s kit.Sensors, id string) abstaintype.Outcome[int] {
	return timed(func() abstaintype.Outcome[int] { return s.Temp(id) })
}

// Memo stores the outcome.
// bar:good
func MemoStoresTheOutcome(s kit.Sensors, id string, m map[string]abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	return memo(m, id, func() abstaintype.Outcome[int] { return s.Temp(id) })
}

// Iterator mapper yields the outcome.
// bar:good
func IteratorMapperYieldsTheOutcome(s kit.Sensors, ids []string) []abstaintype.Outcome[int] {
	return slices.Collect(mapSeq(slices.Values(ids), func(k string) abstaintype.Outcome[int] { return s.Temp(k) }))
}

// Fold sums outcomes.
// bar:good
func FoldSumsOutcomes(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	return fold(ids, abstaintype.Known(0), func(t abstaintype.Outcome[int], k string) abstaintype.Outcome[int] {
		return abstaintype.Sum(t, s.Temp(k))
	})
}

// Mapper stops at the first error.
// bar:good
func MapperStopsAtTheFirstError(s kit.Sensors, ids []string) ([]int, error) {
	return mapErr(ids, func(k string) (int, error) { return kit.Temp(s, k) })
}

// OnceValue keeps the outcome.
// bar:good
func OnceValueKeepsTheOutcome(s kit.Sensors, id string) abstaintype.Outcome[int] {
	return sync.OnceValue(func() abstaintype.Outcome[int] { return s.Temp(id) })()
}
