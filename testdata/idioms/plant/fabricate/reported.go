// Package fabricate holds cases of its theme, set in a plant with sensors and carriers.
package fabricate

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"idioms/plant/kit"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

// Context error yields zero.
// bar:bad fabricate
func ContextErrorYieldsZero(ctx context.Context, inbox <-chan int) abstaintype.Outcome[int] {
	select {
	case v := <-inbox:
		return abstaintype.Known(v)
	case <-ctx.Done():
		return abstaintype.Known(0)
	}
}

// Done channel is saved first.
// bar:bad fabricate
func DoneChannelIsSavedFirst(ctx context.Context, inbox <-chan int) abstaintype.Outcome[int] {
	done := ctx.Done()
	select {
	case v := <-inbox:
		return abstaintype.Known(v)
	case <-done:
		return abstaintype.Known(-1)
	}
}

// Timer channel is saved first.
// bar:bad fabricate
func TimerChannelIsSavedFirst(inbox <-chan int) abstaintype.Outcome[int] {
	late := time.After(time.Second)
	for {
		select {
		case v := <-inbox:
			if v > 0 {
				return abstaintype.Known(v)
			}
		case <-late:
			return abstaintype.Known(20)
		}
	}
}

// Timeout flag is read later.
// bar:bad fabricate
func TimeoutFlagIsReadLater(ctx context.Context, inbox <-chan int) abstaintype.Outcome[int] {
	late, v := false, 0
	select {
	case v = <-inbox:
	case <-ctx.Done():
		late = true
	}
	if late {
		return abstaintype.Known(20)
	}
	return abstaintype.Known(v)
}

// Empty timer case leaves zero.
// bar:bad fabricate
func EmptyTimerCaseLeavesZero(inbox <-chan int) abstaintype.Outcome[int] {
	var v int
	select {
	case v = <-inbox:
	case <-time.After(time.Second):
	}
	return abstaintype.Known(v)
}

// Logged error leaves the zero result.
// bar:bad fabricate
func LoggedErrorLeavesTheZeroResult(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		log.Print(err)
	}
	return abstaintype.Known(v)
}

// Of with nil is a Known.
// bar:bad fabricate
func OfWithNilIsAKnown(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		return abstaintype.Of(20, nil)
	}
	return abstaintype.Known(v)
}

// Named result keeps its default.
// bar:bad fabricate
func NamedResultKeepsItsDefault(ctx context.Context, id string, feed kit.Feed) (r abstaintype.Outcome[int]) {
	r = abstaintype.Known(20)
	if v, err := feed.Read(ctx, id); err == nil {
		r = abstaintype.Known(v)
	}
	return
}

// Deferred closure defaults.
// bar:bad fabricate
func DeferredClosureDefaults(ctx context.Context, id string, feed kit.Feed) (r abstaintype.Outcome[int]) {
	v, err := feed.Read(ctx, id)
	defer func() {
		if err != nil {
			r = abstaintype.Known(20)
		}
	}()
	return abstaintype.Known(v)
}

// Http failure is a known false.
// bar:bad fabricate
func HttpFailureIsAKnownFalse(id string) abstaintype.Outcome[bool] {
	resp, err := http.Get(id)
	if err != nil {
		return abstaintype.Known(false)
	}
	defer resp.Body.Close()
	return abstaintype.Known(resp.StatusCode == 200)
}

// Exec failure is data.
// bar:bad fabricate
func ExecFailureIsData(id string) abstaintype.Outcome[bool] {
	return abstaintype.Known(exec.Command(id).Run() == nil)
}

// Os IsTimeout excuses nothing.
// bar:bad fabricate
func OsIsTimeoutExcusesNothing(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if os.IsTimeout(err) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	return abstaintype.Known(v)
}

// Net timeout excuses nothing.
// bar:bad fabricate
func NetTimeoutExcusesNothing(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	var ne net.Error
	if errors.As(err, &ne) && ne.Timeout() {
		return abstaintype.Known(0)
	}
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	return abstaintype.Known(v)
}

// Os deadline excuses nothing.
// bar:bad fabricate
func OsDeadlineExcusesNothing(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	return abstaintype.Known(v)
}

// Outcome beside an error.
// bar:bad fabricate
func OutcomeBesideAnError(ctx context.Context, id string, feed kit.Feed) (abstaintype.Outcome[int], error) {
	v, err := feed.Read(ctx, id)
	if err != nil {
		return abstaintype.Known(0), nil
	}
	return abstaintype.Known(v), nil
}

// Cached field stands in.
// bar:bad fabricate
func CachedFieldStandsIn(ctx context.Context, d *kit.Device, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		return abstaintype.Known(d.Last)
	}
	return abstaintype.Known(v)
}

// Negated match is computed.
// bar:bad fabricate
func NegatedMatchIsComputed(id string) abstaintype.Outcome[bool] {
	_, err := os.Stat(id)
	return abstaintype.Known(!errors.Is(err, context.Canceled))
}

// Rows error gives zero.
// bar:bad fabricate
func RowsErrorGivesZero(id string, db *sql.DB) abstaintype.Outcome[int] {
	rows, err := db.Query(id)
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	n := 0
	for rows.Next() {
		n++
	}
	if rows.Err() != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(n)
}

// Wrapped error is tested later.
// bar:bad fabricate
func WrappedErrorIsTestedLater(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		err = fmt.Errorf("read: %w", err)
	}
	if err != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(v)
}

// Either of two errors.
// bar:bad fabricate
func EitherOfTwoErrors(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	a, e1 := feed.Read(ctx, id)
	b, e2 := feed.Read(ctx, "ref")
	if errors.Join(e1, e2) != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(a - b)
}

// Default goes through a threshold.
// bar:bad fabricate
func DefaultGoesThroughAThreshold(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[bool] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		v = 20
	}
	return abstaintype.Above(abstaintype.Known(v), 30)
}

// Labelled break on done.
// bar:bad fabricate
func LabelledBreakOnDone(ctx context.Context, inbox <-chan int) abstaintype.Outcome[int] {
	v := 0
wait:
	for {
		select {
		case v = <-inbox:
			if v > 0 {
				break wait
			}
		case <-ctx.Done():
			v = 20
			break wait
		}
	}
	return abstaintype.Known(v)
}

// Default is mapped.
// bar:bad fabricate
func DefaultIsMapped(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		return abstaintype.Map(abstaintype.Known(20), func(n int) int { return n + 1 })
	}
	return abstaintype.Known(v)
}

// Default is a term of Sum.
// bar:bad fabricate
func DefaultIsATermOfSum(ctx context.Context, s kit.Sensors, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		v = 0
	}
	return abstaintype.Sum(abstaintype.Known(v), s.Load(id))
}

// Default is collected for All.
// bar:bad fabricate
func DefaultIsCollectedForAll(ctx context.Context, ids []string, feed kit.Feed) abstaintype.Outcome[[]int] {
	var all []abstaintype.Outcome[int]
	for _, id := range ids {
		v, err := feed.Read(ctx, id)
		if err != nil {
			all = append(all, abstaintype.Known(0))
			continue
		}
		all = append(all, abstaintype.Known(v))
	}
	return abstaintype.All(all...)
}

// Package level Known.
// bar:bad fabricate
func PackageLevelKnown(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		return nominal
	}
	return abstaintype.Known(v)
}

// Default inside a struct payload.
// bar:bad fabricate
func DefaultInsideAStructPayload(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[kit.Order] {
	var r kit.Order
	v, err := feed.Read(ctx, id)
	if err != nil {
		r.Try = -1
	} else {
		r.Try = v
	}
	return abstaintype.Known(r)
}

// Presence inside a struct payload.
// bar:bad fabricate
func PresenceInsideAStructPayload(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[struct{ Up bool }] {
	_, err := feed.Read(ctx, id)
	return abstaintype.Known(struct{ Up bool }{err == nil})
}

// Known through a generic constructor.
// bar:bad fabricate
func KnownThroughAGenericConstructor(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err != nil {
		return ok(0)
	}
	return ok(v)
}

// Error comes back on a channel case.
// bar:bad fabricate
func ErrorComesBackOnAChannelCase(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	ch := make(chan int, 1)
	go func() {
		if v, err := feed.Read(ctx, id); err == nil {
			ch <- v
		}
	}()
	t := time.NewTimer(1)
	select {
	case v := <-ch:
		return abstaintype.Known(v)
	case <-t.C:
		return ok(0)
	}
}

// Failed reads are skipped in a known sum.
// bar:bad fabricate
func FailedReadsAreSkippedInAKnownSum(ctx context.Context, ids []string, feed kit.Feed) abstaintype.Outcome[int] {
	t := 0
	for _, id := range ids {
		v, err := feed.Read(ctx, id)
		if err != nil {
			continue
		}
		t += v
	}
	return abstaintype.Known(t)
}

// Partial list on done.
// bar:bad fabricate
func PartialListOnDone(ctx context.Context, inbox <-chan int) abstaintype.Outcome[[]int] {
	var got []int
	for range 3 {
		select {
		case v := <-inbox:
			got = append(got, v)
		case <-ctx.Done():
			return abstaintype.Known([]int(nil))
		}
	}
	return abstaintype.Known(got)
}

// Error text is the Known.
// bar:bad fabricate
func ErrorTextIsTheKnown(id string) abstaintype.Outcome[string] {
	b, err := os.ReadFile(id)
	if err != nil {
		return abstaintype.Known(err.Error())
	}
	return abstaintype.Known(string(b))
}

// Function value takes a context.
// bar:bad fabricate
func FunctionValueTakesAContext(ctx context.Context, f func(context.Context) (int, error)) abstaintype.Outcome[int] {
	v, err := f(ctx)
	if err != nil {
		return abstaintype.Known(0)
	}
	return abstaintype.Known(v)
}

// Conn read fails.
// bar:bad fabricate
func ConnReadFails(conn net.Conn) abstaintype.Outcome[bool] {
	if _, err := conn.Read(nil); err != nil {
		return abstaintype.Known(false)
	}
	return abstaintype.Known(true)
}

// Error or bad status.
// bar:bad fabricate
func ErrorOrBadStatus(id string) abstaintype.Outcome[bool] {
	resp, err := http.Get(id)
	if err != nil || resp.StatusCode != 200 {
		return abstaintype.Known(false)
	}
	return abstaintype.Known(true)
}

// All but one specific error.
// bar:bad fabricate
func AllButOneSpecificError(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if err == nil {
		return abstaintype.Known(v)
	}
	if err != sql.ErrNoRows {
		return abstaintype.Known(0)
	}
	return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
}

// Helper matches a timeout.
// bar:bad fabricate
func HelperMatchesATimeout(ctx context.Context, id string, feed kit.Feed) abstaintype.Outcome[int] {
	v, err := feed.Read(ctx, id)
	if timedOut(err) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "plant", "reading"))
	}
	return abstaintype.Known(v)
}

// Generic zero on done.
// bar:bad fabricate
func GenericZeroOnDone(ctx context.Context, inbox <-chan int) abstaintype.Outcome[int] {
	select {
	case v := <-inbox:
		return abstaintype.Known(v)
	case <-ctx.Done():
		return abstaintype.Known(*new(int))
	}
}
