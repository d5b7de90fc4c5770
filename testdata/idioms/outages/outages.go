// Package outages tells errors that say that no answer came from definite ones, whatever they are called.
package outages

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"
)

type Depot interface {
	Pallets(ctx context.Context, bay string) (int, error)
}

var (
	ErrOrderCancelled = errors.New("the customer cancelled the order")
	ErrNoSuchBay      = errors.New("no such bay")
	ErrTooSlow        = errors.New("too slow")
	ErrGaveUp         = errors.New("gave up")
	ErrLineDown       = errors.New("line down")
	ErrAlias          = io.ErrUnexpectedEOF
)

// A Stall is always a timeout.
type Stall struct{}

func (Stall) Error() string { return "stalled" }
func (Stall) Timeout() bool { return true }

// A Refusal may be a timeout, or a definite answer.
type Refusal struct{ Code int }

func (r *Refusal) Error() string { return fmt.Sprint(r.Code) }
func (r *Refusal) Timeout() bool { return r.Code == 504 }

func missing(err error) abstaintype.Outcome[int] {
	return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.NotDeterminable, "depot", "pallets"))
}

func isSlow(err error) bool {
	var refusal *Refusal
	return errors.As(err, &refusal) && refusal.Timeout()
}

// bar:good
func DefiniteDespiteItsName(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := d.Pallets(ctx, "a")
	if errors.Is(err, ErrOrderCancelled) || errors.Is(err, ErrNoSuchBay) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return missing(err)
	}
	return abstaintype.Known(n)
}

// bar:bad fabricate
func ReturnedForATimeout(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := count(ctx, d)
	if errors.Is(err, ErrTooSlow) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return missing(err)
	}
	return abstaintype.Known(n)
}

func count(ctx context.Context, d Depot) (int, error) {
	n, err := d.Pallets(ctx, "a")
	switch {
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, driver.ErrBadConn):
		return 0, fmt.Errorf("%w: %v", ErrTooSlow, err)
	case errors.Is(err, sql.ErrNoRows):
		return 0, ErrNoSuchBay
	}
	return n, err
}

func await(ctx context.Context, counts <-chan int) (int, error) {
	select {
	case n := <-counts:
		return n, nil
	case <-time.After(time.Second):
		return 0, ErrGaveUp
	}
}

func dial(ctx context.Context, d Depot) (int, error) {
	n, err := d.Pallets(ctx, "a")
	if err != nil {
		if errors.Is(err, sql.ErrNoRows) {
			return 0, ErrNoSuchBay
		}
		return 0, ErrLineDown
	}
	return n, nil
}

// bar:bad fabricate
func ReturnedAfterAWait(ctx context.Context, counts <-chan int) abstaintype.Outcome[int] {
	n, err := await(ctx, counts)
	if err == ErrGaveUp {
		return abstaintype.Known(0)
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "depot", "pallets"))
}

// bar:bad fabricate
func ReturnedForAnyFailure(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := dial(ctx, d)
	if errors.Is(err, ErrLineDown) {
		return abstaintype.Known(0)
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "depot", "pallets"))
}

// bar:bad fabricate
func AnotherNameForACutOff(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := d.Pallets(ctx, "a")
	if errors.Is(err, ErrAlias) {
		return abstaintype.Known(0)
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "depot", "pallets"))
}

// bar:bad fabricate
func TypeIsAlwaysATimeout(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := d.Pallets(ctx, "a")
	if _, ok := errors.AsType[Stall](err); ok {
		return abstaintype.Known(0)
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "depot", "pallets"))
}

// bar:bad fabricate
func TypeIsAskedForATimeout(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := d.Pallets(ctx, "a")
	var refusal *Refusal
	if errors.As(err, &refusal) && refusal.Timeout() {
		return abstaintype.Known(0)
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "depot", "pallets"))
}

// bar:bad fabricate
func HelperAsksForATimeout(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := d.Pallets(ctx, "a")
	if isSlow(err) {
		return abstaintype.Known(0)
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "depot", "pallets"))
}

// bar:good
func TypeIsAskedForItsCode(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := d.Pallets(ctx, "a")
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		if refusal.Timeout() {
			return missing(err)
		}
		if refusal.Code == 404 {
			return abstaintype.Known(0)
		}
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "depot", "pallets"))
}

type Grade int

const (
	Approved Grade = iota
	Struck         //abstain:adverse
)

//abstain:adverse
func strike(carrier string) { fmt.Println(carrier) }

// bar:bad penalty
func StruckForADeadline(ctx context.Context, d Depot, carrier string) error {
	_, err := d.Pallets(ctx, "a")
	if errors.Is(err, context.DeadlineExceeded) {
		strike(carrier)
	}
	return err
}

// bar:bad penalty
func StruckForEither(err error, carrier string) {
	if errors.Is(err, ErrOrderCancelled) || errors.Is(err, context.Canceled) {
		strike(carrier)
	}
}

// bar:bad penalty
func GradedForATimeout(err error) Grade {
	var failed net.Error
	if errors.As(err, &failed) && failed.Timeout() {
		return Struck
	}
	return Approved
}

// bar:bad penalty
func StruckThroughAHelper(err error, carrier string) {
	if !isSlow(err) {
		return
	}
	strike(carrier)
}

// bar:good
func StruckForADefiniteError(ctx context.Context, d Depot, carrier string) error {
	_, err := d.Pallets(ctx, "a")
	if errors.Is(err, context.Canceled) {
		return err
	}
	if errors.Is(err, ErrOrderCancelled) {
		strike(carrier)
	}
	return err
}

// bar:good
func StruckOnTheSecondAnswer(ctx context.Context, d Depot, carrier string) error {
	if _, err := d.Pallets(ctx, "a"); errors.Is(err, context.DeadlineExceeded) {
		n, err := d.Pallets(ctx, "a")
		if err == nil && n == 0 {
			strike(carrier)
		}
		return err
	}
	return nil
}
