package storagetest

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	at "github.com/abstainvet/abstainvet/abstaintype"
	"github.com/abstainvet/abstainvet/abstaintype/abstaintest"
	"github.com/abstainvet/abstainvet/abstaintype/effect"
)

type answer func(effect.Request) (effect.Evidence, error)

func says(verdict effect.Verdict, reference string) answer {
	return func(effect.Request) (effect.Evidence, error) {
		return effect.Evidence{Verdict: verdict, Reference: reference}, nil
	}
}

func fails(err error) answer {
	return func(effect.Request) (effect.Evidence, error) { return effect.Evidence{}, err }
}

// absentAsOf says "not found", as of some time after the request expires.
func absentAsOf(afterExpiry time.Duration) answer {
	return func(r effect.Request) (effect.Evidence, error) {
		return effect.Evidence{Verdict: effect.Absent, AsOf: r.Expires.Add(afterExpiry)}, nil
	}
}

// later moves the dispatcher's clock.
func later(e *effect.Dispatcher, by time.Duration) *effect.Dispatcher {
	now := e.Now
	if now == nil {
		now = time.Now
	}
	e.Now = func() time.Time { return now().Add(by) }
	return e
}

// A scriptedBank answers as it is told, and counts what it is sent.
type scriptedBank struct {
	dispatch, lookup answer
	requests         atomic.Int64
}

func (b *scriptedBank) Dispatch(_ context.Context, r effect.Request) (effect.Evidence, error) {
	b.requests.Add(1)
	return b.dispatch(r)
}

func (b *scriptedBank) Lookup(_ context.Context, r effect.Request) (effect.Evidence, error) {
	return b.lookup(r)
}

func (d database) dispatcher(t testing.TB, bank effect.Provider) *effect.Dispatcher {
	t.Helper()
	store, err := effect.OpenSQL(ctx, d.open(t))
	ok(t, err)
	return &effect.Dispatcher{Store: store, Providers: map[string]effect.Provider{"bank": bank}}
}

func payment(id string) effect.Operation {
	return effect.Operation{ID: id, Task: "order", Provider: "bank", Terms: []byte("100 EUR"), Deadline: year(2999), Lifetime: time.Hour}
}

func stateOf(e *effect.Dispatcher, id string) effect.State { return must(e.Store.Load(ctx, id)).State }

// lose makes a payment whose response never comes, and returns a dispatcher for which the request has expired.
func lose(t *testing.T, d database, op effect.Operation) (*scriptedBank, *effect.Dispatcher) {
	t.Helper()
	bank := &scriptedBank{dispatch: fails(context.DeadlineExceeded)}
	abstaintest.Carries(t, errOf(d.dispatcher(t, bank).Do(ctx, op)), at.Unknown)
	return bank, later(d.dispatcher(t, bank), 2*time.Hour)
}

func TestAnOperationIsDurableBeforeItIsSentAndKeepsItsTerms(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank := new(scriptedBank)
		other := d.dispatcher(t, bank)
		bank.dispatch = func(r effect.Request) (effect.Evidence, error) {
			equal(t, "state as another process sees it", stateOf(other, r.ID), effect.Dispatched)
			return says(effect.Committed, "row-1")(r)
		}
		must(d.dispatcher(t, bank).Do(ctx, payment("p1")))
		equal(t, "state", stateOf(other, "p1"), effect.Succeeded)

		retry := payment("p1")
		retry.Deadline = time.Now()
		equal(t, "reference on a retry", must(other.Do(ctx, retry)).Reference, "row-1")

		other.Providers["second"] = bank
		amount, task, provider := retry, retry, retry
		amount.Terms, task.Task, provider.Provider = []byte("900 EUR"), "other", "second"
		for _, op := range []effect.Operation{amount, task, provider} {
			is(t, errOf(other.Do(ctx, op)), effect.ErrOtherTerms)
		}
		equal(t, "requests", bank.requests.Load(), 1)
	})
}

func TestATimeoutLeavesADurableUnknownAndNoFailure(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		caller, giveUp := context.WithCancel(ctx)
		bank := &scriptedBank{dispatch: func(effect.Request) (effect.Evidence, error) {
			giveUp()
			return effect.Evidence{}, context.DeadlineExceeded
		}}
		_, err := d.dispatcher(t, bank).Do(caller, payment("p1"))
		abs := abstaintest.Carries(t, err, at.Unknown)
		is(t, abs.Reason(), context.DeadlineExceeded)
		equal(t, "looks like a timeout to a retry library", errors.Is(err, context.DeadlineExceeded), false)

		record := must(d.dispatcher(t, bank).Store.Load(ctx, "p1"))
		equal(t, "state", record.State, effect.Unknown)
		equal(t, "abstention", record.Abstention.ID(), abs.ID())
	})
}

func TestACrashDuringDispatchIsUnknown(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank := &scriptedBank{dispatch: func(effect.Request) (effect.Evidence, error) { panic("crash") }, lookup: says("", "")}
		func() {
			defer func() { equal(t, "panic", recover(), any("crash")) }()
			_, _ = d.dispatcher(t, bank).Do(ctx, payment("p1"))
		}()
		e := d.dispatcher(t, bank)
		abstaintest.Carries(t, errOf(e.Do(ctx, payment("p1"))), at.Unknown)
		abstaintest.Carries(t, errOf(e.Reconcile(ctx, "p1")), at.Unknown)
		equal(t, "state", stateOf(e, "p1"), effect.Unknown)
	})
}

func TestALookupGetsTheIDTermsAndJobAfterARestart(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		var sent effect.Request
		bank := &scriptedBank{dispatch: func(r effect.Request) (effect.Evidence, error) {
			sent = r
			return effect.Evidence{Reference: "job-9"}, nil
		}}
		abstaintest.Carries(t, errOf(d.dispatcher(t, bank).Do(ctx, payment("p1"))), at.Unknown)
		equal(t, "idempotency key", sent.ID, "p1")

		bank.lookup = func(r effect.Request) (effect.Evidence, error) {
			sent.Reference = "job-9"
			equal(t, "request", fmt.Sprint(r), fmt.Sprint(sent))
			return effect.Evidence{Verdict: effect.Committed}, nil
		}
		equal(t, "reference", must(d.dispatcher(t, bank).Reconcile(ctx, "p1")).Reference, "job-9")
	})
}

func TestOnlyConclusiveEvidenceResolvesUnknown(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank, e := lose(t, d, payment("p1"))
		for _, bank.lookup = range []answer{
			fails(errors.New("503")), fails(effect.ErrUnsent), says("probably fine", ""),
			says(effect.Absent, ""), absentAsOf(-time.Second), absentAsOf(0),
		} {
			abstaintest.Carries(t, errOf(e.Reconcile(ctx, "p1")), at.Unknown)
			abstaintest.Carries(t, errOf(e.Do(ctx, payment("p1"))), at.Unknown)
			equal(t, "state", stateOf(e, "p1"), effect.Unknown)
		}
		bank.lookup = says(effect.Committed, "row-1")
		equal(t, "verdict", must(e.Reconcile(ctx, "p1")).Verdict, effect.Committed)
		equal(t, "state", stateOf(e, "p1"), effect.Reconciled)
		equal(t, "reference", must(e.Do(ctx, payment("p1"))).Reference, "row-1")
		equal(t, "requests", bank.requests.Load(), 1)
	})
}

func TestNotFoundNeverSettlesARequestWithNoLifetime(t *testing.T) {
	op := payment("p1")
	op.Lifetime = 0
	bank, e := lose(t, newDatabase(t, sqliteDriver), op)
	bank.lookup = absentAsOf(time.Hour)
	abstaintest.Carries(t, errOf(e.Reconcile(ctx, "p1")), at.Unknown)
}

func TestARequestThatCanNoLongerArriveIsSentAgainOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank, e := lose(t, d, payment("p1"))
		bank.dispatch, bank.lookup = says(effect.Committed, "row-1"), absentAsOf(time.Second)
		equal(t, "verdict", must(e.Reconcile(ctx, "p1")).Verdict, effect.Absent)
		must(e.Do(ctx, payment("p1")))
		must(e.Do(ctx, payment("p1")))
		equal(t, "requests", bank.requests.Load(), 2)
	})
}

func TestASlowNotFoundSaysNothingOfALaterAttempt(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank, e := lose(t, d, payment("p1"))
		bank.lookup = func(r effect.Request) (effect.Evidence, error) {
			bank.lookup = absentAsOf(time.Second) // another caller overtakes this one
			must(e.Reconcile(ctx, "p1"))
			abstaintest.Carries(t, errOf(e.Do(ctx, payment("p1"))), at.Unknown)
			return bank.lookup(r)
		}
		abstaintest.Carries(t, errOf(e.Reconcile(ctx, "p1")), at.Unknown)
		abstaintest.Carries(t, errOf(e.Do(ctx, payment("p1"))), at.Unknown)
		equal(t, "requests", bank.requests.Load(), 2)
	})
}

func TestALateCommitOverrulesNotFound(t *testing.T) {
	bank := &scriptedBank{lookup: absentAsOf(time.Second)}
	e := newDatabase(t, sqliteDriver).dispatcher(t, bank)
	bank.dispatch = func(r effect.Request) (effect.Evidence, error) {
		equal(t, "verdict meanwhile", must(later(e, 2*time.Hour).Reconcile(ctx, r.ID)).Verdict, effect.Absent)
		return says(effect.Committed, "row-1")(r)
	}
	must(e.Do(ctx, payment("p1")))
	must(e.Do(ctx, payment("p1")))
	equal(t, "requests", bank.requests.Load(), 1)
}

func TestUnsentMayBeRetriedAndRejectedIsFinal(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank := &scriptedBank{dispatch: fails(fmt.Errorf("connection refused: %w", effect.ErrUnsent))}
		e := d.dispatcher(t, bank)
		for _, want := range []error{effect.ErrUnsent, effect.ErrRejected, effect.ErrRejected} {
			_, err := e.Do(ctx, payment("p1"))
			is(t, err, want)
			equal(t, "abstention", at.FromError(err), nil)
			equal(t, "state", stateOf(e, "p1"), effect.Failed)
			bank.dispatch = says(effect.Rejected, "no-funds")
		}
		equal(t, "requests", bank.requests.Load(), 2)
	})
}

func TestConcurrentCallersSendOneRequest(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		const operations = 20
		bank := &scriptedBank{dispatch: fails(context.DeadlineExceeded)}
		callers := []*effect.Dispatcher{d.dispatcher(t, bank), d.dispatcher(t, bank), d.dispatcher(t, bank), d.dispatcher(t, bank)}
		for n := range operations {
			concurrently(len(callers), func(i int) {
				_, err := callers[i].Do(ctx, payment(fmt.Sprint("p", n)))
				equal(t, "class", at.FromError(err).Class(), at.Unknown)
			})
		}
		equal(t, "requests", bank.requests.Load(), operations)
	})
}

func TestATaskMayContinueOnlyWithNoOpenOperation(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		bank, e := lose(t, d, payment("p1"))
		ok(t, e.Store.Save(ctx, effect.Record{Operation: payment("p2"), Revision: 1, State: effect.Intended}))
		abstaintest.Missing(t, abstaintest.Carries(t, e.MayContinue(ctx, "order"), at.Unknown), "provider-response", "dispatch")
		ok(t, e.MayContinue(ctx, "another order"))

		bank.lookup = says(effect.Rejected, "")
		equal(t, "verdict", must(e.Reconcile(ctx, "p1")).Verdict, effect.Rejected)
		abstaintest.Carries(t, e.MayContinue(ctx, "order"), at.Pending)
		equal(t, "verdict on a mere intent", must(e.Reconcile(ctx, "p2")).Verdict, effect.Absent)
		abstaintest.Carries(t, e.MayContinue(ctx, "order"), at.Pending)
		ok(t, e.Withdraw(ctx, "p2"))
		ok(t, e.MayContinue(ctx, "order"))
		is(t, errOf(e.Reconcile(ctx, "p3")), effect.ErrNotFound)
	})
}

func TestAPassedDeadlineEscalatesAndChangesNothingElse(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		overdue := payment("overdue")
		overdue.Deadline = year(2020)
		lose(t, d, payment("in time"))
		bank, e := lose(t, d, overdue)
		open := must(e.Open(ctx))
		equal(t, "oldest first", open[0].ID+", "+open[1].ID, "in time, overdue")
		equal(t, "has aged", open[0].Age() > 0, true)
		equal(t, "deadline", open[1].Deadline, year(2020))

		mentions(t, e.Escalate(ctx, func(context.Context, effect.Record) error { return errors.New("pager is down") }), "pager is down")
		var paged []string
		for range 2 {
			ok(t, e.Escalate(ctx, func(_ context.Context, r effect.Record) error { paged = append(paged, r.ID); return nil }))
		}
		equal(t, "paged", fmt.Sprint(paged), "[overdue]")
		equal(t, "state", stateOf(e, "overdue"), effect.Unknown)
		abstaintest.Carries(t, errOf(e.Do(ctx, overdue)), at.Unknown)
		equal(t, "requests", bank.requests.Load(), 1)
	})
}

func TestABadOperationIsRefusedBeforeItIsRecorded(t *testing.T) {
	e := newDatabase(t, sqliteDriver).dispatcher(t, new(scriptedBank))
	for cause, spoil := range map[string]func(*effect.Operation){
		"ID is empty":          func(op *effect.Operation) { op.ID = "" },
		"not UTF-8":            func(op *effect.Operation) { op.ID = "\xff" },
		"deadline is not set":  func(op *effect.Operation) { op.Deadline = time.Time{} },
		"lifetime is negative": func(op *effect.Operation) { op.Lifetime = -1 },
		"larger than 1 MiB":    func(op *effect.Operation) { op.Terms = make([]byte, 1<<20+1) },
		"needs a task":         func(op *effect.Operation) { op.Task, op.Exclusive = "", true },
		"outside the years":    func(op *effect.Operation) { op.NotAfter = year(10000) },
		`no provider "Bank"`:   func(op *effect.Operation) { op.Provider = "Bank" },
	} {
		op := payment("p1")
		spoil(&op)
		mentions(t, errOf(e.Do(ctx, op)), cause)
	}
	equal(t, "open operations", len(must(e.Open(ctx))), 0)
}
