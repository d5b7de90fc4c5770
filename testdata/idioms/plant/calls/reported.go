// Package calls holds cases of its theme, set in a plant with sensors and carriers.
package calls

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"idioms/plant/kit"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Pool results are ignored.
// bar:bad discard
func PoolResultsAreIgnored(s kit.Sensors, ids []string) {
	pool(ids, func(k string) abstaintype.Outcome[int] { return s.Temp(k) })
}

// Struct around an outcome is ignored.
// bar:bad discard
func StructAroundAnOutcomeIsIgnored(s kit.Sensors, id string) {
	_ = toLine(s, id)
}

// Error through a transaction helper is flattened.
// bar:bad discard
func ErrorThroughATransactionHelperIsFlattened(s kit.Sensors, id string) error {
	if err := withTx(func() error { return kit.Check(s, id) }); err != nil {
		return errors.New("failed")
	}
	return nil
}

// Error through a transaction helper is counted.
// bar:bad penalty
func ErrorThroughATransactionHelperIsCounted(s kit.Sensors, d *kit.Device, id string) error {
	err := withTx(func() error { return kit.Check(s, id) })
	if err != nil {
		d.Faults++
	}
	return err
}

// Abstention of a filler is ignored.
// bar:bad discard
func AbstentionOfAFillerIsIgnored(s kit.Sensors) int {
	var v int
	fill(s, &v)
	return 1
}

// Helper defaults on any error.
// bar:bad substitute
func HelperDefaultsOnAnyError(s kit.Sensors, id string) int {
	return orDefault(kit.Temp(s, id))
}

// Helper drops the error.
// bar:bad substitute
func HelperDropsTheError(s kit.Sensors, id string) int {
	return first(kit.Temp(s, id))
}

// Error helper makes a Boolean.
// bar:bad coerce
func ErrorHelperMakesABoolean(s kit.Sensors, id string) bool {
	return okay(kit.Check(s, id))
}

// Helper counts any error.
// bar:bad penalty
func HelperCountsAnyError(s kit.Sensors, d *kit.Device, id string) error {
	err := kit.Check(s, id)
	count(d, err)
	return err
}

// Deferred helper clears the error.
// bar:bad discard
func DeferredHelperClearsTheError(s kit.Sensors, id string) (err error) {
	defer closeWith(&err)
	return kit.Check(s, id)
}

// Deferred helper counts through a pointer.
// bar:bad penalty
func DeferredHelperCountsThroughAPointer(s kit.Sensors, d *kit.Device, id string) (err error) {
	defer track(d, &err)
	return kit.Check(s, id)
}

// Deferred helper flattens through a pointer.
// bar:bad discard
func DeferredHelperFlattensThroughAPointer(s kit.Sensors, id string) (err error) {
	defer annotate(&err)
	return kit.Check(s, id)
}

// Responder logs but writes a stock body.
// bar:bad discard
func ResponderLogsButWritesAStockBody(s kit.Sensors, id string, rw http.ResponseWriter) {
	v, err := kit.Temp(s, id)
	if err != nil {
		respond(rw, err)
		return
	}
	fmt.Fprint(rw, v)
}

// Ternary helper defaults.
// bar:bad coerce,substitute
func TernaryHelperDefaults(s kit.Sensors, id string) int {
	v, abs := s.Temp(id).Get()
	return ternary(abs == nil, v, 20)
}

// Payload goes through identity.
// bar:bad arithmetic
func PayloadGoesThroughIdentity(s kit.Sensors, id string) int {
	v, _ := s.Temp(id).Get()
	p := v
	q := p
	return q * 2
}

// Payload goes to Ptr.
// bar:bad substitute
func PayloadGoesToPtr(s kit.Sensors, id string) *int {
	v, _ := s.Temp(id).Get()
	return kit.Ptr(v)
}

// Retry is two helpers deep.
// bar:bad redispatch
func RetryIsTwoHelpersDeep(ctx context.Context, c kit.Carrier, o kit.Order) error {
	return retryAll(func() error { return c.Ship(ctx, o) })
}

// Retrier method with a context.
// bar:bad redispatch
func RetrierMethodWithAContext(ctx context.Context, c kit.Carrier, o kit.Order) error {
	return retrier{3}.Do(ctx, func(ctx context.Context) error { return c.Ship(ctx, o) })
}

// Bound method is retried.
// bar:bad redispatch
func BoundMethodIsRetried(c kit.Carrier, o kit.Order) error {
	return kit.Again(2, job{c, o}.send)
}

// Factory closure is retried.
// bar:bad redispatch
func FactoryClosureIsRetried(c kit.Carrier, o kit.Order) error {
	return kit.Again(2, sender(c, o))
}

// Factory closure goes to the breaker.
// bar:bad penalty
func FactoryClosureGoesToTheBreaker(s kit.Sensors, cb *kit.Breaker) error {
	return cb.Do(checker(s))
}

// IsTimeout helper excuses nothing.
// bar:bad fabricate
func IsTimeoutHelperExcusesNothing(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		if isTimeout(err) {
			return abstaintype.Known(0)
		}
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	return abstaintype.Known(v)
}

// Timeout helper is asked first.
// bar:bad fabricate
func TimeoutHelperIsAskedFirst(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if isTimeout(err) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	return abstaintype.Known(v)
}

// Error is cleared before lifting.
// bar:bad fabricate
func ErrorIsClearedBeforeLifting(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		v, err = 20, nil
	}
	return lift(v, err)
}

// Error is cleared before Of.
// bar:bad fabricate
func ErrorIsClearedBeforeOf(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if errors.Is(err, context.DeadlineExceeded) {
		v, err = 20, nil
	}
	return abstaintype.Of(v, abstaintype.Wrap(err, abstaintype.Pending, "a", "b"))
}

// Payload and gap are sent apart.
// bar:bad substitute
func PayloadAndGapAreSentApart(s kit.Sensors, id string, out chan<- int, ch chan<- *abstaintype.Abstention) {
	v, abs := s.Temp(id).Get()
	out <- v
	ch <- abs
}

// One pair is wrong in a Sum.
// bar:bad substitute
func OnePairIsWrongInASum(s kit.Sensors, id string) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	_, gap := s.Load(id).Get()
	return abstaintype.Sum(abstaintype.Of(v, gap), abstaintype.Abstain[int](abs))
}

// Payload is Known in a literal beside its gap.
// bar:bad substitute
func PayloadIsKnownInALiteralBesideItsGap(s kit.Sensors, id string) struct {
	T abstaintype.Outcome[int]
	G *abstaintype.Abstention
} {
	v, abs := s.Temp(id).Get()
	return struct {
		T abstaintype.Outcome[int]
		G *abstaintype.Abstention
	}{abstaintype.Known(v), abs}
}

// Field of a row is doubled after a wrong test.
// bar:bad arithmetic
func FieldOfARowIsDoubledAfterAWrongTest(s kit.Sensors, id string) abstaintype.Outcome[int] {
	a, b := kit.RowOf(s, id), kit.RowOf(s, "ref")
	if a.Gap != nil {
		return abstaintype.Abstain[int](abstaintype.Join(a.Gap, b.Gap))
	}
	return abstaintype.Known(a.N - b.N)
}

// Row is defaulted.
// bar:bad substitute
func RowIsDefaulted(s kit.Sensors, id string) int {
	r := kit.RowOf(s, id)
	if r.Gap != nil {
		return 20
	}
	return r.N
}

// Outcome received in select is dropped.
// bar:bad discard
func OutcomeReceivedInSelectIsDropped(ctx context.Context, ch <-chan abstaintype.Outcome[int]) {
	select {
	case <-ch:
	case <-ctx.Done():
	}
}

// Booking from a goroutine is dropped.
// bar:bad discard
func BookingFromAGoroutineIsDropped(c kit.Carrier, o kit.Order) {
	go func() { c.Book(o) }()
}

// Logger with the gap is built but only the plain one logs.
// bar:bad discard
func LoggerWithTheGapIsBuiltButOnlyThePlainOneLogs(s kit.Sensors, id string, out chan<- int) {
	v, abs := s.Temp(id).Get()
	l := slog.With("gap", abs)
	if abs != nil {
		slog.Warn("skipped")
		return
	}
	l.Info("ok")
	out <- v
}

// Weight of the class from a duration.
// bar:bad launder
func WeightOfTheClassFromADuration(a *abstaintype.Abstention) float64 {
	return time.Since(a.Time()).Seconds()
}

// Named float from an abstention.
// bar:bad launder
func NamedFloatFromAnAbstention(a *abstaintype.Abstention) riskScore {
	if a.Has(abstaintype.Pending) {
		return 0.2
	}
	return 0.9
}

// Named int from an abstention.
// bar:bad launder
func NamedIntFromAnAbstention(a *abstaintype.Abstention) cents {
	if a.Has(abstaintype.Pending) {
		return 100
	}
	return 500
}

// Text is parsed as a time.
// bar:bad launder
func TextIsParsedAsATime(s kit.Sensors, id string) time.Time {
	t, _ := time.Parse(time.RFC3339, s.Zone(id).String())
	return t
}

// Text is decoded as JSON.
// bar:bad launder
func TextIsDecodedAsJSON(s kit.Sensors, id string) (n int) {
	_ = json.Unmarshal([]byte(s.Temp(id).String()), &n)
	return
}

// Text prefix is cut.
// bar:bad launder
func TextPrefixIsCut(s kit.Sensors, id string) bool {
	_, ok := strings.CutPrefix(s.Zone(id).String(), "eu")
	return ok
}

// Count of causes is charged.
// bar:bad penalty
func CountOfCausesIsCharged(s kit.Sensors, id string, out chan<- int) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		out <- 25 * len(abs.Causes())
	}
	return abs.Err()
}

// Count of gaps is subtracted from a field.
// bar:bad penalty
func CountOfGapsIsSubtractedFromAField(d *kit.Device) {
	d.Last -= len(d.Gaps)
}

// Count of gaps scales a field.
// bar:bad penalty
func CountOfGapsScalesAField(d *kit.Device) {
	d.Wear = d.Wear * float64(len(d.Gaps))
}

// Count of gaps is converted and subtracted.
// bar:bad penalty
func CountOfGapsIsConvertedAndSubtracted(d *kit.Device) {
	d.Wear -= 0.1 * float64(len(d.Gaps))
}

// Fold skips the missing.
// bar:bad accumulate
func FoldSkipsTheMissing(outs []abstaintype.Outcome[int]) int {
	return fold(outs, 0, func(t int, x abstaintype.Outcome[int]) int {
		v, abs := x.Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			return t
		}
		return t + v
	})
}

// Mapper keeps only successes.
// bar:bad accumulate,discard
func MapperKeepsOnlySuccesses(s kit.Sensors, ids []string) []int {
	return mapOK(ids, func(k string) (int, error) { return kit.Temp(s, k) })
}
