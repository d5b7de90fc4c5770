// Package discard holds cases of its theme, set in a plant with sensors and carriers.
package discard

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"idioms/plant/kit"
	"io"
	"log"
	"log/slog"
	"net/http"
	"os"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Go statement drops an outcome.
// bar:bad discard
func GoStatementDropsAnOutcome(s kit.Sensors, id string) {
	go s.Temp(id)
}

// Error is overwritten.
// bar:bad discard
func ErrorIsOverwritten(s kit.Sensors, id string) error {
	err := kit.Check(s, id)
	err = os.Remove(id)
	return err
}

// Error is shadowed.
// bar:bad discard
func ErrorIsShadowed(s kit.Sensors, id string, flag bool) (err error) {
	if flag {
		err := kit.Check(s, id)
		if err != nil {
			log.Print("failed")
		}
	}
	return
}

// Only the last loop error is kept.
// bar:bad discard
func OnlyTheLastLoopErrorIsKept(s kit.Sensors, ids []string) (err error) {
	for _, id := range ids {
		err = kit.Check(s, id)
	}
	return
}

// Error type without Unwrap.
// bar:bad discard
func ErrorTypeWithoutUnwrap(s kit.Sensors, id string) error {
	if err := kit.Check(s, id); err != nil {
		return &kit.Opaque{Cause: err}
	}
	return nil
}

// Helper flattens it.
// bar:bad discard
func HelperFlattensIt(s kit.Sensors, id string) error {
	if err := kit.Check(s, id); err != nil {
		return kit.Flatten(err)
	}
	return nil
}

// Errors New of its text.
// bar:bad discard
func ErrorsNewOfItsText(s kit.Sensors, id string) error {
	if err := kit.Check(s, id); err != nil {
		return errors.New(err.Error())
	}
	return nil
}

// Reason is returned in its place.
// bar:bad discard
func ReasonIsReturnedInItsPlace(s kit.Sensors, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		return abs.Reason()
	}
	return nil
}

// Indexed verb wraps the other error.
// bar:bad discard
func IndexedVerbWrapsTheOtherError(s kit.Sensors, id string) error {
	if err := kit.Check(s, id); err != nil {
		return fmt.Errorf("%[2]w: %[1]v", err, kit.ErrOther)
	}
	return nil
}

// Zero outcome replaces it.
// bar:bad discard
func ZeroOutcomeReplacesIt(s kit.Sensors, id string) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		return abstaintype.Outcome[int]{}
	}
	return abstaintype.Known(v)
}

// Abstain of nil replaces it.
// bar:bad discard
func AbstainOfNilReplacesIt(s kit.Sensors, id string) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		return abstaintype.Abstain[int](nil)
	}
	return abstaintype.Known(v)
}

// Deferred close overwrites it.
// bar:bad discard
func DeferredCloseOverwritesIt(s kit.Sensors, id string) (err error) {
	defer func() { err = os.Remove(id) }()
	return kit.Check(s, id)
}

// Deferred annotation flattens it.
// bar:bad discard
func DeferredAnnotationFlattensIt(s kit.Sensors, id string) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("check: %v", err)
		}
	}()
	return kit.Check(s, id)
}

// Collected gaps are never used.
// bar:bad discard
func CollectedGapsAreNeverUsed(s kit.Sensors, ids []string, out chan<- int) {
	var gs []*abstaintype.Abstention
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			gs = append(gs, abs)
			continue
		}
		out <- v
	}
}

// Through result is dropped.
// bar:bad discard
func ThroughResultIsDropped(s kit.Sensors, id string, out chan<- int) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		abs.Through("x")
		return
	}
	out <- v
}

// Panic without it.
// bar:bad discard
func PanicWithoutIt(s kit.Sensors, id string) int {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		panic("no reading")
	}
	return v
}

// Exit without it.
// bar:bad discard
func ExitWithoutIt(s kit.Sensors, id string, out chan<- int) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		os.Exit(1)
	}
	out <- v
}

// Logged only under a flag.
// bar:bad discard
func LoggedOnlyUnderAFlag(s kit.Sensors, id string, out chan<- int, flag bool) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		if flag {
			slog.Warn("gap", "abstention", abs)
		}
		return
	}
	out <- v
}

// Callee ignores it.
// bar:bad discard
func CalleeIgnoresIt(s kit.Sensors, id string, out chan<- int) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		ignore(abs)
		return
	}
	out <- v
}

// Context error replaces a tested one.
// bar:bad discard
func ContextErrorReplacesATestedOne(ctx context.Context, s kit.Sensors, id string, out chan<- int) error {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return abs.Err()
	}
	out <- v
	return nil
}

// Polling ends in a stock error.
// bar:bad discard
func PollingEndsInAStockError(s kit.Sensors, id string) (int, error) {
	for range 3 {
		if v, abs := s.Temp(id).Get(); abs == nil {
			return v, nil
		}
	}
	return 0, kit.ErrOther
}

// Range omits the error variable.
// bar:bad discard
func RangeOmitsTheErrorVariable(s kit.Sensors, ids []string, out chan<- int) {
	for range kit.Stream(s, ids) {
		out <- 1
	}
}

// Json body without it.
// bar:bad discard
func JsonBodyWithoutIt(s kit.Sensors, id string, rw http.ResponseWriter) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		_ = json.NewEncoder(rw).Encode(map[string]string{"error": "busy"})
		return
	}
	fmt.Fprint(rw, v)
}

// WriteString body without it.
// bar:bad discard
func WriteStringBodyWithoutIt(s kit.Sensors, id string, rw http.ResponseWriter) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		_, _ = io.WriteString(rw, "busy")
		return
	}
	fmt.Fprint(rw, v)
}

// Map result is ignored.
// bar:bad discard
func MapResultIsIgnored(s kit.Sensors, id string, out chan<- int) {
	abstaintype.Map(s.Temp(id), func(v int) int { out <- v; return v })
}

// Stored in a local struct that dies.
// bar:bad discard
func StoredInALocalStructThatDies(s kit.Sensors, id string, out chan<- int) {
	var r kit.Row
	v, abs := s.Temp(id).Get()
	if abs != nil {
		r.Gap = abs
		return
	}
	out <- v
}

// Wrong abstention is returned.
// bar:bad discard
func WrongAbstentionIsReturned(s kit.Sensors, id string) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	w, gap := s.Load(id).Get()
	if gap != nil {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(v + w)
}

// Outcome is overwritten unread.
// bar:bad discard
func OutcomeIsOverwrittenUnread(s kit.Sensors, id string) abstaintype.Outcome[int] {
	r := s.Temp(id)
	r = s.Load(id)
	return r
}

// Stream is ranged with blanks.
// bar:bad discard
func StreamIsRangedWithBlanks(s kit.Sensors, ids []string) int {
	n := 0
	for _, _ = range kit.Stream(s, ids) {
		n++
	}
	return n
}

// Only the class is logged and nil returned.
// bar:bad discard
func OnlyTheClassIsLoggedAndNilReturned(s kit.Sensors, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		log.Print(abs.Class())
		return nil
	}
	return os.Remove(id)
}

// Error of the class alone.
// bar:bad discard
func ErrorOfTheClassAlone(s kit.Sensors, id string) error {
	_, abs := s.Temp(id).Get()
	if abs != nil {
		return fmt.Errorf("%s", abs.Class())
	}
	return nil
}

// Wrap of the Reason.
// bar:bad discard
func WrapOfTheReason(s kit.Sensors, id string) abstaintype.Outcome[int] {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(abs.Reason(), abstaintype.Pending, "a", "b"))
	}
	return abstaintype.Known(v)
}

// Wrap of another error.
// bar:bad discard
func WrapOfAnotherError(ctx context.Context, s kit.Sensors, id string, feed kit.Feed) abstaintype.Outcome[int] {
	_, e := feed.Read(ctx, id)
	v, err := kit.Temp(s, id)
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(e, abstaintype.Pending, "a", "b"))
	}
	return abstaintype.Known(v)
}

// Translator replaces most errors.
// bar:bad discard
func TranslatorReplacesMostErrors(s kit.Sensors, id string) error {
	if err := kit.Check(s, id); err != nil {
		return translate(err)
	}
	return nil
}

// Flatten without a test.
// bar:bad discard
func FlattenWithoutATest(s kit.Sensors, id string) error {
	return kit.Flatten(kit.Check(s, id))
}

// Percent v without a test.
// bar:bad discard
func PercentVWithoutATest(s kit.Sensors, id string) error {
	return fmt.Errorf("x: %v", kit.Check(s, id))
}

// Printf helper flattens.
// bar:bad discard
func PrintfHelperFlattens(s kit.Sensors, id string) error {
	if err := kit.Check(s, id); err != nil {
		return wrapf(err, "id %s", id)
	}
	return nil
}

// Result of a generic retry is ignored.
// bar:bad discard
func ResultOfAGenericRetryIsIgnored(s kit.Sensors, id string) {
	_ = kit.Again(2, func() error { return kit.Check(s, id) })
}

// Row is ignored.
// bar:bad discard
func RowIsIgnored(s kit.Sensors, id string) {
	kit.RowOf(s, id)
}

// Gap slice is blanked.
// bar:bad discard
func GapSliceIsBlanked(f func() []*abstaintype.Abstention) {
	_ = f()
}

// Received outcome is thrown away.
// bar:bad discard
func ReceivedOutcomeIsThrownAway(ch <-chan abstaintype.Outcome[int]) {
	<-ch
}

// Sprintf result is dropped.
// bar:bad discard
func SprintfResultIsDropped(s kit.Sensors, id string, out chan<- int) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		_ = fmt.Sprint(abs)
		return
	}
	out <- v
}

// Local buffer is never read.
// bar:bad discard
func LocalBufferIsNeverRead(s kit.Sensors, id string, out chan<- int) {
	var b bytes.Buffer
	v, abs := s.Temp(id).Get()
	if abs != nil {
		b.WriteString(abs.String())
		return
	}
	out <- v
}

// Slog With never logs.
// bar:bad discard
func SlogWithNeverLogs(s kit.Sensors, id string, out chan<- int) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.With("gap", abs)
		return
	}
	out <- v
}

// Slog Any never logs.
// bar:bad discard
func SlogAnyNeverLogs(s kit.Sensors, id string, out chan<- int) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		_ = slog.Any("gap", abs)
		return
	}
	out <- v
}

// Stored on a value receiver copy.
// bar:bad discard
func StoredOnAValueReceiverCopy(s kit.Sensors, id string, out chan<- int, r kit.Row) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		r.Gap = abs
		return
	}
	out <- v
}

// Closure that logs is never called.
// bar:bad discard
func ClosureThatLogsIsNeverCalled(s kit.Sensors, id string, out chan<- int) {
	v, abs := s.Temp(id).Get()
	say := func() { slog.Warn("gap", "abstention", abs) }
	if abs != nil {
		return
	}
	say()
	out <- v
}

// Early exit drops an effect error.
// bar:bad discard
func EarlyExitDropsAnEffectError(c kit.Carrier, o kit.Order, out chan<- int, flag bool) error {
	b, abs := c.Book(o).Get()
	if flag {
		return nil
	}
	if abs != nil {
		return abs.Err()
	}
	out <- b
	return nil
}

// Body follows a logged gap by helper.
// bar:bad discard
func BodyFollowsALoggedGapByHelper(s kit.Sensors, id string, rw http.ResponseWriter) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		apologise(rw)
		return
	}
	fmt.Fprint(rw, v)
}

// NotFound body.
// bar:bad discard
func NotFoundBody(s kit.Sensors, id string, rw http.ResponseWriter) {
	v, abs := s.Temp(id).Get()
	if abs != nil {
		slog.Warn("gap", "abstention", abs)
		http.NotFound(rw, nil)
		return
	}
	fmt.Fprint(rw, v)
}

// Only one of the collected gaps leaves.
// bar:bad discard
func OnlyOneOfTheCollectedGapsLeaves(s kit.Sensors, ids []string, out chan<- int) error {
	var gs []*abstaintype.Abstention
	for _, id := range ids {
		v, abs := s.Temp(id).Get()
		if abs != nil {
			gs = append(gs, abs)
			continue
		}
		out <- v
	}
	if len(gs) > 0 {
		return kit.ErrOther
	}
	return nil
}

// Then drops the inner outcome.
// bar:bad discard
func ThenDropsTheInnerOutcome(s kit.Sensors, id string) abstaintype.Outcome[int] {
	return abstaintype.Then(s.Temp(id), func(v int) abstaintype.Outcome[int] { s.Load(id); return abstaintype.Known(v) })
}
