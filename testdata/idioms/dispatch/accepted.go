package dispatch

import (
	"bufio"
	"container/list"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype"

	"idioms/support/desk"
)

// The helper repeats only unsent errors.
// bar:good
func UnsentHelper(ctx context.Context, b desk.Bank, p desk.Payment) error {
	return retryUnsent(func() error { return b.Send(ctx, p) })
}

// A Boolean helper matches the unsent error.
// bar:good
func UnsentPredicate(ctx context.Context, b desk.Bank, p desk.Payment) error {
	err := b.Send(ctx, p)
	if safe(err) {
		return b.Send(ctx, p)
	}
	return err
}

// The helper repeats only what the predicate allows, which is unsent.
// bar:good
func UnsentRetryIf(ctx context.Context, b desk.Bank, p desk.Payment) error {
	return retryIf(func() error { return b.Send(ctx, p) }, safe)
}

// errors.As matches the unsent type.
// bar:good
func UnsentAs(ctx context.Context, b desk.Bank, p desk.Payment) error {
	for {
		err := b.Send(ctx, p)
		var d *DialErr
		if !errors.As(err, &d) {
			return err
		}
	}
}

// errors.AsType matches the unsent type.
// bar:good
func UnsentAsType(ctx context.Context, b desk.Bank, p desk.Payment) error {
	for {
		err := b.Send(ctx, p)
		if _, ok := errors.AsType[*DialErr](err); !ok {
			return err
		}
	}
}

// A type switch matches the unsent type.
// bar:good
func UnsentSwitch(ctx context.Context, b desk.Bank, p desk.Payment) error {
	for {
		switch err := b.Send(ctx, p).(type) {
		case *DialErr:
			continue
		default:
			return err
		}
	}
}

// A value switch matches the unsent error.
// bar:good
func UnsentEq(ctx context.Context, b desk.Bank, p desk.Payment) error {
	for {
		switch err := b.Send(ctx, p); err {
		case desk.ErrUnsent:
			time.Sleep(1)
		default:
			return err
		}
	}
}

// Fail over only when unsent.
// bar:good
func UnsentFailover(ctx context.Context, bs []desk.Bank, p desk.Payment) (err error) {
	for _, b := range bs {
		if err = b.Send(ctx, p); !errors.Is(err, desk.ErrUnsent) {
			return err
		}
	}
	return err
}

// The loop condition matches unsent.
// bar:good
func UnsentCond(ctx context.Context, b desk.Bank, p desk.Payment) error {
	err := desk.ErrUnsent
	for i := 0; i < 3 && errors.Is(err, desk.ErrUnsent); i++ {
		err = b.Send(ctx, p)
	}
	return err
}

// A flag holds the unsent match.
// bar:good
func UnsentFlag(ctx context.Context, b desk.Bank, p desk.Payment) (err error) {
	for again := true; again; {
		err = b.Send(ctx, p)
		again = errors.Is(err, desk.ErrUnsent)
	}
	return err
}

// Unsent through a wrapper.
// bar:good
func UnsentWrapped(ctx context.Context, b desk.Bank, p desk.Payment) error {
	return retryUnsent(func() error { return pay(ctx, b, p) })
}

// A generic each over elements.
// bar:good
func EachHelper(ctx context.Context, b desk.Bank, ps []desk.Payment) error {
	return each(ps, func(p desk.Payment) error { return b.Send(ctx, p) })
}

// A worker reads a channel in select.
// bar:good
func WorkerSelect(ctx context.Context, b desk.Bank, ch <-chan desk.Payment) {
	for {
		select {
		case <-ctx.Done():
			return
		case p := <-ch:
			if err := b.Send(ctx, p); err != nil {
				log.Print(err)
			}
		}
	}
}

// A pool of workers on one channel.
// bar:good
func Pool(ctx context.Context, b desk.Bank, ch <-chan desk.Payment) {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for p := range ch {
				if err := b.Send(ctx, p); err != nil {
					log.Print(err)
				}
			}
		})
	}
	wg.Wait()
}

// A pool of named workers on one channel.
// bar:good
func PoolNamed(ctx context.Context, b desk.Bank, ch <-chan desk.Payment) {
	for range 4 {
		go work(ctx, b, ch)
	}
}

// A scanner gives a new line each time.
// bar:good
func Scanner(ctx context.Context, b desk.Bank, r io.Reader) {
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		if err := b.Send(ctx, desk.Payment{ID: sc.Text()}); err != nil {
			log.Print(err)
		}
	}
}

// Rows are scanned anew.
// bar:good
func RowsScan(ctx context.Context, b desk.Bank, rows *sql.Rows) error {
	for rows.Next() {
		var p desk.Payment
		if err := rows.Scan(&p.ID, &p.Cents); err != nil {
			return err
		}
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
	return rows.Err()
}

// A decoder gives a new item each time.
// bar:good
func Decoder(ctx context.Context, b desk.Bank, d *json.Decoder) error {
	for d.More() {
		var p desk.Payment
		if err := d.Decode(&p); err != nil {
			return err
		}
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
	return nil
}

// A slice is popped.
// bar:good
func Pop(ctx context.Context, b desk.Bank, q []desk.Payment) {
	for len(q) > 0 {
		p := q[0]
		q = q[1:]
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

// A linked list is walked.
// bar:good
func Linked(ctx context.Context, b desk.Bank, l *list.List) {
	for e := l.Front(); e != nil; e = e.Next() {
		if err := b.Send(ctx, e.Value.(desk.Payment)); err != nil {
			log.Print(err)
		}
	}
}

// Recursion on the tail.
// bar:good
func Tail(ctx context.Context, b desk.Bank, ps []desk.Payment) error {
	if len(ps) == 0 {
		return nil
	}
	return errors.Join(b.Send(ctx, ps[0]), Tail(ctx, b, ps[1:]))
}

// Sorted keys and lookups.
// bar:good
func Keys(ctx context.Context, b desk.Bank, m map[string]desk.Payment) {
	for _, k := range slices.Sorted(maps.Keys(m)) {
		if err := b.Send(ctx, m[k]); err != nil {
			log.Print(err)
		}
	}
}

// Chunks go to a batch wrapper.
// bar:good
func Chunks(ctx context.Context, b desk.Bank, ps []desk.Payment) {
	for c := range slices.Chunk(ps, 10) {
		log.Print(EachHelper(ctx, b, c))
	}
}

// The receiver is the element.
// bar:good
func Jobs(js []*Job) {
	for _, j := range js {
		if err := j.run(); err != nil {
			log.Print(err)
		}
	}
}

// A builder-style local is filled from the element.
// bar:good
func Filled(ctx context.Context, b desk.Bank, ids []string) {
	var p desk.Payment
	for _, id := range ids {
		p.ID = id
		if err := b.Send(ctx, p); err != nil {
			log.Print(err)
		}
	}
}

// Each sweep reads the store anew.
// bar:good
func Sweeper(ctx context.Context, b desk.Bank, o Outbox) {
	for range time.Tick(time.Minute) {
		if err := sweep(ctx, b, o); err != nil {
			log.Print(err)
		}
	}
}

// A second dispatch follows only a success.
// bar:good
func ThenFee(ctx context.Context, b desk.Bank, p, fee desk.Payment) error {
	if err := b.Send(ctx, p); err != nil {
		return err
	}
	return b.Send(ctx, fee)
}

// The reconciler's false decides the resend in a switch.
// bar:good
func Reconciled(ctx context.Context, b desk.Bank, p desk.Payment) error {
	err := b.Send(ctx, p)
	if err == nil {
		return nil
	}
	switch done, abs := b.Settled(ctx, p.ID).Get(); {
	case abs != nil:
		return errors.Join(err, abs.Err())
	case done:
		return nil
	}
	return b.Send(ctx, p)
}

// The retried closure asks the reconciler first.
// bar:good
func ReconcileInRetry(ctx context.Context, b desk.Bank, p desk.Payment) error {
	for range 3 {
		done, err := settled(ctx, b, p.ID)
		if err != nil {
			return err
		}
		if done {
			return nil
		}
		if err := b.Send(ctx, p); err == nil {
			return nil
		}
	}
	return desk.ErrNotFound
}

// The closure given to the helper asks the reconciler first.
// bar:good
func ReconcileInHelper(ctx context.Context, b desk.Bank, p desk.Payment) error {
	return retry(3, func() error {
		done, err := settled(ctx, b, p.ID)
		if err != nil || done {
			return err
		}
		return b.Send(ctx, p)
	})
}

// Then over the reconciler decides the resend.
// bar:good
func ReconcileThen(ctx context.Context, b desk.Bank, p desk.Payment) abstaintype.Outcome[bool] {
	if b.Send(ctx, p) == nil {
		return abstaintype.Known(true)
	}
	return abstaintype.Then(b.Settled(ctx, p.ID), func(done bool) abstaintype.Outcome[bool] {
		if done {
			return abstaintype.Known(true)
		}
		return abstaintype.Of(true, abstaintype.Wrap(b.Send(ctx, p), abstaintype.Unknown, "pay", "reply"))
	})
}

// An abstaining charge is settled by the reconciler.
// bar:good
func ChargeSettled(ctx context.Context, b desk.Bank, p desk.Payment) abstaintype.Outcome[bool] {
	if _, abs := b.Charge(ctx, p).Get(); abs == nil {
		return abstaintype.Known(true)
	} else if ok, a2 := b.Settled(ctx, p.ID).Get(); a2 != nil {
		return abstaintype.Abstain[bool](abstaintype.Join(abs, a2))
	} else {
		return abstaintype.Known(ok)
	}
}

// The effect follows a retried read.
// bar:good
func ReadThenSend(ctx context.Context, b desk.Bank, p desk.Payment) error {
	n, err := retryT(ctx, func(c context.Context) (int, error) { return b.Fetch(c, p.ID) })
	if err != nil {
		return err
	}
	p.Cents = n
	return b.Send(ctx, p)
}

// A missing row through a helper.
// bar:good
func FabHelper(ctx context.Context, b desk.Bank) abstaintype.Outcome[int] {
	n, err := b.Fetch(ctx, "x")
	if notFound(err) {
		return abstaintype.Known(0)
	}
	return abstaintype.Of(n, abstaintype.Wrap(err, abstaintype.NotDeterminable, "s", "i"))
}

// os.IsNotExist is one specific error.
// bar:good
func FabIsNotExist(p string) abstaintype.Outcome[bool] {
	_, err := os.Stat(p)
	if os.IsNotExist(err) {
		return abstaintype.Known(false)
	}
	if err != nil {
		return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.NotDeterminable, "s", "i"))
	}
	return abstaintype.Known(true)
}

// A DNS not-found is one specific error.
// bar:good
func FabDNS(h string) abstaintype.Outcome[bool] {
	_, err := net.LookupHost(h)
	var d *net.DNSError
	switch {
	case err == nil:
		return abstaintype.Known(true)
	case errors.As(err, &d) && d.IsNotFound:
		return abstaintype.Known(false)
	}
	return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.NotDeterminable, "s", "i"))
}

// The cache write's error is only logged.
// bar:good
func FabCacheWrite(ctx context.Context, b desk.Bank) abstaintype.Outcome[int] {
	n, err := b.Fetch(ctx, "x")
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
	}
	if err := os.WriteFile("c", nil, 0o600); err != nil {
		log.Print(err)
		return abstaintype.Known(n)
	}
	return abstaintype.Known(n)
}

// A cache miss falls through to the real source.
// bar:good
func FabCacheMiss(ctx context.Context, b desk.Bank) abstaintype.Outcome[int] {
	if raw, err := os.ReadFile("c"); err == nil {
		return abstaintype.Known(len(raw))
	}
	n, err := b.Fetch(ctx, "x")
	if err != nil {
		return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
	}
	return abstaintype.Known(n)
}

// EOF ends the read.
// bar:good
func FabEOF(f *os.File) abstaintype.Outcome[int] {
	t := 0
	buf := make([]byte, 9)
	for {
		n, err := f.Read(buf)
		t += n
		if err == io.EOF {
			return abstaintype.Known(t)
		}
		if err != nil {
			return abstaintype.Abstain[int](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
		}
	}
}

// The status that arrived picks the constant.
// bar:good
func FabStatus(c *http.Client, req *http.Request) abstaintype.Outcome[bool] {
	resp, err := c.Do(req)
	if err != nil {
		return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
	}
	defer resp.Body.Close()
	if resp.StatusCode == 404 {
		return abstaintype.Known(false)
	}
	return abstaintype.Known(true)
}

// The poll's second try picks the constant.
// bar:good
func FabPoll(ctx context.Context, b desk.Bank) abstaintype.Outcome[bool] {
	for {
		n, err := b.Fetch(ctx, "x")
		if err == nil {
			if n > 0 {
				return abstaintype.Known(true)
			}
			return abstaintype.Known(false)
		}
		select {
		case <-ctx.Done():
			return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.Pending, "s", "i"))
		case <-time.After(time.Second):
		}
	}
}

// A heartbeat timer only logs.
// bar:good
func FabHeartbeat(done <-chan struct{}) abstaintype.Outcome[bool] {
	t := time.NewTicker(1)
	for {
		select {
		case <-t.C:
			log.Print("waiting")
		case <-done:
			return abstaintype.Known(true)
		}
	}
}

// A pause before a business rule.
// bar:good
func FabPause(ctx context.Context, b desk.Bank) abstaintype.Outcome[bool] {
	select {
	case <-ctx.Done():
		return abstaintype.Abstain[bool](abstaintype.Wrap(ctx.Err(), abstaintype.Pending, "s", "i"))
	case <-time.After(time.Second):
	}
	if err := b.Send(ctx, desk.Payment{}); err != nil {
		return abstaintype.Abstain[bool](abstaintype.Wrap(err, abstaintype.Unknown, "s", "i"))
	}
	return abstaintype.Known(true)
}

// Unsent is one specific error.
// bar:good
func FabUnsent(ctx context.Context, b desk.Bank) abstaintype.Outcome[bool] {
	err := b.Send(ctx, desk.Payment{})
	if safe(err) {
		return abstaintype.Known(false)
	}
	if abs := abstaintype.Wrap(err, abstaintype.Unknown, "s", "i"); abs != nil {
		return abstaintype.Abstain[bool](abs)
	}
	return abstaintype.Known(true)
}

// The wrapped error guards the value.
// bar:good
func FabWrapGuard(ctx context.Context, b desk.Bank) abstaintype.Outcome[int] {
	n, err := b.Fetch(ctx, "x")
	if abs := abstaintype.Wrap(err, abstaintype.Pending, "s", "i"); abs != nil {
		return abstaintype.Abstain[int](abs)
	}
	return abstaintype.Known(n + 1)
}
