package storagetest

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/abstainvet/abstainvet/abstaintype/effect"
	"github.com/abstainvet/abstainvet/abstaintype/effect/effecttest"
)

// runLoop starts the loop, with quiet defaults. stop waits for it to end.
func runLoop(e *effect.Dispatcher, loop effect.Loop) (stop func()) {
	if loop.Escalate == nil {
		loop.Escalate = func(context.Context, effect.Record) error { return nil }
	}
	if loop.OnError == nil {
		loop.OnError = func(error) {}
	}
	running, cancel := context.WithCancel(ctx)
	done := make(chan error)
	go func() { done <- e.Run(running, loop) }()
	return func() {
		cancel()
		if err := <-done; err != nil {
			panic(err)
		}
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatal("waited in vain until " + what)
		}
	}
}

func TestSeveralLoopsPayEachOperationOnceBesideADamagedOne(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		const operations = 20
		bank := &scriptedBank{dispatch: timesOut, lookup: pays}
		e := d.audited(t, bank)
		for n := range operations + 1 {
			ok(t, e.Intend(ctx, payment(fmt.Sprint("p", n))))
		}
		d.exec(t, `UPDATE abstain_effect SET body = '{' WHERE id = 'p0'`)
		var reported atomic.Bool
		for range 3 {
			defer runLoop(d.audited(t, bank), effect.Loop{Interval: 20 * time.Millisecond, OnError: func(err error) {
				reported.CompareAndSwap(false, strings.Contains(err.Error(), `"p0" is corrupt`))
			}})()
		}
		eventually(t, "all are settled", func() bool { open, _ := e.Open(ctx); return len(open) == 0 })
		equal(t, "requests", bank.requests.Load(), operations)
		equal(t, "the damage is reported", reported.Load(), true)
	})
}

// A hungBank answers only when its caller gives up.
type hungBank struct{}

func (b hungBank) Dispatch(ctx context.Context, r effect.Request) (effect.Evidence, error) {
	return b.Lookup(ctx, r)
}

func (hungBank) Lookup(ctx context.Context, _ effect.Request) (effect.Evidence, error) {
	<-ctx.Done()
	return effect.Evidence{}, ctx.Err()
}

func TestABadProviderOrPagerHoldsUpNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		panics := &scriptedBank{dispatch: func(effect.Request) (effect.Evidence, error) { panic("token=s3cret") }}
		e := &effect.Dispatcher{Store: new(effecttest.MemoryStore)}
		for n := range 30 {
			op := payment(fmt.Sprint("bad", n))
			op.Provider, op.Deadline = []string{"hung", "panics", "unheard-of"}[n%3], time.Now()
			ok(t, e.Intend(ctx, op))
		}
		time.Sleep(time.Second)
		ok(t, e.Intend(ctx, payment("good")))
		e.Providers = map[string]effect.Provider{"hung": hungBank{}, "panics": panics, "bank": &scriptedBank{dispatch: pays}}

		var pages atomic.Int64
		stop := runLoop(e, effect.Loop{
			Escalate: func(ctx context.Context, _ effect.Record) error {
				if pages.Add(1) <= 4 { // as many as there are workers
					<-ctx.Done()
				}
				return ctx.Err()
			},
			OnError: func(err error) { equal(t, "shows the token", strings.Contains(err.Error(), "s3cret"), false) },
		})
		synctest.Wait()
		equal(t, "the good one at once", stateOf(e, "good"), effect.Succeeded)
		time.Sleep(time.Hour)
		equal(t, "pages", pages.Load(), 30+4)

		stopping := time.Now()
		stop()
		equal(t, "stops within three seconds", time.Since(stopping) <= 3*time.Second, true)
	})
}

func TestTheLoopBacksOffAndPagesOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lookups, pages atomic.Int64
		bank := &scriptedBank{dispatch: timesOut, lookup: func(effect.Request) (effect.Evidence, error) {
			lookups.Add(1)
			return effect.Evidence{}, errors.New("503")
		}}
		down := &scriptedBank{dispatch: fails(errRefused)}
		e := &effect.Dispatcher{Store: new(effecttest.MemoryStore), Providers: map[string]effect.Provider{"bank": bank, "down": down}}
		for id, provider := range map[string]string{"lost": "bank", "unsent": "down"} {
			ok(t, e.Intend(ctx, effect.Operation{ID: id, Provider: provider, Deadline: time.Now().Add(time.Minute)}))
		}
		defer runLoop(e, effect.Loop{Escalate: func(context.Context, effect.Record) error { pages.Add(1); return nil }})()
		time.Sleep(time.Hour + time.Second/2)

		// Nine waits double from a second to 256, and ten of five minutes fit in the rest of the hour.
		equal(t, "lookups", lookups.Load(), 1+9+10)
		equal(t, "tries to send", down.requests.Load(), 1+9+10)
		equal(t, "pages", pages.Load(), 2)
		equal(t, "figures", fmt.Sprint(must(e.Stats(ctx))),
			"[{bank dispatched 0 0 0s} {bank intended 0 0 0s} {bank unknown 1 1 1h0m0.5s} "+
				"{down dispatched 0 0 0s} {down intended 1 1 1h0m0.5s} {down unknown 0 0 0s}]")
	})
}

func TestALoopNeedsSomebodyToTell(t *testing.T) {
	mentions(t, new(effect.Dispatcher).Run(ctx, effect.Loop{}), "Escalate is not set")
}
