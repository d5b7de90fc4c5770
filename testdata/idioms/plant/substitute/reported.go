// Package substitute holds cases of its theme, set in a plant with sensors and carriers.
package substitute

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"idioms/plant/kit"
	"iter"
	"log/slog"
	"math"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Setter stores a default.
// bar:bad substitute
func SetterStoresADefault(s kit.Sensors, d *kit.Device, id string) error {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		d.Set(20)
		return abs.Err()
	}
	d.Set(v)
	return nil
}

// Default through an out pointer.
// bar:bad substitute
func DefaultThroughAnOutPointer(s kit.Sensors, id string, p *int) error {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		*p = 20
		return abs.Err()
	}
	*p = v
	return nil
}

// Default is appended to history.
// bar:bad substitute
func DefaultIsAppendedToHistory(s kit.Sensors, d *kit.Device, id string) error {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		d.Hist = append(d.Hist, 0)
		return abs.Err()
	}
	d.Hist = append(d.Hist, v)
	return nil
}

// Default goes in a sync Map.
// bar:bad substitute
func DefaultGoesInASyncMap(s kit.Sensors, d *kit.Device, id string) error {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		d.Memo.Store(id, 0)
		return abs.Err()
	}
	d.Memo.Store(id, v)
	return nil
}

// Default is yielded by an iterator.
// bar:bad substitute
func DefaultIsYieldedByAnIterator(s kit.Sensors, ids []string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, id := range ids {
			v, abs := s.Temp(id).Get()
			if abs != nil {
				slog.Warn("gap", "abstention", abs)
				v = 0
			}
			if !yield(v) {
				return
			}
		}
	}
}

// Same method with another id.
// bar:bad substitute
func SameMethodWithAnotherId(s kit.Sensors, id string) abstaintype.Outcome[int] {
	r := s.Temp(id)
	if kit.Missing(r) {
		return s.Temp("spare")
	}
	return r
}

// Same method on another receiver.
// bar:bad substitute
func SameMethodOnAnotherReceiver(s kit.Sensors, id string, spare kit.Sensors) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		return spare.Temp(id)
	}
	return abstaintype.Known(v)
}

// First known of several.
// bar:bad substitute
func FirstKnownOfSeveral(s kit.Sensors, ids []string) abstaintype.Outcome[int] {
	var last *abstaintype.Abstention
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs == nil {
			return abstaintype.Known(v)
		}
		slog.Warn("gap", "abstention", abs)
		last = abs
	}
	return abstaintype.Abstain[int](last)
}

// Default is given to a later call.
// bar:bad substitute
func DefaultIsGivenToALaterCall(ctx context.Context, s kit.Sensors, c kit.Carrier, id string) error {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		v = 1
	}
	return c.Ship(ctx, kit.Order{Try: v})
}

// Payload is logged beside nothing.
// bar:bad substitute
func PayloadIsLoggedBesideNothing(s kit.Sensors, id string) error {
	v, abs := s.Temp(id).Get()
	slog.Info("read", "v", v)
	return abs.Err()
}

// Payload is slept on.
// bar:bad substitute
func PayloadIsSleptOn(s kit.Sensors, id string) error {
	v, abs := abstaintype.Map(s.Temp(id), func(n int) time.Duration { return time.Duration(n) }).Get()
	time.Sleep(v)
	return abs.Err()
}

// Payload slice is ranged over.
// bar:bad substitute
func PayloadSliceIsRangedOver(s kit.Sensors, id string, out chan<- int) error {
	vs, abs := s.Series(id).Get()
	for _, x := range vs {
		out <- x
	}
	return abs.Err()
}

// Payload pointer is called.
// bar:bad substitute
func PayloadPointerIsCalled(s kit.Sensors, id string) error {
	p, abs := s.Spec(id).Get()
	p.Set(1)
	return abs.Err()
}

// Address of the payload escapes.
// bar:bad substitute
func AddressOfThePayloadEscapes(s kit.Sensors, id string) *int {
	v, _ := s.Temp(id).Get()
	return &v
}

// NaN stands in.
// bar:bad substitute
func NaNStandsIn(s kit.Sensors, id string) float64 {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		return math.NaN()
	}
	return float64(v)
}

// Stock text stands in.
// bar:bad substitute
func StockTextStandsIn(s kit.Sensors, id string) string {
	z, abs := s.Zone(id).Get()
	if abs != nil {
		return "n/a"
	}
	return z
}

// Result is stored before the error test.
// bar:bad substitute
func ResultIsStoredBeforeTheErrorTest(s kit.Sensors, d *kit.Device, id string) (err error) {
	d.Last, err = kit.Temp(s, id)
	return
}

// Recover sets a default.
// bar:bad substitute
func RecoverSetsADefault(s kit.Sensors, id string) (r int) {
	defer func() {
		if recover() != nil {
			r = 20
		}
	}()
	v, abs := s.Temp(id).Get()
	if abs != nil {
		panic(abs)
	}
	return v
}

// Abstention is set to nil.
// bar:bad substitute
func AbstentionIsSetToNil(s kit.Sensors, id string) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs.Has(abstaintype.Pending) {
		abs = nil
	}
	return abstaintype.Of(v, abs)
}

// Default beside nil under a class test.
// bar:bad substitute
func DefaultBesideNilUnderAClassTest(s kit.Sensors, id string) (int, error) {
	v, err := kit.Temp(s, id)
	if abstaintype.FromError(err).Has(abstaintype.Pending) {
		return 0, nil
	}
	return v, err
}

// Goto reaches a default.
// bar:bad substitute
func GotoReachesADefault(s kit.Sensors, id string) int {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		goto none
	}
	return v
none:
	return -1
}

// Payload is in Known beside its abstention.
// bar:bad substitute
func PayloadIsInKnownBesideItsAbstention(s kit.Sensors, id string) (abstaintype.Outcome[int], *abstaintype.Abstention) {
	v, abs := s.Temp(id).Get()
	return abstaintype.Known(v), abs
}

// Payload is stored by a setter.
// bar:bad substitute
func PayloadIsStoredByASetter(s kit.Sensors, d *kit.Device, id string) error {
	v, abs := s.Temp(id).Get()
	d.Set(v)
	return abs.Err()
}

// Payload is encoded.
// bar:bad substitute
func PayloadIsEncoded(s kit.Sensors, id string) ([]byte, error) {
	v, _ := s.Temp(id).Get()
	return json.Marshal(v)
}

// Payload is a SQL argument.
// bar:bad substitute
func PayloadIsASQLArgument(s kit.Sensors, id string, db *sql.DB) error {
	v, abs := s.Temp(id).Get()
	_, err := db.Exec("q", v)
	return errors.Join(err, abs.Err())
}

// Payload is boxed.
// bar:bad substitute
func PayloadIsBoxed(s kit.Sensors, id string) any {
	v, _ := s.Temp(id).Get()
	return v
}

// Length of a payload is returned.
// bar:bad substitute
func LengthOfAPayloadIsReturned(s kit.Sensors, id string) int {
	vs, _ := s.Series(id).Get()
	return len(vs)
}

// Payload is captured by a returned closure.
// bar:bad substitute
func PayloadIsCapturedByAReturnedClosure(s kit.Sensors, id string) func() int {
	v, _ := s.Temp(id).Get()
	return func() int { return v }
}

// Of with nil.
// bar:bad substitute
func OfWithNil(s kit.Sensors, id string) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	slog.Warn("gap", "abstention", abs)
	return abstaintype.Of(v, nil)
}

// Outcome field is defaulted.
// bar:bad substitute
func OutcomeFieldIsDefaulted(p *struct{ T abstaintype.Outcome[int] }) {
	if kit.Missing(p.T) {
		p.T = abstaintype.Known(20)
	}
}

// Slice member is defaulted.
// bar:bad substitute
func SliceMemberIsDefaulted(outs []abstaintype.Outcome[int]) {
	for i, x := range outs {
		if kit.Missing(x) {
			outs[i] = abstaintype.Known(0)
		}
	}
}

// Default struct is returned.
// bar:bad substitute
func DefaultStructIsReturned(s kit.Sensors, id string) kit.Order {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		return kit.Order{}
	}
	return kit.Order{Try: v}
}

// Fallback closure is called.
// bar:bad substitute
func FallbackClosureIsCalled(s kit.Sensors, id string, f func() abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	if r := s.Temp(id); !kit.Missing(r) {
		return r
	}
	return f()
}

// Poll ends in a default.
// bar:bad substitute
func PollEndsInADefault(s kit.Sensors, id string) int {
	for range 3 {
		if v, abs := s.Temp(id).Get(); abs == nil {
			return v
		}
	}
	return 20
}

// Default set in a callback.
// bar:bad substitute
func DefaultSetInACallback(s kit.Sensors, ids []string) int {
	r := 0
	kit.Each(ids[:1], func(k string) {
		v, abs := s.Temp(k).Get()
		if abs != nil {
			slog.Warn("gap", "abstention", abs)
			r = 20
			return
		}
		r = v
	})
	return r
}

// Default is cached then carried.
// bar:bad substitute
func DefaultIsCachedThenCarried(s kit.Sensors, d *kit.Device, id string) error {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		d.By[id] = 0
		return abs.Err()
	}
	d.By[id] = v
	return nil
}
