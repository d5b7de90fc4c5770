// Package penalty holds cases of its theme, set in a plant with sensors and carriers.
package penalty

import (
	"context"
	"errors"
	"idioms/plant/kit"
	"log"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Counter through a pointer helper.
// bar:bad penalty
func CounterThroughAPointerHelper(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		tally(&d.Faults)
	}
	return abs.Err()
}

// Counter is spelt out.
// bar:bad penalty
func CounterIsSpeltOut(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		d.Faults = d.Faults + 1
	}
	return abs.Err()
}

// Counter goes through a local.
// bar:bad penalty
func CounterGoesThroughALocal(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		n := d.By[id]
		d.By[id] = n + 1
	}
	return abs.Err()
}

// Score is floored with max.
// bar:bad penalty
func ScoreIsFlooredWithMax(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		d.Wear = max(0, d.Wear-0.1)
	}
	return abs.Err()
}

// Atomic store of a load.
// bar:bad penalty
func AtomicStoreOfALoad(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		d.Hits.Store(d.Hits.Load() + 1)
	}
	return abs.Err()
}

// Deferred adverse call.
// bar:bad penalty
func DeferredAdverseCall(s kit.Sensors, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		defer kit.Recall(id)
	}
	return abs.Err()
}

// Adverse call in a goroutine.
// bar:bad penalty
func AdverseCallInAGoroutine(s kit.Sensors, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		go kit.Recall(id)
	}
	return abs.Err()
}

// Adverse function is handed to each.
// bar:bad penalty
func AdverseFunctionIsHandedToEach(s kit.Sensors, id string, ids []string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		kit.Each(ids, kit.Recall)
	}
	return abs.Err()
}

// Saved flag across a defer.
// bar:bad penalty
func SavedFlagAcrossADefer(s kit.Sensors, d *kit.Device, id string, out chan<- int) error {
	ok := false
	defer func() {
		if !ok {
			d.Faults++
		}
	}()
	v, abs := s.Temp(id).Get()
	if abs != nil {
		return abs.Err()
	}
	ok = true
	out <- v
	return nil
}

// Adverse constant from a helper.
// bar:bad penalty
func AdverseConstantFromAHelper(s kit.Sensors, id string) (kit.Verdict, error) {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		return kit.Worst(), abs.Err()
	}
	return kit.Pass, nil
}

// Adverse constant is the initial value.
// bar:bad penalty
func AdverseConstantIsTheInitialValue(s kit.Sensors, id string) (kit.Verdict, error) {
	r := kit.Scrap
	v, abs := s.Temp(id).Get()
	if abs == nil && v < 90 {
		r = kit.Pass
	}
	return r, abs.Err()
}

// Adverse error is joined.
// bar:bad penalty
func AdverseErrorIsJoined(s kit.Sensors, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		return errors.Join(kit.ErrDenied, abs.Err())
	}
	return nil
}

// Adverse error replaces it.
// bar:bad penalty
func AdverseErrorReplacesIt(s kit.Sensors, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		return kit.ErrDenied
	}
	return nil
}

// Adverse field in a literal.
// bar:bad penalty
func AdverseFieldInALiteral(s kit.Sensors, d *kit.Device, id string) *kit.Device {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		return &kit.Device{Gap: abs, Locked: true}
	}
	return d
}

// Presence is written to an adverse field.
// bar:bad penalty
func PresenceIsWrittenToAnAdverseField(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	d.Locked = abs != nil
	return abs.Err()
}

// Error is handed to an observer.
// bar:bad penalty
func ErrorIsHandedToAnObserver(s kit.Sensors, id string, cb *kit.Breaker) error {
	err := kit.Check(s, id)
	cb.Observe(err)
	return err
}

// Generic wrapper of a breaker.
// bar:bad penalty
func GenericWrapperOfABreaker(s kit.Sensors, id string, cb *kit.Breaker) (int, error) {
	return kit.Guarded(cb, func() (int, error) { return s.Probe(id) })
}

// Breaker inside a retry.
// bar:bad penalty
func BreakerInsideARetry(s kit.Sensors, id string, cb *kit.Breaker) error {
	return kit.Again(2, func() error { return cb.Do(func() error { return kit.Check(s, id) }) })
}

// Count of gaps is added to a score.
// bar:bad penalty
func CountOfGapsIsAddedToAScore(d *kit.Device) {
	d.Wear -= float64(len(d.Gaps))
}

// Local count of gaps sets a price.
// bar:bad penalty
func LocalCountOfGapsSetsAPrice(outs []abstaintype.Outcome[int]) int {
	n := 0
	for _, x := range outs {
		if _, abs := x.Get(); abs != nil {
			slog.Warn("gap", "abstention", abs)
			n++
		}
	}
	return 100 + 5*n
}

// Count of gaps steers a recall.
// bar:bad penalty
func CountOfGapsSteersARecall(d *kit.Device, id string) {
	if len(d.Gaps) >= 3 {
		kit.Recall(id)
	}
}

// Counter in the default of a switch.
// bar:bad penalty
func CounterInTheDefaultOfASwitch(s kit.Sensors, d *kit.Device, id string) error {
	err := kit.Check(s, id)
	switch {
	case err == nil:
	case errors.Is(err, kit.ErrOther):
	default:
		d.Faults++
	}
	return err
}

// Fallthrough reaches the recall.
// bar:bad penalty
func FallthroughReachesTheRecall(s kit.Sensors, id string) error {
	v, abs := s.Temp(id).Get()
	switch {
	case abs != nil:
		slog.Warn("gap", "abstention", abs)
		fallthrough
	case v > 90:
		kit.Recall(id)
	}
	return abs.Err()
}

// Counter and default are one fault.
// bar:bad penalty
func CounterAndDefaultAreOneFault(s kit.Sensors, d *kit.Device, id string) int {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		d.Faults++
		return 0
	}
	return v
}

// Captured counter outlives the closure.
// bar:bad penalty
func CapturedCounterOutlivesTheClosure(s kit.Sensors, id string, out chan<- int) func() error {
	n := 0
	return func() error {
		_, abs := s.Temp(id).Get()
		if abs != nil {
			n++
		}
		out <- n
		return abs.Err()
	}
}

// Polling ends in a recall.
// bar:bad penalty
func PollingEndsInARecall(s kit.Sensors, id string) error {
	var last *abstaintype.Abstention
	for range 3 {
		if _, last = s.Temp(id).Get(); last == nil {
			return nil
		}
	}
	kit.Recall(id)
	return last.Err()
}

// Sentinel gets a strike.
// bar:bad penalty
func SentinelGetsAStrike(d *kit.Device, id string) kit.Level {
	l := d.LevelOf(id)
	if l == kit.Unread {
		d.Bump()
	}
	return l
}

// Declared value gets a recall.
// bar:bad penalty
func DeclaredValueGetsARecall(id string, rd kit.Reading) error {
	if !rd.OK {
		kit.Recall(id)
		return kit.ErrOther
	}
	return nil
}

// Class test leads to a counter.
// bar:bad penalty
func ClassTestLeadsToACounter(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	if abs.Has(abstaintype.Unknown) {
		d.Faults++
	}
	return abs.Err()
}

// Method value bumps.
// bar:bad penalty
func MethodValueBumps(s kit.Sensors, d *kit.Device, id string) error {
	bump := d.Bump
	err := kit.Check(s, id)
	if err != nil {
		bump()
	}
	return err
}

// Count of a gap field is returned as risk.
// bar:bad penalty
func CountOfAGapFieldIsReturnedAsRisk(d *kit.Device) float64 {
	return 0.1 * float64(len(d.Gaps))
}

// Count of a gap field is stored.
// bar:bad penalty
func CountOfAGapFieldIsStored(d *kit.Device) {
	d.Faults = len(d.Gaps)
}

// Count of gap parameter lowers a score.
// bar:bad penalty
func CountOfGapParameterLowersAScore(d *kit.Device, gs []*abstaintype.Abstention) {
	d.Wear -= float64(len(gs))
}

// Count of origins lowers a score.
// bar:bad penalty
func CountOfOriginsLowersAScore(s kit.Sensors, d *kit.Device, id string) error {
	_, abs := s.Temp(id).Get()
	d.Faults += len(abs.Origins())
	return abs.Err()
}

// Count of carrying errors is stored.
// bar:bad penalty
func CountOfCarryingErrorsIsStored(s kit.Sensors, d *kit.Device, ids []string) error {
	var errs []error
	for _, id := range ids {
		if err := kit.Check(s, id); err != nil {
			errs = append(errs, err)
		}
	}
	d.Faults += len(errs)
	return errors.Join(errs...)
}

// One strike for each gap.
// bar:bad penalty
func OneStrikeForEachGap(d *kit.Device) {
	for range d.Gaps {
		d.Faults++
	}
}

// Each collected gap is recalled.
// bar:bad penalty
func EachCollectedGapIsRecalled(s kit.Sensors, ids []string) error {
	var gs []*abstaintype.Abstention
	for _, id := range ids {
		if _, abs := s.Temp(id).Get(); abs != nil {
			gs = append(gs, abs)
		}
	}
	for _, g := range gs {
		kit.Recall(g.Subject())
	}
	return abstaintype.Join(gs...).Err()
}

// Ids of the missing are recalled later.
// bar:bad penalty
func IdsOfTheMissingAreRecalledLater(s kit.Sensors, ids []string) {
	var bad []string
	for _, id := range ids {
		if _, abs := s.Temp(id).Get(); abs != nil {
			slog.Warn("gap", "abstention", abs)
			bad = append(bad, id)
		}
	}
	for _, b := range bad {
		kit.Recall(b)
	}
}

// Delta is chosen on the path.
// bar:bad penalty
func DeltaIsChosenOnThePath(s kit.Sensors, d *kit.Device, id string) error {
	n := 0
	_, abs := s.Temp(id).Get()
	if abs != nil {
		n = 1
	}
	d.Faults += n
	return abs.Err()
}

// Action is chosen on the path.
// bar:bad penalty
func ActionIsChosenOnThePath(s kit.Sensors, id string) error {
	act := func(string) {}
	_, abs := s.Temp(id).Get()
	if abs != nil {
		act = kit.Recall
	}
	act(id)
	return abs.Err()
}

// Deferred observer through a closure.
// bar:bad penalty
func DeferredObserverThroughAClosure(s kit.Sensors, id string, cb *kit.Breaker) (err error) {
	defer func() { cb.Observe(err) }()
	return kit.Check(s, id)
}

// Breaker is given a named closure.
// bar:bad penalty
func BreakerIsGivenANamedClosure(s kit.Sensors, id string, cb *kit.Breaker) error {
	op := func() error { return kit.Check(s, id) }
	return cb.Do(op)
}

// Breaker is given a method value.
// bar:bad penalty
func BreakerIsGivenAMethodValue(s kit.Sensors, cb *kit.Breaker) error {
	return cb.Do(probe{s}.run)
}

// Map of structs is updated.
// bar:bad penalty
func MapOfStructsIsUpdated(s kit.Sensors, id string, m map[string]kit.Order) error {
	err := kit.Check(s, id)
	if err != nil {
		e := m[id]
		e.Try++
		m[id] = e
	}
	return err
}

// Old atomic function.
// bar:bad penalty
func OldAtomicFunction(s kit.Sensors, id string, n *int64) error {
	err := kit.Check(s, id)
	if err != nil {
		atomic.AddInt64(n, 1)
	}
	return err
}

// Adverse constant is sent.
// bar:bad penalty
func AdverseConstantIsSent(s kit.Sensors, id string, ch chan<- kit.Verdict) error {
	err := kit.Check(s, id)
	if err != nil {
		ch <- kit.Scrap
	}
	return err
}

// Adverse constant is an argument.
// bar:bad penalty
func AdverseConstantIsAnArgument(s kit.Sensors, id string, f func(kit.Verdict)) error {
	err := kit.Check(s, id)
	if err != nil {
		f(kit.Scrap)
	}
	return err
}

// Adverse constant in Known.
// bar:bad penalty
func AdverseConstantInKnown(s kit.Sensors, id string) abstaintype.Outcome[kit.Verdict] {
	if kit.Missing(s.Temp(id)) {
		return abstaintype.Known(kit.Scrap)
	}
	return abstaintype.Known(kit.Pass)
}

// Recall after the stream breaks.
// bar:bad penalty
func RecallAfterTheStreamBreaks(s kit.Sensors, ids []string) {
	for _, err := range kit.Stream(s, ids) {
		if err != nil {
			log.Print(err)
			kit.Recall("x")
			break
		}
	}
}

// Recall in Once.
// bar:bad penalty
func RecallInOnce(s kit.Sensors, id string, once *sync.Once) error {
	err := kit.Check(s, id)
	if err != nil {
		once.Do(func() { kit.Recall(id) })
	}
	return err
}

// Errors Is on another error then the rest.
// bar:bad penalty
func ErrorsIsOnAnotherErrorThenTheRest(s kit.Sensors, d *kit.Device, id string) error {
	err := kit.Check(s, id)
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	d.Bump()
	return err
}

// Two counters are one fault.
// bar:bad penalty
func TwoCountersAreOneFault(s kit.Sensors, d *kit.Device, id string) error {
	err := kit.Check(s, id)
	if err != nil {
		d.Faults++
		d.Hits.Add(1)
		kit.Recall(id)
	}
	return err
}

// Unguarded payload then recall on a test.
// bar:bad penalty
func UnguardedPayloadThenRecallOnATest(s kit.Sensors, d *kit.Device, id string, flag bool) error {
	_, abs := s.Temp(id).Get()
	for abs != nil && flag {
		d.Faults++
		_, abs = s.Temp(id).Get()
	}
	return abs.Err()
}
