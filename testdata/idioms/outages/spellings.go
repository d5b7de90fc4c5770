package outages

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"

	"github.com/abstainvet/abstainvet/abstaintype"
)

var (
	errWorn      = errors.New("worn out")
	errExhausted = errors.New("exhausted")
	errBelated   = errors.New("belated")
	errNoBays    = errors.New("no bay has any")
)

//abstain:adverse
func closeBay() {}

func timedOut(err error) bool {
	var timeout interface{ Timeout() bool }
	return errors.As(err, &timeout) && timeout.Timeout()
}

func belated(bay string) error { return fmt.Errorf("%s: %w", bay, errBelated) }

func askOnce(ctx context.Context, d Depot) (int, error) {
	n, err := d.Pallets(ctx, "a")
	if os.IsTimeout(err) {
		return 0, belated("a")
	}
	return n, err
}

func askUntilWorn(ctx context.Context, d Depot, limit int) (int, error) {
	for attempt := 0; ; attempt++ {
		n, err := d.Pallets(ctx, "a")
		if !errors.Is(err, syscall.ECONNREFUSED) {
			return n, err
		}
		if attempt == limit {
			return 0, errWorn
		}
	}
}

func askThrice(ctx context.Context, d Depot) (int, error) {
	for range 3 {
		if n, err := d.Pallets(ctx, "a"); !timedOut(err) {
			return n, err
		}
	}
	return 0, errExhausted
}

func search(ctx context.Context, d Depot, bays []string) (int, error) {
	for _, bay := range bays {
		if n, err := d.Pallets(ctx, bay); err != nil || n > 0 {
			return n, err
		}
	}
	return 0, errNoBays
}

// bar:bad penalty
func MadeByAConstructor(ctx context.Context, d Depot) {
	if _, err := askOnce(ctx, d); errors.Is(err, errBelated) {
		closeBay()
	}
}

// bar:bad penalty
func ReturnedAtTheLastAttempt(ctx context.Context, d Depot) {
	if _, err := askUntilWorn(ctx, d, 3); errors.Is(err, errWorn) {
		closeBay()
	}
}

// bar:bad penalty
func ReturnedAfterTheAttempts(ctx context.Context, d Depot) {
	if _, err := askThrice(ctx, d); errors.Is(err, errExhausted) {
		closeBay()
	}
}

// bar:good
func ReturnedAfterASearch(ctx context.Context, d Depot, bays []string) {
	if _, err := search(ctx, d, bays); errors.Is(err, errNoBays) {
		closeBay()
	}
}

// bar:bad penalty
func MatchesTheContext(ctx context.Context, d Depot) {
	if _, err := d.Pallets(ctx, "a"); err != nil && errors.Is(err, ctx.Err()) {
		closeBay()
	}
}

// bar:bad penalty
func KeptInAFlag(ctx context.Context, d Depot) {
	late := false
	if _, err := d.Pallets(ctx, "a"); timedOut(err) {
		late = true
	}
	if late {
		closeBay()
	}
}

// bar:good
func SparedByAFlag(ctx context.Context, d Depot) {
	_, err := d.Pallets(ctx, "a")
	refused := err != nil
	if timedOut(err) {
		refused = false
	}
	if refused {
		closeBay()
	}
}

// bar:bad fabricate
func HelperAsksAnInterface(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := d.Pallets(ctx, "a")
	if timedOut(err) {
		return abstaintype.Known(0)
	}
	if err != nil {
		return missing(err)
	}
	return abstaintype.Known(n)
}

// bar:bad fabricate
func LookupTimesOut(ctx context.Context, d Depot) abstaintype.Outcome[int] {
	n, err := d.Pallets(ctx, "a")
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsTimeout {
		return abstaintype.Known(0)
	}
	if err != nil {
		return missing(err)
	}
	return abstaintype.Known(n)
}

// bar:bad fabricate
func CancelledBeforeAsking(ctx context.Context, stock func() abstaintype.Outcome[int]) abstaintype.Outcome[int] {
	if ctx.Err() != nil {
		return abstaintype.Known(0)
	}
	return stock()
}
