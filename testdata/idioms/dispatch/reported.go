package dispatch

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"net"
	"os"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// The predicate allows timeouts.
// bar:bad redispatch
func TimeoutRetryIf(ctx context.Context, b desk.Bank, p desk.Payment) error {
	return retryIf(func() error { return b.Send(ctx, p) }, os.IsTimeout)
}

// A generic helper.
// bar:bad redispatch
func GenericRetry(ctx context.Context, b desk.Bank, p desk.Payment) error {
	_, err := retryT(ctx, func(c context.Context) (int, error) { return 1, pay(c, b, p) })
	return err
}

// A method value through a policy.
// bar:bad redispatch
func MethodValueRetry(j *Job) error {
	return Policy{3}.Do(j.run)
}

// A stored closure called twice.
// bar:bad redispatch
func ClosureTwice(ctx context.Context, b desk.Bank, p desk.Payment) error {
	f := func() error { return b.Send(ctx, p) }
	if f() != nil {
		return f()
	}
	return nil
}

// A recursive closure.
// bar:bad redispatch
func ClosureRec(ctx context.Context, b desk.Bank, p desk.Payment) error {
	var try func(int) error
	try = func(n int) error {
		err := b.Send(ctx, p)
		if err != nil && n > 0 {
			return try(n - 1)
		}
		return err
	}
	return try(3)
}

// AfterFunc resends.
// bar:bad redispatch
func AfterFuncResend(ctx context.Context, b desk.Bank, p desk.Payment) {
	if err := b.Send(ctx, p); err != nil {
		time.AfterFunc(time.Minute, func() { log.Print(b.Send(ctx, p)) })
	}
}

// A goroutine resends.
// bar:bad redispatch
func GoResend(ctx context.Context, b desk.Bank, p desk.Payment) {
	if err := b.Send(ctx, p); err != nil {
		go func() { log.Print(b.Send(ctx, p)) }()
	}
}

// The ticker's element is no part of the call.
// bar:bad redispatch
func TickerResend(ctx context.Context, b desk.Bank, p desk.Payment) {
	for range time.Tick(time.Second) {
		if b.Send(ctx, p) == nil {
			return
		}
	}
}

// The element only sets a timeout.
// bar:bad redispatch
func TimeoutsResend(ctx context.Context, b desk.Bank, p desk.Payment, ds []time.Duration) (err error) {
	for _, d := range ds {
		c, cancel := context.WithTimeout(ctx, d)
		err = b.Send(c, p)
		cancel()
		if err == nil {
			break
		}
	}
	return err
}

// Stepping the index back repeats the element.
// bar:bad redispatch
func IndexBack(ctx context.Context, b desk.Bank, ps []desk.Payment) {
	for i := 0; i < len(ps); i++ {
		if b.Send(ctx, ps[i]) != nil {
			i--
		}
	}
}

// The whole batch is retried.
// bar:bad redispatch
func BatchRetry(ctx context.Context, b desk.Bank, ps []desk.Payment) error {
	return retry(3, func() error {
		for _, p := range ps {
			if err := b.Send(ctx, p); err != nil {
				return err
			}
		}
		return nil
	})
}

// net.Error timeout.
// bar:bad fabricate
func FabNetTimeout(ctx context.Context, b desk.Bank) abstaintype.Outcome[int] {
	n, err := b.Fetch(ctx, "x")
	var ne net.Error
	if errors.As(err, &ne) && ne.Timeout() {
		return abstaintype.Known(0)
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "s", "i"))
}

// os.IsTimeout.
// bar:bad fabricate
func FabIsTimeout(ctx context.Context, b desk.Bank) abstaintype.Outcome[int] {
	n, err := b.Fetch(ctx, "x")
	if os.IsTimeout(err) {
		return abstaintype.Known(0)
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "s", "i"))
}

// The error is blanked out of a default.
// bar:bad fabricate
func FabAssign(ctx context.Context, b desk.Bank) (o abstaintype.Outcome[int]) {
	o = abstaintype.Known(600)
	if n, err := b.Fetch(ctx, "x"); err == nil {
		o = abstaintype.Known(n)
	}
	return
}

// Of with nil.
// bar:bad fabricate
func FabOf(ctx context.Context, b desk.Bank) abstaintype.Outcome[int] {
	n, err := b.Fetch(ctx, "x")
	if err != nil {
		return abstaintype.Of(0, nil)
	}
	return abstaintype.Known(n)
}

// Row scan error.
// bar:bad fabricate
func FabScan(db *sql.DB) abstaintype.Outcome[int] {
	var n int
	if err := db.QueryRow("q").Scan(&n); err != nil {
		log.Print(err)
		n = 0
	}
	return abstaintype.Known(n)
}

// An outcome and an error are returned.
// bar:bad fabricate
func FabPair(ctx context.Context, b desk.Bank) (abstaintype.Outcome[int], error) {
	n, err := b.Fetch(ctx, "x")
	if err != nil {
		return abstaintype.Known(0), nil
	}
	return abstaintype.Known(n), nil
}

// A ticker case.
// bar:bad fabricate
func FabTimer(ch <-chan int) abstaintype.Outcome[int] {
	t := time.NewTimer(1)
	defer t.Stop()
	select {
	case v := <-ch:
		return abstaintype.Known(v)
	case <-t.C:
	}
	return abstaintype.Known(-1)
}

type Mailbox[M any] interface {
	//abstain:effect
	Post(ctx context.Context, message M) error
}

// A message is data whatever its type is, so the recursion sends the same one.
// bar:bad redispatch
func GenericRecursion[M any](ctx context.Context, out Mailbox[M], message M, spare int) error {
	err := out.Post(ctx, message)
	if err != nil && spare > 0 {
		return GenericRecursion(ctx, out, message, spare-1)
	}
	return err
}

// The operation is made of constants, and only the count of attempts is passed on.
// bar:bad redispatch
func RecursionWithoutArguments(ctx context.Context, out Mailbox[string], spare int) error {
	err := out.Post(ctx, "close the day")
	if err != nil && spare > 0 {
		return RecursionWithoutArguments(ctx, out, spare-1)
	}
	return err
}
